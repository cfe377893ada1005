package dev.saveproof.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.game.GameLoader;
import dev.saveproof.rules.request.UnprotectedCall;
import dev.saveproof.rules.session.PlaysUnsavedAfterFailedLoad;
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

  /** After its load has failed, a join calls one helper {@code width} cubed times. */
  private static String fanOut(int width) {
    return Snippets.TABLE_SAVE
        + "local function report() pcall(store.IncrementAsync, store, 'failures') end\n"
        + "local function first() report() end\n"
        + ("local function second() " + "first() ".repeat(width) + "end\n")
        + ("local function third() " + "second() ".repeat(width) + "end\n")
        + "Players.PlayerAdded:Connect(function(player)\n"
        + "  local ok, data = pcall(store.GetAsync, store, player.UserId)\n"
        + ("  if not ok then " + "third() ".repeat(width) + "player:Kick() return end\n")
        + "  sessions[player] = data or {}\nend)\n";
  }

  @Test
  void aRuleWhoseOwnWalkIsCutShortIsUndecided() {
    RuleTester rule = RuleTester.of(new PlaysUnsavedAfterFailedLoad());
    assertThat(rule.script(fanOut(8)).run().undecided())
        .extracting(Undecided::blocker)
        .containsExactly("this call leads to more code than can be followed");
    assertThat(rule.script(fanOut(2)).run().undecided()).isEmpty();
    assertThat(RuleTester.of(new UnprotectedCall()).script(fanOut(8)).run().undecided()).isEmpty();
  }
}
