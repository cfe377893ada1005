package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/** Arithmetic, comparison, length and {@code tostring} on any values, with metamethods. */
final class Operators {
  private Operators() {}

  static @Nullable Object metamethod(Vm vm, @Nullable Object value, String name) {
    Table metatable = vm.metatable(value);
    return metatable == null ? null : metatable.get(name);
  }

  static double modulo(double left, double right) {
    return left - Math.floor(left / right) * right;
  }

  static double apply(Operator operator, double left, double right) {
    return switch (operator) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case FLOOR_DIVIDE -> Math.floor(left / right);
      case MODULO -> modulo(left, right);
      case POWER -> Numbers.power(left, right);
      case NEGATE -> -left;
      case CONCAT -> throw new IllegalArgumentException("not arithmetic");
    };
  }

  static @Nullable Object arithmetic(
      Vm vm, Operator operator, @Nullable Object left, @Nullable Object right) {
    Double x = vm.toNumber(left);
    Double y = vm.toNumber(right);
    if (x != null && y != null) {
      return apply(operator, x, y);
    }
    Vector u = x != null ? Vector.of(x, x, x) : left instanceof Vector vector ? vector : null;
    Vector v = y != null ? Vector.of(y, y, y) : right instanceof Vector vector ? vector : null;
    boolean scales =
        operator == Operator.MULTIPLY
            || operator == Operator.DIVIDE
            || operator == Operator.FLOOR_DIVIDE;
    boolean pairs =
        x == null && y == null && operator != Operator.MODULO && operator != Operator.POWER;
    if (u != null && v != null && (scales || pairs)) {
      return Vector.of(
          apply(operator, u.x(), v.x()),
          apply(operator, u.y(), v.y()),
          apply(operator, u.z(), v.z()));
    }
    return overloaded(vm, operator, left, right);
  }

  /** An operator through the first operand that defines it. */
  static @Nullable Object overloaded(
      Vm vm, Operator operator, @Nullable Object left, @Nullable Object right) {
    Object handler = metamethod(vm, left, operator.metamethod);
    if (handler == null) {
      handler = metamethod(vm, right, operator.metamethod);
    }
    if (handler != null) {
      return Calls.callMetamethod(vm, handler, left, right);
    }
    if ((left instanceof HostObject ? left : right) instanceof HostObject object) {
      return Indexing.fromHost(vm, object.arithmetic(vm, operator, left, right));
    }
    throw Errors.arithmetic(vm, operator, left, right);
  }

  static boolean equal(Vm vm, @Nullable Object left, @Nullable Object right) {
    if (left instanceof String text) {
      vm.meter.owe(left == right ? 0 : text.length() >> 8);
    } else if (left instanceof HostObject one && right instanceof HostObject other) {
      return one.equals(other) || one.isEqualTo(vm, other);
    } else if ((left instanceof Table && right instanceof Table)
        || (left instanceof Userdata && right instanceof Userdata)) {
      Object handler = sharedMetamethod(vm, left, right, "__eq");
      if (handler != null) {
        return Values.isTruthy(Calls.callMetamethod(vm, handler, left, right));
      }
    }
    return Values.rawEquals(left, right);
  }

  static boolean less(Vm vm, @Nullable Object left, @Nullable Object right, boolean orEqual) {
    if (left instanceof Double x && right instanceof Double y) {
      return orEqual ? x <= y : x < y;
    }
    if (left instanceof String x && right instanceof String y) {
      vm.meter.owe(Math.min(x.length(), y.length()) >> 8);
      return x.compareTo(y) < (orEqual ? 1 : 0);
    }
    if ((left instanceof HostObject ? left : right) instanceof HostObject object) {
      return object.less(vm, left, right, orEqual);
    }
    if (Values.type(left).equals(Values.type(right))) {
      Object handler = sharedMetamethod(vm, left, right, orEqual ? "__le" : "__lt");
      if (handler != null) {
        return Values.isTruthy(Calls.callMetamethod(vm, handler, left, right));
      }
      Object opposite = orEqual ? sharedMetamethod(vm, left, right, "__lt") : null;
      if (opposite != null) {
        return !Values.isTruthy(Calls.callMetamethod(vm, opposite, right, left));
      }
    }
    throw Errors.order(vm, left, right, orEqual);
  }

  private static @Nullable Object sharedMetamethod(
      Vm vm, @Nullable Object left, @Nullable Object right, String name) {
    Object handler = metamethod(vm, left, name);
    return handler != null && Values.rawEquals(handler, metamethod(vm, right, name))
        ? handler
        : null;
  }

  static double length(Vm vm, @Nullable Object value) {
    if (value instanceof String text) {
      return text.length();
    }
    Object handler = metamethod(vm, value, "__len");
    Object length;
    if (handler != null) {
      length = Calls.callMetamethod(vm, handler, value, null);
    } else if (value instanceof Table table) {
      return table.length();
    } else if (value instanceof HostObject object) {
      length = object.length(vm);
    } else {
      throw Errors.length(vm, value);
    }
    if (length instanceof Number number) {
      return number.doubleValue();
    }
    throw Errors.runtime("'__len' must return a number");
  }

  static String describe(Vm vm, @Nullable Object value) {
    Object handler = value instanceof String ? null : metamethod(vm, value, "__tostring");
    String text =
        text(vm, handler == null ? value : Calls.callMetamethod(vm, handler, Values.of(value)));
    if (text != null) {
      return text;
    } else if (handler != null) {
      throw new LuauError("'__tostring' must return a string");
    } else if (value == null) {
      return "nil";
    } else if (value instanceof Boolean flag) {
      return flag.toString();
    } else if (value instanceof HostObject object) {
      return object.describe(vm);
    } else if (value instanceof Vector v) {
      return text(vm, (double) v.x())
          + ", "
          + text(vm, (double) v.y())
          + ", "
          + text(vm, (double) v.z());
    }
    return Values.type(value) + ": " + vm.address(value);
  }

  /** {@link Values#toStringOrNull}, metered. */
  static @Nullable String text(Vm vm, @Nullable Object value) {
    if (value instanceof Double number && number != number.intValue()) {
      vm.meter.owe(Sizes.FORMAT_STEPS);
    }
    return Values.toStringOrNull(value);
  }
}
