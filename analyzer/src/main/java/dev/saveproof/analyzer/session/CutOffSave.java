package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.CloseCallback;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Visit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The save of the last player to leave, which the server's closing does not wait for.
 *
 * @param write the leave handler's, still in flight
 * @param callback the one that saves, or waits for, the players who are present
 */
public record CutOffSave(Effect.Request write, CloseCallback callback) {
  /** Null unless the shutdown is known to look after those present, and after nobody else. */
  public static @Nullable CutOffSave of(Analysis analysis, PlayerSave save) {
    List<CloseCallback> callbacks =
        save.isWrittenOnLeave() ? analysis.shutdown().bound(save) : List.of();
    CloseCallback flush = null;
    for (CloseCallback callback : callbacks) {
      if (callback.awaits(save) && (flush == null || flush.writeOf(save) == null)) {
        flush = callback;
      }
    }
    if (flush == null) {
      return null;
    }
    EmptyServerPlan plan = new EmptyServerPlan(analysis, save);
    Visit visit = Visit.join(plan);
    List<Context> leaves = visit.laterStarts(Trigger.LEAVE);
    for (Context leave : leaves) {
      visit.tryOut(leave);
    }
    plan.hangWrites();
    Effect.Request write = null;
    for (Context leave : leaves) {
      Effect.Request started = Effects.writeOf(save, visit.run(leave));
      write = write == null ? started : write;
    }
    if (write == null) {
      return null;
    }
    for (CloseCallback callback : callbacks) {
      plan.close();
      if (holdsServer(visit.tryOut(Context.of(callback.entry()))) || plan.hasStalled()) {
        return null;
      }
    }
    return new CutOffSave(write, flush);
  }

  /** Whether a callback can take about as long as a write, or longer. */
  private static boolean holdsServer(List<Effect> effects) {
    double seconds = 0;
    for (Effect effect : effects) {
      if (!effect.context().isInEntryThread()) {
        continue;
      }
      if (effect instanceof Effect.Yield wait && wait.isSleep()) {
        seconds += isRepeated(wait, effects) ? Double.POSITIVE_INFINITY : wait.seconds();
      } else if (effect instanceof Effect.Request
          || (effect instanceof Effect.Yield wait && wait.cause() == Effect.Yield.Cause.EVENT)) {
        return true;
      }
    }
    return !(seconds < CloseCallback.HOLDING_SECONDS);
  }

  private static boolean isRepeated(Effect.Yield wait, List<Effect> effects) {
    for (Context link : wait.context().chain()) {
      if (link.kind() != Context.Kind.ENTRY && Effects.repeats(link.site(), effects)) {
        return true;
      }
    }
    return false;
  }
}
