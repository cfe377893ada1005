package dev.saveproof.rules.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.lock.Locks;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a player save that two servers can hold at once.
 *
 * <h2>Why it matters</h2>
 *
 * A player who hops servers can arrive before the last server's save has landed. The new server
 * reads the old record and later writes it back: progress is lost, and traded items are doubled.
 *
 * <h2>What counts</h2>
 *
 * A lock is whatever a join stores that turns another server's join away, or stops the first
 * server's writes: a field of the record, the key's metadata, a key of its own, or a memory store
 * entry. A table on the server is none, nor is a server id that is stored and never acted on. Saves
 * that a data library loads are locked by the library.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local sessions = {}
 * local function claim(player)
 *   local ok, record = pcall(store.UpdateAsync, store, player.UserId, function(stored)
 *     stored = stored or { coins = 0 }
 *     if stored.server and os.time() < stored.expires then return nil end
 *     stored.server, stored.expires = game.JobId, os.time() + 300
 *     return stored
 *   end)
 *   if ok and record then sessions[player] = record else player:Kick("Please rejoin.") end
 * end
 * Players.PlayerAdded:Connect(claim)
 * Players.PlayerRemoving:Connect(function(player)
 *   local session = sessions[player]
 *   sessions[player] = nil
 *   if not session then return end
 *   pcall(store.UpdateAsync, store, player.UserId, function(stored)
 *     return if stored.server == game.JobId then { coins = session.coins } else nil
 *   end)
 * end)
 * }</pre>
 */
@RuleInfo(id = "missing-session-lock", level = Level.WARNING)
public final class MissingSessionLock implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (PlayerSave save : Locks.of(analysis).unlocked()) {
      reporter.report(finding(save));
    }
    for (Effect.Request claim : Locks.of(analysis).unclear()) {
      reporter.undecided(
          new Undecided(
              Excerpts.request(claim),
              "this stores a server's id, but whether that turns another server away could not be followed",
              false));
    }
  }

  private static Finding finding(PlayerSave save) {
    Effect.Request load = save.loads().get(0);
    Effect.Request last = save.writes().get(0);
    for (Effect.Request write : save.writes()) {
      last = write.trigger() == Trigger.LEAVE && last.trigger() != Trigger.LEAVE ? write : last;
    }
    Story story =
        new Story()
            .at(last, "the player moves to another server while this write is still on its way")
            .at(
                load,
                "nothing makes that server wait, so it reads the old record in "
                    + save.address().storeLabel()
                    + ", and later saves it over the new one");
    return Finding.at(
            Excerpts.request(load),
            "this save is loaded without a lock, so two servers can hold it")
        .withTrace(story.steps())
        .withHelp(
            "load with an UpdateAsync that stores a session id and the time, and waits while another server's are fresh; `saveproof init` installs a module that does");
  }
}
