package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.save.CloseCallback;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Timers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pass over the players at shutdown in which each write waits for the one before it.
 *
 * @param pass the loop over the players
 */
public record SerialFlush(
    PlayerSave save, CloseCallback callback, Context pass, Effect.Request write) {
  public static List<SerialFlush> all(Analysis analysis) {
    List<SerialFlush> flushes = new ArrayList<>();
    for (PlayerSave save : analysis.playerSaves()) {
      for (CloseCallback callback : analysis.shutdown().bound(save)) {
        // After a first pass in parallel, another only picks up what that one has left.
        Effect.Request write = callback.writeOf(save);
        Context pass = write == null ? null : passOf(write, callback.effects());
        if (write != null
            && pass != null
            && callback.awaits(save)
            && isAwaitedIn(pass, write, callback.effects())) {
          flushes.add(new SerialFlush(save, callback, pass, write));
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
      if (link.kind() == Context.Kind.LOOP
          && link.thread() == write.context().thread()
          && Effects.repeats(link.site(), effects)) {
        return link;
      }
    }
    return null;
  }

  /**
   * Whether the loop's own thread makes the write, or stops for it before it takes another turn.
   */
  private static boolean isAwaitedIn(Context pass, Effect.Request write, List<Effect> effects) {
    if (write.context().thread() == pass.thread()) {
      return true;
    }
    boolean hasWritten = false;
    for (Effect effect : effects) {
      hasWritten |= effect == write;
      if (hasWritten
          && effect instanceof Effect.Yield wait
          && wait.cause() == Effect.Yield.Cause.EVENT
          && wait.context().thread() == pass.thread()
          && wait.context().isWithin(pass)
          && write.context().thread().kind() == Context.Kind.PROMISE) {
        return true;
      }
    }
    return false;
  }
}
