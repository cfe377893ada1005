package dev.saveproof.runtime.vm;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One Luau state, such as one game server.
 *
 * <pre>{@code
 * Vm vm = new Vm(host, Limits.DEFAULT, seed);
 * StandardLibrary.install(vm);
 * vm.globals().define("warn", args -> ...);
 * Closure main = vm.load(program, vm.newEnvironment());
 * Outcome outcome = vm.newCoroutine(main).resume();
 * }</pre>
 */
public final class Vm {
  private final Host host;
  @Nullable Profiler profiler;
  private final long seed;
  private final Table globals;
  private final Table environmentMetatable;

  final Meter meter;
  final Addresses addresses;

  /** The coroutines that wait for the host, oldest first. */
  final Set<Coroutine> waiting = new LinkedHashSet<>();

  /** Where {@link #call} runs when no coroutine does. It cannot yield. */
  final Coroutine main;

  /** The metatable of environments in which the names of intrinsics are known to mean them. */
  Table sealedFallback;

  Coroutine current;

  /** How many interpreter loops are on the Java stack. */
  int nesting;

  /** Tells the objects that the latest heap traversal has seen. */
  int mark;

  @Nullable Table stringMetatable;
  @Nullable VectorMembers vectorMembers;
  private String vectorTypeName = "vector";

  /** The fields and methods that vectors have besides their components. */
  public interface VectorMembers {
    @Nullable Object index(Vm vm, Vector vector, @Nullable Object key);
  }

  /** A VM without any globals. The seed decides random numbers, addresses and object-key order. */
  public Vm(Host host, Limits limits, long seed) {
    this.host = host;
    this.seed = seed;
    this.addresses = new Addresses(seed);
    this.meter = new Meter(this, limits);
    this.globals = new Table(this, 0, 256);
    this.environmentMetatable = new Table(this, 0, 1);
    this.main = new Coroutine(this, null, globals);
    this.current = main;
    this.sealedFallback = new Table(this, 0, 0);
    environmentMetatable.set("__index", globals);
    environmentMetatable.freeze();
  }

  public void setProfiler(@Nullable Profiler profiler) {
    this.profiler = profiler;
  }

  public Host host() {
    return host;
  }

  public long seed() {
    return seed;
  }

  /** The globals that every environment sees. */
  public Table globals() {
    return globals;
  }

  /**
   * Freezes the globals and the tables directly in them, except {@code _G} and {@code shared}. This
   * makes library calls faster.
   */
  public void freezeGlobals() {
    globals
        .freeze()
        .forEach(
            (name, value) -> {
              if (value instanceof Table library && !name.equals("_G") && !name.equals("shared")) {
                library.freeze();
              }
            });
    if (Intrinsics.areSealed(globals)) {
      sealedFallback = environmentMetatable;
    }
  }

  /** A table for one script's own globals, which falls back on {@link #globals}. */
  public Table newEnvironment() {
    Table environment = newTable();
    environment.metatable = environmentMetatable;
    return environment;
  }

  /** The function that runs a program's top level. */
  public Closure load(Program program, Table environment) {
    return new Closure(program, program.main, Values.NONE, environment);
  }

  public Table newTable() {
    return new Table(this, 0, 0);
  }

  /** A table with room for the keys 1 to {@code arraySize} and for {@code fieldCount} others. */
  public Table newTable(int arraySize, int fieldCount) {
    return new Table(this, arraySize, fieldCount);
  }

  /** An array of these values. */
  public Table newList(List<?> values) {
    Table list = new Table(this, values.size(), 0);
    int index = 0;
    for (Object value : values) {
      list.array[index++] = Values.normalize(value);
    }
    return list;
  }

  /** A buffer of zeros. */
  public Buffer newBuffer(int size) {
    meter.allocate(Sizes.STRING + size);
    return new Buffer(new byte[size]);
  }

  /** A suspended coroutine that will call a function. It inherits {@link Coroutine#context}. */
  public Coroutine newCoroutine(Object function) {
    meter.allocate(Sizes.COROUTINE);
    Coroutine coroutine = new Coroutine(this, function, current.environment());
    coroutine.setContext(current.context());
    return coroutine;
  }

  /** The coroutine that is running, or null if the host is not inside one. */
  public @Nullable Coroutine running() {
    return current == main ? null : current;
  }

  boolean isRunning() {
    return nesting > 0;
  }

  /**
   * Calls a function, which fails if it tries to yield. The caller may catch the error and go on.
   *
   * @throws LuauError if the function fails
   * @throws LimitExceeded if it runs out of steps or memory
   */
  public @Nullable Object[] call(@Nullable Object function, @Nullable Object... arguments) {
    return Calls.callFromHost(current, function, arguments);
  }

  /** {@code target[key]}, with metamethods. */
  public @Nullable Object index(@Nullable Object target, @Nullable Object key) {
    return Indexing.get(this, target, Values.normalize(key));
  }

  /** {@code target[key] = value}, with metamethods. */
  public void setIndex(@Nullable Object target, @Nullable Object key, @Nullable Object value) {
    Indexing.set(this, target, Values.normalize(key), Values.normalize(value));
  }

  /** {@code left == right}, with metamethods. */
  public boolean equal(@Nullable Object left, @Nullable Object right) {
    return Operators.equal(this, left, right);
  }

  /** {@code left < right}, with metamethods. */
  public boolean less(@Nullable Object left, @Nullable Object right) {
    return Operators.less(this, left, right, false);
  }

  /** What {@code tostring} returns; may call {@code __tostring}. */
  public String describe(@Nullable Object value) {
    return Operators.describe(this, value);
  }

  /** What {@code typeof} returns. */
  public String typeName(@Nullable Object value) {
    if (value instanceof HostObject object) {
      return object.typeName();
    }
    return value instanceof Vector ? vectorTypeName : Values.type(value);
  }

  /** {@link Values#toNumber}, metered. */
  public @Nullable Double toNumber(@Nullable Object value) {
    if (value instanceof String text) {
      meter.owe(1 + (text.length() >> 2));
    }
    return Values.toNumber(value);
  }

  /** The address that {@code tostring} prints for an object. */
  String address(Object value) {
    String digits = Long.toHexString(addresses.of(value));
    return "0x" + "0".repeat(16 - digits.length()) + digits;
  }

  /** The metatable of a table, string or {@link Userdata}, whether or not it is locked. */
  public @Nullable Table metatable(@Nullable Object value) {
    if (value instanceof Table table) {
      return table.metatable;
    } else if (value instanceof String) {
      return stringMetatable;
    }
    return value instanceof Userdata userdata ? userdata.metatable() : null;
  }

  public void setStringMetatable(Table metatable) {
    stringMetatable = metatable;
  }

  /** Gives vectors a name for {@code typeof}, such as Vector3, and members. */
  public void setVectorMembers(String typeName, VectorMembers members) {
    vectorTypeName = typeName;
    vectorMembers = members;
  }

  /** The innermost script line that is running, looking through resumers if need be. */
  public @Nullable Location location() {
    for (Coroutine coroutine = current; coroutine != null; coroutine = coroutine.resumer) {
      Location location = coroutine.location();
      if (location != null) {
        return location;
      }
    }
    return null;
  }

  /** The active calls of the running coroutine and then of its resumers, innermost first. */
  public List<StackFrame> stack() {
    List<StackFrame> stack = new ArrayList<>();
    for (Coroutine coroutine = current; coroutine != null; coroutine = coroutine.resumer) {
      stack.addAll(coroutine.stack());
    }
    return stack;
  }

  /**
   * Visits every slot that holds a value and can be reached from the globals, the running and
   * waiting coroutines or {@link Host#roots}: breadth first, and in the same order for the same
   * seed. Of one table's numbers, strings and booleans it visits only the first 2,000, so that a
   * height map or word list costs little. The visitor may call {@link Slot#set}, but must run no
   * script.
   */
  public void walk(Consumer<Slot> visitor) {
    new SlotWalk(this, visitor).walkAll();
  }

  /** Visits in the same way what can be reached from one value. */
  public void walk(Object root, Consumer<Slot> visitor) {
    new SlotWalk(this, visitor).walkFrom(root);
  }

  /** Counts work that a host function does. Throws {@link LimitExceeded} when steps run out. */
  public void charge(long steps) {
    meter.charge(steps);
  }

  /** Counts memory that a host function is about to use. May throw {@link LimitExceeded}. */
  public void allocate(long bytes) {
    meter.allocate(bytes);
  }

  /** All steps since the VM was made. */
  public long steps() {
    return meter.steps();
  }

  /** The bytes in use at the last count, plus all allocated since. */
  public long estimatedBytes() {
    return meter.estimatedBytes();
  }

  /** Counts the bytes in use now, and clears weak tables if the host allows it. */
  public long collectGarbage() {
    return meter.census();
  }

  public Limits limits() {
    return meter.limits();
  }
}
