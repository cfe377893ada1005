package dev.saveproof.analyzer;

import static dev.saveproof.analyzer.Games.requests;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.save.FailedLoad;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** Shapes whose cost explodes without summaries and bounds. Each must end with the right answer. */
class LargeGamesTest {
  private static final String JOIN =
      """
      local sessions, M = {}, {}
      Players.PlayerAdded:Connect(function(player)
        local ok, data = pcall(store.GetAsync, store, player.UserId)
        sessions[player] = ok and data or {}
      end)
      function M.f0(player) store:SetAsync(player.UserId, sessions[player]) end
      """;

  private static void assertLosesOnLeave(String layer, int depth) throws Exception {
    StringBuilder source = new StringBuilder(JOIN);
    for (int i = 1; i <= depth; i++) {
      source.append(
          "function M.f" + i + "(player) " + layer.replace("below", "M.f" + (i - 1)) + " end\n");
    }
    Analysis analysis = Games.script(source + "Players.PlayerRemoving:Connect(M.f" + depth + ")");
    FutureTask<FailedLoad> outcome =
        new FutureTask<>(() -> analysis.afterFailedLoad(analysis.playerSaves().get(0)));
    new Thread(null, outcome, "analysis", 512L << 20).start();
    assertThat(outcome.get()).isInstanceOf(FailedLoad.Overwrite.class);
    assertThat(requests(analysis))
        .containsExactlyInAnyOrder("JOIN GET Saves/{UserId} protected", "LEAVE SET Saves/{UserId}");
    assertThat(analysis.gaps()).isEmpty();
  }

  @Test
  void aChainOfAThousandCalls() throws Exception {
    assertLosesOnLeave("below(player)", 1000);
  }

  @Test
  void twoToTheSixtiethPaths() throws Exception {
    assertLosesOnLeave("below(player) below(player)", 60);
  }

  @Test
  void aValueDefinedByItselfThroughManyBranches() {
    Analysis analysis =
        Games.script(
            """
        local function grow(n)
          local left, right = grow(n - 1), grow(n - 2)
          return left .. right
        end
        store:GetAsync(grow(40))
        """);
    assertThat(analysis.requests())
        .extracting(Effect.Request::operation)
        .containsExactly(Operation.GET);
  }
}
