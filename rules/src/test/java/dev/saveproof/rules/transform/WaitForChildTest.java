package dev.saveproof.rules.transform;

import static dev.saveproof.rules.Snippets.SERVICES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.rules.RuleTester;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** {@code WaitForChild} yields only when the child is missing, so it is the milder fault. */
class WaitForChildTest {
  @Test
  void aloneItIsAWarning() {
    assertThat(levelOf("workspace:WaitForChild('Map')")).isEqualTo(Level.WARNING);
  }

  @Test
  void itDoesNotHideARealYield() {
    assertThat(levelOf("workspace:WaitForChild('Map') task.wait()")).isEqualTo(Level.ERROR);
    assertThat(levelOf("task.wait() workspace:WaitForChild('Map')")).isEqualTo(Level.ERROR);
  }

  private static Level levelOf(String body) {
    String update = "store:UpdateAsync('k', function() %s end) -- expect: yield-in-transform";
    Finding finding =
        RuleTester.of(new YieldInTransform())
            .script(SERVICES + update.formatted(body))
            .verify()
            .findings()
            .get(0);
    return Objects.requireNonNullElse(finding.level(), Level.ERROR);
  }
}
