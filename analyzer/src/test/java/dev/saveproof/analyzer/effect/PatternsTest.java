package dev.saveproof.analyzer.effect;

import static dev.saveproof.analyzer.effect.Patterns.UNKNOWN;
import static dev.saveproof.analyzer.effect.Patterns.USER_ID;
import static dev.saveproof.analyzer.effect.Patterns.USER_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class PatternsTest {
  @Test
  void holesMatchWhatFitsAroundThem() {
    assertThat(Patterns.canMatch("p_" + USER_ID, "p_" + UNKNOWN)).isTrue();
    assertThat(Patterns.canMatch(UNKNOWN + "_v2", "p_" + UNKNOWN)).isTrue();
    assertThat(Patterns.canMatch("p_" + USER_ID, "q_" + UNKNOWN)).isFalse();
    assertThat(Patterns.canMatch("", UNKNOWN + "-" + UNKNOWN)).isFalse();
  }

  @Test
  void anIdIsNotAName() {
    assertThat(Patterns.canMatch(USER_ID, USER_NAME)).isFalse();
  }

  @Test
  void bytesAreShownAsText() {
    String bytes =
        new String("données_".getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    assertThat(Patterns.display(bytes + USER_ID)).isEqualTo("données_{UserId}");
  }
}
