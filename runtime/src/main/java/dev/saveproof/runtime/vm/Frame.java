package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/** One active call. A coroutine reuses its frames, so a call allocates nothing. */
final class Frame {
  /** {@link #wanted} when the caller takes every result. */
  static final int ALL = -1;

  /** The register of the first argument. The function is just below, where its results will go. */
  int base;

  /** The first register that a host function's call does not use. */
  int top;

  int wanted;

  /** The position after the instruction that is running. */
  int pc;

  /** Null for a host function. */
  @Nullable Closure closure;

  @Nullable Object[] varargs = Values.NONE;

  /** What a host function does when its callee returns or its coroutine resumes. */
  Continuation continuation = Continuation.RETURN;

  /** Whether a host function is waiting for its continuation. */
  boolean waiting;

  /** Whether a host function has laid out a call that has yet to start. */
  boolean staged;
}
