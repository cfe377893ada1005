package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads from a timer's walk how often it goes through the players. */
public final class Autosaves {
  /** A larger bound in a timer's condition is a score or a price, not its period. */
  private static final double MAX_PERIOD_SECONDS = 3600;

  private Autosaves() {}

  /** What a timer's walk says of one of its writes. Null if that is in no pass over the players. */
  public static @Nullable Autosave of(Context timer, Effect.Request write, List<Effect> effects) {
    Context pass = Timers.passOf(write, timer.site());
    pass = pass == null ? drainOf(write, timer.site(), effects) : pass;
    if (pass == null || runsRounds(pass, write, effects)) {
      return null;
    }
    double seconds = 0;
    boolean hasWritten = false;
    for (Effect effect : effects) {
      hasWritten |= effect == write;
      if (effect.context().isWithin(pass) || (hasWritten && awaitsSaves(effect, pass, write))) {
        continue;
      }
      if (effect instanceof Effect.Yield wait && pass.isWithin(wait.context().thread())) {
        // A loop that waits for events, or runs rounds, is the game's and no timer.
        Context loop = wait.context().inThread(Context.Kind.LOOP);
        if (wait.cause() == Effect.Yield.Cause.EVENT
            || (loop != null
                && !pass.isWithin(loop)
                && !Timers.countsFrames(wait, timer.site(), effects))) {
          return null;
        }
        seconds = wait.isSleep() ? Math.max(seconds, wait.seconds()) : seconds;
      } else if (effect instanceof Effect.Comparison due
          && pass.isWithin(due.context())
          && due.bound() > seconds
          && due.bound() <= MAX_PERIOD_SECONDS) {
        seconds = due.bound();
      }
    }
    return new Autosave(
        timer,
        seconds > 0 ? seconds : Double.NaN,
        pass,
        write,
        new Pass(pass, write, seconds, effects).isStaggered());
  }

  /** A {@code while} loop below a timer that takes players off a list of the timer's own. */
  private static @Nullable Context drainOf(Effect.Request write, Site timer, List<Effect> effects) {
    for (Effect effect : Marks.has(write.keyMarks(), Marks.MEMORY) ? List.<Effect>of() : effects) {
      Context loop = effect.context();
      if (effect instanceof Effect.Repeat
          && loop.kind() == Context.Kind.LOOP
          && !loop.site().equals(timer)
          && write.context().isWithin(loop)
          && loop.site()
              .outline()
              .mentions(loop.site().outline().owner(loop.site().node()), "GetPlayers")) {
        return loop;
      }
    }
    return null;
  }

  /** Whether a timer that has started its saves in other threads waits for them here. */
  private static boolean awaitsSaves(Effect effect, Context pass, Effect.Request write) {
    if (!(effect instanceof Effect.Yield wait) || write.context().thread() == pass.thread()) {
      return false;
    }
    Context loop = wait.context().inThread(Context.Kind.LOOP);
    return wait.cause() == Effect.Yield.Cause.EVENT
        ? write.context().thread().kind() == Context.Kind.PROMISE
        : loop != null && !pass.isWithin(loop) && wait.seconds() < 1;
  }

  /** A countdown alone is a timer's period. Beside other pauses, it is one phase of a round. */
  private static boolean runsRounds(Context pass, Effect.Request write, List<Effect> effects) {
    boolean countsDown = false;
    boolean pauses = false;
    for (Effect effect : effects) {
      if (effect instanceof Effect.Yield wait
          && wait.isSleep()
          && !wait.context().isWithin(pass)
          && pass.isWithin(wait.context().thread())
          && !Branches.isApart(wait, write)) {
        Context counted = wait.context().inThread(Context.Kind.EACH);
        if (counted != null
            && counted.site().node() instanceof Stat.NumericFor
            && !pass.isWithin(counted)) {
          countsDown = true;
        } else {
          pauses = true;
        }
      }
    }
    return countsDown && pauses;
  }
}
