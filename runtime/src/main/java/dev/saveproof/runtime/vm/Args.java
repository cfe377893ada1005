package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/**
 * A call to a host function: its arguments, counted from 0, and its ways of going on. The checked
 * getters raise Luau's own errors. Valid until the function, with its continuations, has finished.
 */
public final class Args {
  /** What a host function returns when it is not finished. */
  static final Object PENDING = new Object();

  private final Coroutine coroutine;
  private final Frame frame;
  private final int base;
  private final int count;
  private final String name;

  Args(Coroutine coroutine, Frame frame, String name) {
    this.coroutine = coroutine;
    this.frame = frame;
    this.base = frame.base;
    this.count = frame.top - frame.base;
    this.name = name;
  }

  public Vm vm() {
    return coroutine.vm;
  }

  /** The coroutine that is calling. */
  public Coroutine coroutine() {
    return coroutine;
  }

  public int count() {
    return count;
  }

  /** An argument, or nil if it is absent. */
  public @Nullable Object get(int index) {
    return index < count ? coroutine.registers.get(base + index) : null;
  }

  /** A copy of the arguments from this one on. */
  public @Nullable Object[] from(int index) {
    return coroutine.registers.slice(base + index, base + count);
  }

  /** Whether an argument is nil or absent. */
  public boolean isNil(int index) {
    return get(index) == null;
  }

  /** An argument that may be nil but not absent. */
  public @Nullable Object any(int index) {
    if (index >= count) {
      throw new LuauError("missing argument #" + (index + 1));
    }
    return get(index);
  }

  public double number(int index) {
    if (index < count && !Double.isNaN(coroutine.registers.numbers[base + index])) {
      return coroutine.registers.numbers[base + index];
    }
    Double number = vm().toNumber(get(index));
    if (number == null) {
      throw typeError(index, "number");
    }
    return number;
  }

  public double number(int index, double otherwise) {
    return isNil(index) ? otherwise : number(index);
  }

  /** A number without its fraction. One that does not fit is the lowest int, as on x86. */
  public int integer(int index) {
    double number = number(index);
    return number < 0x1p31 ? (int) number : Integer.MIN_VALUE;
  }

  public int integer(int index, int otherwise) {
    return isNil(index) ? otherwise : integer(index);
  }

  /** A string, or a number written out. */
  public String string(int index) {
    String text = Operators.text(vm(), get(index));
    if (text == null) {
      throw typeError(index, "string");
    }
    return text;
  }

  public String string(int index, String otherwise) {
    return isNil(index) ? otherwise : string(index);
  }

  public Table table(int index) {
    Table standIn = get(index) instanceof HostObject object ? object.asTable(vm()) : null;
    return standIn != null ? standIn : object(index, Table.class, "table");
  }

  public LuauFunction function(int index) {
    return object(index, LuauFunction.class, "function");
  }

  /** An argument of a class, which an error calls {@code typeName}. */
  public <T> T object(int index, Class<T> type, String typeName) {
    Object value = get(index);
    if (value == null || !type.isInstance(value)) {
      throw typeError(index, typeName);
    }
    return type.cast(value);
  }

  /** "invalid argument #1 to 'f' (problem)". */
  public LuauError error(int index, String problem) {
    return new LuauError("invalid" + position(index) + problem + ")");
  }

  /** "invalid argument #1 to 'f' (number expected, got nil)". */
  public LuauError typeError(int index, String expected) {
    return index < count
        ? error(index, expected + " expected, got " + vm().typeName(get(index)))
        : new LuauError("missing" + position(index) + expected + " expected)");
  }

  private String position(int index) {
    return " argument #" + (index + 1) + (name.isEmpty() ? "" : " to '" + name + "'") + " (";
  }

  /**
   * Suspends the coroutine; write {@code return args.suspend()}. The call returns the values of the
   * next {@link Coroutine#resume}, or raises the error of {@link Coroutine#resumeWithError}.
   *
   * @throws LuauError if the coroutine cannot yield here, so call this before scheduling a wake-up
   */
  public Object suspend() {
    return suspend(Continuation.RETURN);
  }

  /** Suspends the coroutine, and goes on with {@code then} when it is resumed. */
  public Object suspend(Continuation then) {
    coroutine.suspend(Values.NONE);
    vm().waiting.add(coroutine);
    return pending(then);
  }

  /** {@code coroutine.yield}: suspends, giving values to the resumer, who alone knows of it. */
  public Object yieldValues(@Nullable Object[] values) {
    coroutine.suspend(values);
    return pending(Continuation.RETURN);
  }

  /**
   * Calls a function that may yield, then goes on with {@code then}; write {@code return
   * args.callThen(...)}. For a function that must not yield, use {@link Vm#call}.
   */
  public Object callThen(
      @Nullable Object function, @Nullable Object[] arguments, Continuation then) {
    coroutine.stageCall(frame.top, function, arguments);
    frame.staged = true;
    return pending(then);
  }

  private Object pending(Continuation then) {
    frame.continuation = then;
    frame.waiting = true;
    return PENDING;
  }
}
