package dev.saveproof.runtime.vm;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A script met a limit. When thrown it stops the running coroutine and all that wait for it, and no
 * {@code pcall} catches it. Host functions let it pass.
 */
public final class LimitExceeded extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Which limit. */
  public enum Kind {
    STEPS,
    MEMORY,
    STACK
  }

  private final Kind kind;
  private final transient List<StackFrame> stack;

  LimitExceeded(Kind kind, String reason, List<StackFrame> stack) {
    super(Location.prefix(StackFrame.innermostLocation(stack)) + reason, null, false, false);
    this.kind = kind;
    this.stack = stack;
  }

  public Kind kind() {
    return kind;
  }

  /** The script line that was running. */
  public @Nullable Location location() {
    return StackFrame.innermostLocation(stack);
  }

  /** The calls that were active, innermost first. */
  public List<StackFrame> stack() {
    return stack;
  }
}
