package dev.saveproof.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.game.GameLoader;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BoundsTest {
  /** Each handler runs a function of its own size times the number of handlers. */
  private static String tangle(int handlers) {
    StringBuilder source =
        new StringBuilder("local store = game:GetService('DataStoreService'):GetDataStore('S')\n");
    source
        .append("local function save(key)\n  local n = 0\n")
        .append("  n = n + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1\n".repeat(400));
    source.append("  pcall(store.SetAsync, store, key, n)\nend\n");
    for (int i = 0; i < handlers; i++) {
      source.append("script.E.Event:Connect(function() save('k").append(i).append("') end)\n");
    }
    return source.toString();
  }

  private static Analysis analyse(int handlers) {
    return new Analysis(
        GameLoader.inMemory(Map.of("Main.server.luau", tangle(handlers))).games().get(0));
  }

  @Test
  void pastTheBoundOnWorkNoRuleLooksClean() {
    Analysis analysis = analyse(600);
    for (RuleEntry rule : RuleCatalogue.all()) {
      if (rule.create().dependsOnEffects()) {
        assertThat(rule.check(analysis).undecided())
            .as(rule.id())
            .anyMatch(question -> question.blocker().contains("too large to follow"));
      }
    }
  }

  @Test
  void belowItTheSameGameIsDecided() {
    assertThat(analyse(5).gaps()).isEmpty();
  }
}
