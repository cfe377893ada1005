package dev.saveproof.analyzer.traffic;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.Expr;

/**
 * A request that a timer makes for as long as the server, or a player's visit, lasts.
 *
 * @param timer the loop, the function that schedules itself, or the frame handler
 * @param seconds from one turn to the next, apart from waits between players; NaN if not known
 * @param secondsPerPlayer what each player adds to that
 * @param copies how often a turn makes it, or makes it for one player
 * @param isInStep whether it starts with the server, and no offset or jitter moves it
 */
public record Recurring(
    Effect.Request request,
    Context timer,
    double seconds,
    double secondsPerPlayer,
    int copies,
    boolean isPerPlayer,
    When when,
    boolean isInStep) {
  /** In which turns the request is made. */
  public enum When {
    ALWAYS,
    /** Whenever something has changed since the last time, which in a busy server is always. */
    AFTER_CHANGES,
    /** Under some other condition, so the rate is only an upper bound. */
    SOMETIMES
  }

  /** A repeated read of one key is answered from the server's cache for this long. */
  private static final double CACHE_SECONDS = 4;

  public double period(int players) {
    return seconds + secondsPerPlayer * players;
  }

  /** With one player, to a hundredth of a second. */
  public double roundedPeriod() {
    return Math.round(period(1) * 100) / 100.0;
  }

  public boolean isWriteInEveryFrame() {
    return request.trigger() == Trigger.FRAME
        && request.operation().changesStore()
        && seconds <= Turn.FRAME_SECONDS;
  }

  public double perMinute(int players) {
    double period = period(players);
    if (isCached()) {
      period *= Math.ceil(CACHE_SECONDS / period);
    }
    return 60.0 * copies * (isPerPlayer ? players : 1) / period;
  }

  private boolean isCached() {
    return request.operation() == Operation.GET
        && !(request.site().node() instanceof Expr call && passesOptions(call));
  }

  private static boolean passesOptions(Expr call) {
    return Syntax.arguments(call).size() > (call instanceof Expr.MethodCall ? 1 : 3);
  }
}
