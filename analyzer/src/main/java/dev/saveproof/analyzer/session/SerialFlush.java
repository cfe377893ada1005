package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.save.CloseCallback;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Timers;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pass over the players at shutdown in which each write waits for the one before it.
 *
 * @param pass the loop over the players
 */
public record SerialFlush(CloseCallback callback, Context pass, Effect.Request write) {
  public static List<SerialFlush> all(Analysis analysis) {
    List<SerialFlush> flushes = new ArrayList<>();
    for (PlayerSave save : analysis.playerSaves()) {
      for (CloseCallback callback : analysis.shutdown().bound(save)) {
        // After a first pass in parallel, another only picks up what that one has left.
        Effect.Request write = callback.writeOf(save);
        Context pass = write == null ? null : passOf(write, callback.effects());
        if (write != null
            && pass != null
            && !isOneOfSeveralWorkers(pass)
            && callback.awaits(save)
            && isAwaitedIn(pass, write, callback.effects())) {
          flushes.add(new SerialFlush(callback, pass, write));
        }
      }
    }
    return flushes;
  }

  /**
   * The loop that a write takes its key from, or one that goes on after the write has succeeded.
   */
  private static @Nullable Context passOf(Effect.Request write, List<Effect> effects) {
    Context pass = Timers.passOf(write);
    if (pass != null) {
      return pass;
    }
    for (Context link : write.context().chain()) {
      if (isPromiseEach(link)
          || (link.thread() == write.context().thread() && goesOn(link, effects))) {
        return link;
      }
    }
    return null;
  }

  /**
   * Whether the loop's own thread makes the write, or stops for it before it takes another turn.
   */
  private static boolean isAwaitedIn(Context pass, Effect.Request write, List<Effect> effects) {
    if (write.context().thread() == pass.thread()
        || (isPromiseEach(pass) && write.context().thread().kind() == Context.Kind.PROMISE)) {
      return true;
    }
    boolean hasWritten = false;
    for (Effect effect : effects) {
      hasWritten |= effect == write;
      if (!hasWritten
          || effect.context().thread() != pass.thread()
          || !effect.context().isWithin(pass)) {
        continue;
      }
      if (effect instanceof Effect.Comparison limit && limit.bound() > 1) {
        return false; // So many at a time.
      }
      if (effect instanceof Effect.Yield wait
          && (wait.cause() == Effect.Yield.Cause.EVENT || isPollingIn(pass, wait))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOneOfSeveralWorkers(Context pass) {
    return pass.kind() != Context.Kind.PROMISE && pass.thread().isInLoop();
  }

  private static boolean isPollingIn(Context pass, Effect.Yield wait) {
    Context loop = wait.context().inThread(Context.Kind.LOOP);
    return loop != null
        && loop != pass
        && loop.isWithin(pass)
        && !Marks.has(wait.guardMarks(), Marks.BUDGET);
  }

  private static boolean goesOn(Context link, List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Repeat
          && (link.kind() == Context.Kind.LOOP
              ? effect.context() == link
              : link.function() != null && effect.context().function() == link.function())) {
        return true;
      }
    }
    return false;
  }

  /** {@code Promise.each} waits for each item before it takes the next. */
  private static boolean isPromiseEach(Context link) {
    return link.kind() == Context.Kind.PROMISE
        && link.site().node() instanceof Expr.Call call
        && "each".equals(link.site().outline().memberName(call.callee()));
  }
}
