package dev.saveproof.runtime.vm;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An error that scripts can catch. */
public final class LuauError extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Whose file and line the VM puts before the message when it first sees the error. */
  enum Blame {
    NOBODY,
    /** The running function if that is a script's, otherwise its caller. */
    CALLER,
    /** The running function, if that is a script's. */
    RUNNING
  }

  transient @Nullable Object value;
  Blame blame;

  /** {@link Vm#nesting} where it was raised. */
  int nesting;

  transient @Nullable Location location;
  transient List<StackFrame> stack = List.of();

  /** A message that will start with the calling script's file and line, as the library's do. */
  public LuauError(String message) {
    this(message, Blame.CALLER);
  }

  LuauError(@Nullable Object value, Blame blame) {
    super(null, null, false, false);
    this.value = value;
    this.blame = blame;
  }

  /** An error with exactly this value. */
  public static LuauError of(@Nullable Object value) {
    return new LuauError(Values.normalize(value), Blame.NOBODY);
  }

  /** This error, as coming from where an earlier one that it passes on came from. */
  public LuauError causedBy(LuauError cause) {
    location = cause.location;
    stack = cause.stack;
    return this;
  }

  /** What {@code pcall} returns after {@code false}. */
  public @Nullable Object value() {
    return value;
  }

  /** The script line that was running when it was raised. */
  public @Nullable Location location() {
    return location;
  }

  /**
   * The innermost calls that were active in its coroutine, as {@link Coroutine#stack} gives them.
   */
  public List<StackFrame> stack() {
    return stack;
  }

  /** The value as a Luau string. Runs no script code. */
  @Override
  public String getMessage() {
    String text = Values.toStringOrNull(value);
    return text != null ? text : "(error object is a " + Values.type(value) + " value)";
  }
}
