package dev.saveproof.rules.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.lock.Locks;
import dev.saveproof.analyzer.lock.Renewals;
import dev.saveproof.analyzer.lock.SessionLock;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a session lock that goes stale while its player is still on the server.
 *
 * <h2>Why it matters</h2>
 *
 * Other servers take a stale lock for a crashed server's. A player who hops then gets the old
 * record at once, and the first server's last save is refused or overwritten.
 *
 * <h2>What counts</h2>
 *
 * No timer renews the lock at an interval shorter than its expiry. Where nothing renews it at all,
 * only long stays are at risk, and the level is warning.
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
 * local function write(player, isLast)
 *   local session = sessions[player]
 *   if not session then return end
 *   if isLast then sessions[player] = nil end
 *   pcall(store.UpdateAsync, store, player.UserId, function(stored)
 *     if stored.server ~= game.JobId then return nil end
 *     stored.coins, stored.expires = session.coins, os.time() + 300
 *     if isLast then stored.server = nil end
 *     return stored
 *   end)
 * end
 * Players.PlayerAdded:Connect(function(player)
 *   claim(player)
 *   while task.wait(300) and sessions[player] do write(player, false) end
 * end)
 * Players.PlayerRemoving:Connect(function(player) write(player, true) end)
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
 * local function write(player, isLast)
 *   local session = sessions[player]
 *   if not session then return end
 *   if isLast then sessions[player] = nil end
 *   pcall(store.UpdateAsync, store, player.UserId, function(stored)
 *     if stored.server ~= game.JobId then return nil end
 *     stored.coins, stored.expires = session.coins, os.time() + 300
 *     if isLast then stored.server = nil end
 *     return stored
 *   end)
 * end
 * Players.PlayerAdded:Connect(function(player)
 *   claim(player)
 *   while task.wait(60) and sessions[player] do write(player, false) end
 * end)
 * Players.PlayerRemoving:Connect(function(player) write(player, true) end)
 * }</pre>
 */
@RuleInfo(id = "lock-expires-before-refresh", level = Level.ERROR)
public final class LockExpiresBeforeRefresh implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (SessionLock lock : Locks.of(analysis).all()) {
      if (lock.renewals().lapses()) {
        reporter.report(finding(lock, lock.renewals()));
      }
    }
  }

  private static Finding finding(SessionLock lock, Renewals renewals) {
    Renewals.Timer fastest = null;
    for (Renewals.Timer timer : renewals.timers()) {
      if (timer.renews() && (fastest == null || timer.seconds() < fastest.seconds())) {
        fastest = timer;
      }
    }
    String expiry = Excerpts.seconds(renewals.expiry());
    Story story = new Story().at(lock.claim(), "the lock is taken, and is stale after " + expiry);
    String help = "renew the lock's time at least three times within its expiry";
    if (fastest == null) {
      for (Renewals.Timer timer : renewals.timers()) {
        story.at(timer.write(), "this timer's write leaves the lock's time as it was");
      }
      return Finding.at(
              Excerpts.request(lock.claim()),
              "this lock expires after " + expiry + ", and nothing renews it")
          .withTrace(story.steps())
          .withHelp(help)
          .withLevel(Level.WARNING);
    }
    String period = Excerpts.seconds(fastest.seconds());
    story
        .at(fastest.site(), "this timer takes " + period + " to come round")
        .at(fastest.write(), "by the time of this renewal, another server may have the lock");
    return Finding.at(
            Excerpts.head(fastest.site()),
            "the lock expires after " + expiry + ", but is renewed only every " + period)
        .withTrace(story.steps())
        .withHelp(help);
  }
}
