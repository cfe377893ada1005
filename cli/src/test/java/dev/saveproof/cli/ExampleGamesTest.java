package dev.saveproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the games in testdata/ to what their README promises. */
class ExampleGamesTest {
  private static final Path TESTDATA = Path.of("..", "testdata").toAbsolutePath().normalize();
  private static final Pattern FINDING =
      Pattern.compile("(?m)^::(\\w+) .*title=saveproof%3A (.*?)::");

  @Test
  void coinRushWipesSavesAndMissesTheShutdown() {
    assertThat(findings("coin-rush"))
        .startsWith("error default-on-failed-load")
        .contains("error missing-bind-to-close", "warning unstaggered-autosave");
    Invocation check = Invocation.in(TESTDATA, "check", "coin-rush");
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
  void towerClimbHasFaultsInItsRequests() {
    assertThat(findings("tower-climb"))
        .contains(
            "error unprotected-call", "error yield-in-transform", "error unawaited-shutdown-flush");
  }

  @Test
  void petParkHasSettledItsFindings() {
    assertThat(Invocation.in(TESTDATA, "check", "pet-park").out())
        .isEqualTo(
            "No new findings in 4 scripts"
                + " (not reporting on 1 finding in the baseline and 1 allowed finding).\n");
  }

  @Test
  void theLaunchersTrainingRunReachesEveryGame() {
    assertThat(findings("."))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of("coin-rush", "tower-climb", "pet-park")
                .flatMap(game -> findings(game).stream())
                .toList());
  }

  private static List<String> findings(String game) {
    String annotations = Invocation.in(TESTDATA, "check", game, "--format", "github").out();
    return FINDING.matcher(annotations).results().map(m -> m.group(1) + " " + m.group(2)).toList();
  }
}
