package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/** How a turn of a coroutine ended. */
public sealed interface Outcome {
  /** Its function returned. */
  @SuppressWarnings("ArrayRecordComponent")
  record Returned(@Nullable Object[] values) implements Outcome {}

  /** It yielded these values, or a host function suspended it. */
  @SuppressWarnings("ArrayRecordComponent")
  record Yielded(@Nullable Object[] values) implements Outcome {}

  /** An error ended it, or it was not suspended and so could not be resumed. */
  record Failed(LuauError error) implements Outcome {}

  /** It ran out of steps or memory. Any script that is waiting for it stops at its next step. */
  record Stopped(LimitExceeded limit) implements Outcome {}
}
