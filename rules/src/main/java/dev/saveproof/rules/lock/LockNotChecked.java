package dev.saveproof.rules.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.lock.Locks;
import dev.saveproof.analyzer.lock.SessionLock;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a write that goes through after another server has taken the session lock.
 *
 * <h2>Why it matters</h2>
 *
 * A server that stalls loses its lock, and the player carries on elsewhere. If its next write does
 * not ask whose the lock is, it stores old data over the new, and may take the lock back as well.
 *
 * <h2>What counts</h2>
 *
 * The game takes a lock on load, and a write of the save still changes the record when the lock is
 * another server's. Looking at a table on the server is no check, nor is a warning after which the
 * write goes on. Tools that edit the record of a player who is offline are not reported.
 *
 * <p>A lock in the record must be tested in the transform: it can change hands after a {@code
 * GetAsync}.
 *
 * <h2>Bad</h2>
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
 *     return { coins = session.coins }
 *   end)
 * end)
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
@RuleInfo(id = "lock-not-checked", level = Level.ERROR)
public final class LockNotChecked implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (SessionLock lock : Locks.of(analysis).all()) {
      for (Effect.Request write : lock.uncheckedWrites()) {
        reporter.report(finding(lock, write));
      }
    }
  }

  private static Finding finding(SessionLock lock, Effect.Request write) {
    Story story =
        new Story()
            .at(lock.claim(), "this server takes the lock, and another one later takes it over")
            .pathTo(write)
            .at(
                write,
                "this server's old data replaces the other's in "
                    + lock.save().address().storeLabel());
    return Finding.at(
            Excerpts.request(write),
            "this write does not check that the lock is still this server's")
        .withTrace(story.steps())
        .withHelp(
            lock.claim().canReach(lock.save().address())
                ? "write with UpdateAsync, and return nil from the transform unless the stored lock is this session's"
                : "read the lock just before writing, and skip the write unless it is this session's; better, keep the lock in the record, where one UpdateAsync can do both");
  }
}
