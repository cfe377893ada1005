package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/** The errors of Luau's operators, in its own words. */
final class Errors {
  private static final int LONGEST_QUOTED_KEY = 64;

  private Errors() {}

  static LuauError runtime(String message) {
    return new LuauError(message, LuauError.Blame.RUNNING);
  }

  static LuauError index(Vm vm, @Nullable Object target, @Nullable Object key) {
    String shown =
        key instanceof String name && name.length() <= LONGEST_QUOTED_KEY
            ? "'" + name.split("\0", 2)[0] + "'"
            : vm.typeName(key);
    return runtime("attempt to index " + vm.typeName(target) + " with " + shown);
  }

  static LuauError arithmetic(
      Vm vm, Operator operator, @Nullable Object left, @Nullable Object right) {
    String first = vm.typeName(left);
    String second = vm.typeName(right);
    if (operator == Operator.CONCAT) {
      return runtime("attempt to concatenate " + first + " with " + second);
    }
    String operands = first.equals(second) ? first : first + " and " + second;
    return runtime("attempt to perform arithmetic (" + operator.event + ") on " + operands);
  }

  static LuauError order(Vm vm, @Nullable Object left, @Nullable Object right, boolean orEqual) {
    return runtime(
        "attempt to compare "
            + vm.typeName(left)
            + (orEqual ? " <= " : " < ")
            + vm.typeName(right));
  }

  static LuauError length(Vm vm, @Nullable Object value) {
    return attempt(vm, "get length of", value);
  }

  static LuauError attempt(Vm vm, String action, @Nullable Object value) {
    return runtime("attempt to " + action + " a " + vm.typeName(value) + " value");
  }
}
