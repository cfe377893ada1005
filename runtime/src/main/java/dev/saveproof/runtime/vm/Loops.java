package dev.saveproof.runtime.vm;

import dev.saveproof.runtime.vm.compiler.Intrinsic;
import org.jspecify.annotations.Nullable;

/** What happens before the first turn of a {@code for} loop. */
final class Loops {
  private Loops() {}

  /** Converts the three operands to numbers, and tells whether there is a first turn. */
  static boolean prepareNumeric(Coroutine co, int a) {
    double index = operand(co, a + 2, "initial value");
    double limit = operand(co, a, "limit");
    double step = operand(co, a + 1, "step");
    return step > 0 ? index <= limit : limit <= index;
  }

  private static double operand(Coroutine co, int register, String role) {
    Object value = co.registers.get(register);
    Double number = co.vm.toNumber(value);
    if (number == null) {
      throw Errors.runtime(
          "invalid 'for' " + role + " (number expected, got " + co.vm.typeName(value) + ")");
    }
    co.registers.setNumber(register, number);
    return number;
  }

  /** Leaves either something to call in the first register, or one of the direct ways to walk. */
  static void prepareGeneric(Coroutine co, int a) {
    Vm vm = co.vm;
    Registers registers = co.registers;
    Object subject = registers.get(a);
    if (!(subject instanceof LuauFunction)) {
      Object handler = Operators.metamethod(vm, subject, "__iter");
      @Nullable Object[] protocol = null;
      if (handler != null) {
        protocol = Calls.callMetamethodForAll(vm, handler, subject);
      } else if (subject instanceof HostObject object) {
        protocol = object.iterate(vm);
      }
      if (protocol != null) {
        for (int i = 0; i < 3; i++) {
          registers.set(a + i, i < protocol.length ? Values.normalize(protocol[i]) : null);
        }
        if (!Double.isNaN(registers.numbers[a]) || registers.objects[a] == null) {
          throw Errors.attempt(vm, "call", registers.get(a));
        }
      } else if (Calls.callHandler(vm, subject) == null
          && Operators.metamethod(vm, subject, "__call") == null) {
        if (!(subject instanceof Table)) {
          throw Errors.attempt(vm, "iterate over", subject);
        }
        registers.set(a + 1, subject);
        walkDirectly(registers, a, Interpreter.ALL_ENTRIES);
        return;
      }
    }
    if (registers.objects[a] instanceof HostFunction host
        && registers.get(a + 1) instanceof Table) {
      if (host.intrinsic == Intrinsic.NEXT && registers.get(a + 2) == null) {
        walkDirectly(registers, a, Interpreter.ALL_ENTRIES);
      } else if (host.intrinsic == Intrinsic.NEXT_ELEMENT && registers.numbers[a + 2] == 0) {
        walkDirectly(registers, a, Interpreter.ELEMENTS);
      }
    }
  }

  private static void walkDirectly(Registers registers, int a, double way) {
    registers.numbers[a] = way;
    registers.numbers[a + 2] = 0;
  }
}
