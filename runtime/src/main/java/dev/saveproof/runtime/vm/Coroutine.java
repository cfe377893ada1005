package dev.saveproof.runtime.vm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A Luau thread. Its calls live on the heap, so a suspended one costs no Java thread. */
public final class Coroutine {
  /** What {@code coroutine.status} tells. */
  public enum Status {
    SUSPENDED,
    RUNNING,
    /** It is waiting for a coroutine that it resumed. */
    NORMAL,
    DEAD;

    private final String word = name().toLowerCase(Locale.ROOT);

    @Override
    public String toString() {
      return word;
    }
  }

  private static final int MAX_REGISTERS = 1_000_000;

  /** Luau allows 20,000 frames, of which it uses one itself. */
  private static final int MAX_DEPTH = 19_999;

  private static final int LONGEST_STACK = 100;

  final Vm vm;
  final Registers registers = new Registers();
  Frame[] frames = new Frame[0];
  int depth;

  /** How many of the frames {@link #push} may use without further checks. */
  private int usableFrames;

  /** How many error handlers are running. They may go a little past the limit on depth. */
  int errorHandlers;

  /** The end of the latest list of values whose length the code does not know. */
  int top;

  /** How many calls from Java are in progress; a yield cannot cross one. */
  int barriers;

  /** What it is yielding, from the suspension until its resumer has seen it. */
  @Nullable Object @Nullable [] yielded;

  @Nullable Coroutine resumer;
  int address;

  private Status status;
  private Table environment;
  private @Nullable LuauError error;
  private @Nullable Object context;
  private long turns;

  Coroutine(Vm vm, @Nullable Object function, Table environment) {
    this.vm = vm;
    this.environment = environment;
    this.status = function == null ? Status.RUNNING : Status.SUSPENDED;
    registers.set(0, function);
  }

  public Status status() {
    return status;
  }

  /** The error that ended it, until it is closed. */
  public @Nullable LuauError error() {
    return error;
  }

  /** The host's own note, such as the script that owns it. */
  public @Nullable Object context() {
    return context;
  }

  public void setContext(@Nullable Object context) {
    this.context = context;
  }

  /** How often it has been resumed. A wake-up planned in an earlier turn is out of date. */
  public long turns() {
    return turns;
  }

  /** What {@code getfenv(0)} returns, and what {@code loadstring} gives its chunks. */
  public Table environment() {
    return environment;
  }

  public void setEnvironment(Table environment) {
    this.environment = environment;
  }

  /** False inside a metamethod or {@link Vm#call}. */
  public boolean isYieldable() {
    return barriers == 0;
  }

  /**
   * Runs it until it yields or ends. The values are its function's arguments at first, and later
   * the results of the call that suspended it. May be called from inside a host function.
   */
  public Outcome resume(@Nullable Object... values) {
    return takeTurn(values, null);
  }

  /** Resumes it by raising an error from the call that suspended it. */
  public Outcome resumeWithError(LuauError failure) {
    return takeTurn(Values.NONE, failure);
  }

  private Outcome takeTurn(@Nullable Object[] values, @Nullable LuauError failure) {
    if (status != Status.SUSPENDED) {
      String state = status == Status.DEAD ? "dead" : "non-suspended";
      return new Outcome.Failed(LuauError.of("cannot resume " + state + " coroutine"));
    }
    if (vm.nesting >= Calls.MAX_NESTING) {
      return new Outcome.Failed(LuauError.of(Calls.overflow(vm, "C stack overflow").value()));
    }
    Coroutine outer = vm.current;
    if (vm.nesting++ == 0) {
      vm.meter.startTurn();
    }
    if (turns++ > 0) {
      vm.waiting.remove(this);
    }
    outer.status = Status.NORMAL;
    resumer = outer;
    vm.current = this;
    status = Status.RUNNING;
    Status next = Status.DEAD;
    try {
      Calls.resume(this, values, failure);
      @Nullable Object[] offered = yielded;
      if (offered != null) {
        yielded = null;
        next = Status.SUSPENDED;
        return new Outcome.Yielded(offered);
      }
      Outcome returned = new Outcome.Returned(registers.slice(0, top));
      release();
      return returned;
    } catch (LuauError uncaught) {
      error = uncaught;

      return new Outcome.Failed(uncaught);
    } catch (LimitExceeded limit) {
      release();
      return new Outcome.Stopped(limit);
    } finally {
      status = next;
      resumer = null;
      outer.status = Status.RUNNING;
      vm.current = outer;
      vm.nesting--;
    }
  }

  /** Ends a suspended or dead coroutine for good. Raises Luau's error for any other. */
  public void close() {
    if (status == Status.RUNNING || status == Status.NORMAL) {
      throw new LuauError("cannot close " + status + " coroutine");
    }
    vm.waiting.remove(this);
    status = Status.DEAD;
    error = null;
    release();
  }

  private void release() {
    depth = 0;
    top = 0;
    registers.resize(0);
    frames = new Frame[0];
    usableFrames = 0;
  }

  /** How many calls are active. */
  public int depth() {
    return depth;
  }

  /** The call at a level below {@link #depth}, where 0 is the innermost. */
  public StackFrame frame(int level) {
    Frame frame = frames[depth - 1 - level];
    Closure closure = frame.closure;
    if (closure == null) {
      return new StackFrame(
          (HostFunction) Objects.requireNonNull(registers.objects[frame.base - 1]), null);
    }
    int line = closure.prototype.lines[Math.max(0, frame.pc - 1)];
    return new StackFrame(closure, new Location(closure.program, line));
  }

  /** The active calls, innermost first, up to a hundred of them. */
  public List<StackFrame> stack() {
    List<StackFrame> stack = new ArrayList<>();
    for (int level = 0; level < Math.min(depth, LONGEST_STACK); level++) {
      stack.add(frame(level));
    }
    return stack;
  }

  /** The innermost script line that it is running or suspended at. */
  public @Nullable Location location() {
    for (int level = 0; level < depth; level++) {
      if (frames[depth - 1 - level].closure != null) {
        return frame(level).location();
      }
    }
    return null;
  }

  /** Whether this many more values fit on its stack, counting the {@code ...} of its calls. */
  public boolean hasRoomFor(int count) {
    long used = firstFree();
    for (int i = 0; i < depth; i++) {
      Closure closure = frames[i].closure;
      used += closure != null && closure.prototype.isVariadic ? frames[i].varargs.length : 0;
    }
    vm.meter.owe(depth >> 3);
    return used + 2L * count <= MAX_REGISTERS;
  }

  void suspend(@Nullable Object[] values) {
    if (barriers > 0) {
      throw Errors.runtime("attempt to yield across metamethod/C-call boundary");
    }
    yielded = values;
  }

  /** The first register that no active call uses. */
  int firstFree() {
    if (depth == 0) {
      return 0;
    }
    Frame frame = frames[depth - 1];
    Closure closure = frame.closure;
    return closure == null ? frame.top : frame.base + closure.prototype.registerCount;
  }

  /** Where a call from Java may go: also past the arguments of a method that is being looked up. */
  int firstUnused() {
    boolean inScript = depth > 0 && frames[depth - 1].closure != null;
    return inScript ? Math.max(firstFree(), top) : firstFree();
  }

  /** How many registers may hold a value that is still needed. */
  int liveRegisters() {
    // Until it has started, the first register holds its function.
    int live = Math.max(1, status == Status.SUSPENDED ? firstFree() : Math.max(firstFree(), top));
    return Math.min(live, registers.numbers.length);
  }

  /** Lets Java collect what only dead registers and frames still point to. */
  void dropStaleReferences() {
    int live = liveRegisters();
    for (int i = 0; i < registers.numbers.length; i++) {
      if (i >= live || !Double.isNaN(registers.numbers[i])) {
        registers.objects[i] = null;
      }
    }
    for (int i = 0; i < frames.length; i++) {
      Frame frame = frames[i];
      if (i >= depth) {
        frame.closure = null;
        frame.continuation = Continuation.RETURN;
      }
      if (frame.closure == null || !frame.closure.prototype.isVariadic) {
        frame.varargs = Values.NONE;
      }
    }
  }

  /** Begins a call, of a host function if there is no closure. */
  Frame push(int base, int wanted, @Nullable Closure closure) {
    if (depth >= usableFrames) {
      addFrames();
    }
    Frame frame = frames[depth++];
    frame.base = base;
    frame.wanted = wanted;
    frame.closure = closure;
    return frame;
  }

  private void addFrames() {
    if (depth >= (errorHandlers > 0 ? Calls.withMargin(MAX_DEPTH) : MAX_DEPTH)) {
      throw Calls.overflow(vm, "stack overflow");
    }
    if (depth == frames.length) {
      int size = Math.max(4, 2 * depth);
      vm.meter.allocate(Sizes.FRAME * (size - depth));
      frames = Arrays.copyOf(frames, size);
      for (int i = depth; i < size; i++) {
        frames[i] = new Frame();
      }
    }
    usableFrames = Math.min(frames.length, MAX_DEPTH);
  }

  /** Lays out a function and its arguments from a register up to {@link #top}. */
  void stageCall(int at, @Nullable Object function, @Nullable Object[] arguments) {
    put(at + 1, arguments);
    registers.set(at, function);
  }

  /** Writes values from a register up to {@link #top}. */
  void put(int at, @Nullable Object[] values) {
    vm.meter.owe(values.length >> 3);
    reserve(at + values.length);
    for (int i = 0; i < values.length; i++) {
      registers.set(at + i, Values.normalize(values[i]));
    }
    top = at + values.length;
  }

  /** Makes sure that the registers below {@code end} exist. */
  void reserve(int end) {
    if (end > registers.numbers.length) {
      grow(end);
    }
  }

  private void grow(int end) {
    if (end > MAX_REGISTERS) {
      throw Calls.overflow(vm, "stack overflow");
    }
    int size = Math.max(end, 2 * registers.numbers.length);
    vm.meter.allocate(Sizes.REGISTER * (size - registers.numbers.length));
    registers.resize(size);
  }
}
