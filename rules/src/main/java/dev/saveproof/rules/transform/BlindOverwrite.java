package dev.saveproof.rules.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import dev.saveproof.analyzer.transform.Transforms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reports a player save that is written without a look at what is stored.
 *
 * <h2>Why it matters</h2>
 *
 * A player can be on a new server before the old one has finished saving. A write that does not
 * look at the stored value cannot tell that it is the older one, so whichever lands last wins, and
 * the player is rolled back.
 *
 * <h2>What counts</h2>
 *
 * {@code SetAsync}, and an {@code UpdateAsync} whose transform neither tests the stored value nor
 * builds on it. Logging it is not enough. Each save is reported once, with its other blind writes
 * in the trace. Leaderboard copies and records that are only written on demand are not saves.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * Players.PlayerRemoving:Connect(function(player)
 *   pcall(store.SetAsync, store, player.UserId, coins[player])
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local saves = {}
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, saved = pcall(store.GetAsync, store, player.UserId)
 *   if ok then saves[player] = saved or { coins = 0, revision = 0 } end
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   local data = saves[player]
 *   if not data then return end
 *   data.revision += 1
 *   pcall(store.UpdateAsync, store, player.UserId, function(stored)
 *     return if stored and stored.revision >= data.revision then nil else data
 *   end)
 * end)
 * }</pre>
 */
@RuleInfo(id = "blind-overwrite", level = Level.WARNING)
public final class BlindOverwrite implements Rule {
  private static final int MAX_OTHER_WRITES = 3;

  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (PlayerSave save : analysis.playerSaves()) {
      Map<Site, Effect.Request> blind = new LinkedHashMap<>();
      List<Effect.Request> writes = new ArrayList<>(save.writes());
      writes.sort((first, second) -> rank(first) - rank(second));
      for (Effect.Request write : writes) {
        if (Transforms.of(analysis).isBlind(write)) {
          blind.putIfAbsent(write.site(), write);
        }
      }
      if (!blind.isEmpty()) {
        reporter.report(finding(save, List.copyOf(blind.values())));
      }
    }
  }

  private static int rank(Effect.Request write) {
    return write.trigger() == Trigger.LEAVE ? 0 : write.trigger() == Trigger.JOIN ? 2 : 1;
  }

  private static Finding finding(PlayerSave save, List<Effect.Request> writes) {
    Effect.Request write = writes.get(0);
    boolean isSet = write.operation() == Operation.SET;
    Story story =
        new Story()
            .pathTo(write)
            .at(
                write,
                (isSet ? "this replaces" : "the transform ignores the stored value, and replaces")
                    + " the record in "
                    + save.address().storeLabel()
                    + ", even if another server has saved since");
    for (Effect.Request other : writes.subList(1, Math.min(writes.size(), 1 + MAX_OTHER_WRITES))) {
      story.at(other, "so does this");
    }
    return Finding.at(
            Excerpts.request(write), "this write can replace a newer save with an older one")
        .withTrace(story.steps())
        .withHelp(
            (isSet ? "use `UpdateAsync`, and return" : "let the transform return")
                + " nil when the stored value has a newer revision or another server's lock");
  }
}
