package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/**
 * The rest of a host function, after {@link Args#suspend} or {@link Args#callThen}. Its methods
 * answer as {@link HostFunction.Body#call} does, so they may suspend or call again, and the
 * function's {@link Args} are still valid.
 */
public interface Continuation {
  /** Returns the values as they are. */
  Continuation RETURN = values -> values;

  /** The callee returned these values, or the coroutine was resumed with them. */
  @Nullable Object returned(@Nullable Object[] values);

  /** The callee failed, or the coroutine was resumed with an error. Rethrows by default. */
  default @Nullable Object failed(LuauError error) {
    throw error;
  }

  /** A function that turns the error's value into another before the stack unwinds. */
  default @Nullable Object errorHandler() {
    return null;
  }
}
