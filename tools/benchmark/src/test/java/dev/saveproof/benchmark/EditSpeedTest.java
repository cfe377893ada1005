package dev.saveproof.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EditSpeedTest {
  @Test
  void typesAsAnEditorThatClosesBracketsAndQuotes() {
    assertThat(Typist.keys("\tf('(',x)"))
        .containsExactly("\t", "\tf", "\tf()", "\tf('')", "\tf('(')", "\tf('(',)", "\tf('(',x)");
  }

  @Test
  void percentilesAreByNearestRank() {
    assertThat(EditSpeed.spread(IntStream.rangeClosed(1, 40).mapToObj(i -> 41.0 - i).toList()))
        .isEqualTo("40; 20.0; 38.0");
  }
}
