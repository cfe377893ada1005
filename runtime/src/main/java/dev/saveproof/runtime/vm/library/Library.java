package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Vm;
import dev.saveproof.runtime.vm.compiler.Intrinsic;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Named functions and constants, made once and shared by every VM. */
final class Library {
  /** How many values a library function may return, as in Luau. */
  static final int MAX_RESULTS = 8000;

  private static final int MANY_RESULTS = 1000;

  private final Map<String, Object> members = new LinkedHashMap<>();

  Library constant(String name, Object value) {
    members.put(name, value);
    return this;
  }

  Library function(String name, HostFunction.Body body) {
    return constant(name, new HostFunction(name, body));
  }

  Library function(String name, Intrinsic intrinsic, HostFunction.Body body) {
    return constant(name, new HostFunction(name, body, intrinsic));
  }

  void addTo(Table table) {
    members.forEach(table::set);
  }

  Table newTable(Vm vm) {
    // The spare room keeps nearly every function in its first-choice node.
    Table table = vm.newTable(0, 3 * members.size());
    addTo(table);
    return table;
  }

  /** Raises an argument error unless the condition holds. */
  static void check(Args args, boolean condition, int index, String problem) {
    if (!condition) {
      throw args.error(index, problem);
    }
  }

  /** Room for a list of results; refuses more than Luau's stack would take. */
  static @Nullable Object[] results(Args args, long count, String refusal) {
    if (count + args.count() > MAX_RESULTS
        || (count > MANY_RESULTS && !args.coroutine().hasRoomFor((int) count))) {
      throw new LuauError(refusal);
    }
    return new Object[(int) Math.max(0, count)];
  }

  /** Values with one more before them. */
  static @Nullable Object[] prepend(Object first, @Nullable Object[] rest) {
    @Nullable Object[] values = new Object[rest.length + 1];
    values[0] = first;
    System.arraycopy(rest, 0, values, 1, rest.length);
    return values;
  }

  /** An argument as C's conversion to a 64-bit integer gives it on x86. */
  static long int64(Args args, int index) {
    double number = args.number(index);
    return number < 0x1p63 ? (long) number : Long.MIN_VALUE;
  }

  /** A string position, where -1 is the last byte; 0 if it lies before the string. */
  static int position(int position, int length) {
    return position >= 0 ? position : Math.max(0, length + position + 1);
  }
}
