package dev.saveproof.runtime.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saveproof.game.Game;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One seed gives one result, however the work is split. */
class RepeatabilityTest {
  private static final Game GAME =
      Games.of(
          Games.broken(
              "for attempt = 1, 4 do",
              "for attempt = 1, 1 do",
              "task.wait(120)",
              "task.wait(math.random(400, 500))"));
  private static final Verification WHOLE =
      Games.verify(GAME, VerifyOptions.defaults().withThreads(1));

  @Test
  void anyNumberOfThreadsGivesTheSameResult() {
    assertThat(Games.verify(GAME, VerifyOptions.defaults().withThreads(4))).isEqualTo(WHOLE);
  }

  @Test
  void anotherSeedGivesAnotherTimeline() {
    Verification other = Games.verify(GAME, Games.only(Scenario.CRASH).withSeed(7));
    assertThat(other.of(Scenario.CRASH).losses().get(0).timeline())
        .isNotEqualTo(WHOLE.of(Scenario.CRASH).losses().get(0).timeline());
  }

  @Test
  void everyLossReplaysExactly() {
    List<Loss> losses =
        WHOLE.scenarios().stream().flatMap(result -> result.losses().stream()).toList();
    assertThat(losses)
        .extracting(loss -> loss.replay().scenario())
        .contains(Scenario.CRASH, Scenario.FLAKY_WRITES, Scenario.RANDOM);
    for (Loss loss : losses) {
      Replay replay = loss.replay();
      ScenarioResult again =
          Games.verify(
                  GAME,
                  Games.only(replay.scenario()).withSeed(replay.seed()).withReplay(replay.run()))
              .of(replay.scenario());
      assertThat(again.losses()).contains(loss);
      assertThat(again.runs()).isOne();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CRASH", "RANDOM"})
  void anUnknownRunIsRefused(Scenario scenario) {
    assertThatThrownBy(() -> Games.verify(GAME, Games.only(scenario).withReplay("nonsense")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("nonsense");
  }

  @Test
  void shardsShareOutTheFixedScenarios() {
    List<ScenarioResult> fixed =
        IntStream.rangeClosed(1, 3)
            .mapToObj(
                index ->
                    Games.verify(GAME, VerifyOptions.defaults().withShard(new Shard(index, 3))))
            .flatMap(part -> part.scenarios().stream())
            .filter(result -> result.scenario() != Scenario.RANDOM)
            .toList();
    assertThat(fixed).containsExactlyInAnyOrderElementsOf(WHOLE.scenarios().subList(0, 12));
  }
}
