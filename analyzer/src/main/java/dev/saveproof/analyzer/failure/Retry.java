package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.transform.Increment;
import org.jspecify.annotations.Nullable;

/**
 * A loop or a recursion that repeats a request because it has failed.
 *
 * @param site the loop, the call that recurses, or the call of {@code Promise.retry}
 * @param counter an expression for the number of the attempt, or the {@code for} loop that has one
 * @param isBounded whether a count or a deadline ends it
 * @param inspectsError whether it tests the error, and not only the status
 * @param renewsId whether each attempt gives its transform an id of its own
 * @param increment how the retried code adds to what it has itself just read, if it does
 */
public record Retry(
    Kind kind,
    Site site,
    Effect.Request request,
    @Nullable Site counter,
    Delay delay,
    boolean isBounded,
    boolean inspectsError,
    boolean renewsId,
    @Nullable Increment increment) {
  /** How it goes round. */
  public enum Kind {
    LOOP,
    RECURSION,
    PROMISE,
    /** It waits for some answer, such as a free lock, and treats a failure as another no. */
    POLL
  }

  /** The same retry on another way to its request. */
  Retry of(Effect.Request other) {
    return new Retry(
        kind, site, other, counter, delay, isBounded, inspectsError, renewsId, increment);
  }
}
