package dev.saveproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the games in testdata/ to what their README promises. */
class ExampleGamesTest {
  private static final Path TESTDATA = Path.of("..", "testdata").toAbsolutePath().normalize();
  private static final Pattern FINDING = Pattern.compile("(?m)^(\\w+\\[[\\w-]+]): ");

  @Test
  void coinRushHasThreeFindings() {
    Invocation check = Invocation.in(TESTDATA, "check", "coin-rush");
    assertThat(findings(check))
        .containsExactly(
            "error[default-on-failed-load]",
            "error[missing-bind-to-close]",
            "warning[unstaggered-autosave]");
    assertThat(check.out().substring(0, check.out().indexOf("= help")))
        .as("the first finding's story crosses two files")
        .contains("Saves.luau:", "Main.server.luau:");
    assertThat(check.status()).isEqualTo(1);
  }

  @Test
  void coinRushLosesDataWhenSimulated() {
    for (String scenario : List.of("failed-load", "shutdown")) {
      Invocation verify = Invocation.in(TESTDATA, "verify", "coin-rush", "--scenario", scenario);
      assertThat(verify.out()).containsPattern(scenario + " +loss");
      assertThat(verify.status()).isEqualTo(1);
    }
  }

  @Test
  void towerClimbHasTheOtherThree() {
    assertThat(findings(Invocation.in(TESTDATA, "check", "tower-climb")))
        .containsExactlyInAnyOrder(
            "error[unprotected-call]",
            "error[yield-in-transform]",
            "error[unawaited-shutdown-flush]");
  }

  @Test
  void petParkHasNothingFoundAndNothingUndecided() {
    assertThat(Invocation.in(TESTDATA, "check", "pet-park"))
        .isEqualTo(new Invocation(0, "No findings in 4 scripts.\n", ""));
  }

  @Test
  void theLaunchersTrainingRunReachesEveryGame() {
    assertThat(findings(Invocation.in(TESTDATA, "check"))).hasSize(6);
  }

  private static List<String> findings(Invocation check) {
    return FINDING.matcher(check.out()).results().map(match -> match.group(1)).toList();
  }
}
