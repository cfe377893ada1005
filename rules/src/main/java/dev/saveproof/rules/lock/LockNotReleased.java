package dev.saveproof.rules.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.lock.Locks;
import dev.saveproof.analyzer.lock.Releases;
import dev.saveproof.analyzer.lock.SessionLock;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a session lock that outlives its session.
 *
 * <h2>Why it matters</h2>
 *
 * Until a lock that was left behind goes stale, every server turns its player away. If it can never
 * go stale, one crash shuts that player out for good.
 *
 * <h2>What counts</h2>
 *
 * Another server's join is still refused after the player has left, after the server has shut down,
 * or after the player has left while the load was under way. Or it is refused however old the lock
 * is.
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
 *     return stored
 *   end)
 * end
 * Players.PlayerAdded:Connect(function(player)
 *   claim(player)
 *   if not player.Parent then write(player, true) end
 * end)
 * Players.PlayerRemoving:Connect(function(player) write(player, true) end)
 * game:BindToClose(function()
 *   for player in sessions do task.spawn(write, player, true) end
 *   task.wait(20)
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
 *   if not player.Parent then write(player, true) end
 * end)
 * Players.PlayerRemoving:Connect(function(player) write(player, true) end)
 * game:BindToClose(function()
 *   for player in sessions do task.spawn(write, player, true) end
 *   task.wait(20)
 * end)
 * }</pre>
 */
@RuleInfo(id = "lock-not-released", level = Level.WARNING)
public final class LockNotReleased implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (SessionLock lock : Locks.of(analysis).all()) {
      double expiry = lock.renewals().expiry();
      if (expiry == Double.POSITIVE_INFINITY) {
        reporter.report(neverStale(lock));
      }
      for (Releases.Leak leak : lock.releases().leaks()) {
        reporter.report(finding(lock, leak, expiry));
      }
    }
  }

  private static Finding neverStale(SessionLock lock) {
    Site test = lock.test();
    Span refusal = test == null ? Excerpts.request(lock.claim()) : test.span();
    Story story =
        new Story()
            .at(lock.claim(), "a server takes the lock, and crashes")
            .at(refusal, "every later join is turned away, however old the lock is");
    return Finding.at(
            refusal, "this lock never goes stale, so a crash shuts its player out for good")
        .withTrace(story.steps())
        .withHelp(
            "store the time with the lock, renew it with each autosave, and take over a lock that is several autosaves old");
  }

  private static Finding finding(SessionLock lock, Releases.Leak leak, double expiry) {
    Entry handler = leak.handler();
    Effect.Request write = leak.write();
    boolean isDuringLoad = leak.exit() == Releases.Exit.LEAVE_DURING_LOAD;
    Story story = new Story();
    if (isDuringLoad && handler != null) {
      story.at(
          handler.site(),
          "the player leaves during the load, when there is nothing to release yet");
    }
    story.at(
        lock.claim(),
        isDuringLoad ? "the load takes the lock all the same" : "the load takes the lock");
    if (!isDuringLoad && handler != null) {
      story.entry(handler);
    }
    if (write != null) {
      story.at(write, "this leaves the lock in place");
    }
    Span span =
        isDuringLoad || handler == null
            ? Excerpts.request(lock.claim())
            : Excerpts.head(handler.site());
    if (handler == null && leak.exit() == Releases.Exit.SHUTDOWN) {
      span = Excerpts.head(lock.claim().context().entry().site());
    }
    String wait =
        Double.isFinite(expiry)
            ? ", so no server lets the player in for " + Excerpts.seconds(expiry)
            : "";
    return Finding.at(span, message(leak.exit()) + wait)
        .withTrace(story.steps())
        .withHelp(help(leak.exit()));
  }

  private static String message(Releases.Exit exit) {
    return switch (exit) {
      case LEAVE -> "the lock is kept when the player leaves";
      case LEAVE_UNCHANGED -> "the lock is kept when a player leaves with nothing to save";
      case SHUTDOWN -> "the lock is kept when the server shuts down";
      case LEAVE_DURING_LOAD -> "the lock is kept when the player leaves during the load";
    };
  }

  private static String help(Releases.Exit exit) {
    return switch (exit) {
      case LEAVE -> "clear the lock in the last write; a transform that returns nil only cancels";
      case LEAVE_UNCHANGED -> "always make the last write, which releases the lock, changed or not";
      case SHUTDOWN ->
          "in BindToClose, end each session as leaving does, and wait for those writes";
      case LEAVE_DURING_LOAD -> "when the load returns, release the lock if `player.Parent` is nil";
    };
  }
}
