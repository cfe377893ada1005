package dev.saveproof.runtime.vm;

import dev.saveproof.runtime.vm.compiler.Instruction;
import dev.saveproof.runtime.vm.compiler.Intrinsic;
import dev.saveproof.runtime.vm.compiler.Op;
import org.jspecify.annotations.Nullable;

/**
 * The dispatch loop. It holds only the common case of each instruction, and leaves the rest to
 * {@link SlowPath}: HotSpot compiles no method over 8,000 bytes, and inlines into none near that.
 *
 * <p>Arithmetic works on {@link Registers#numbers} unchecked. Any operand that is not a number is a
 * NaN there, so one test of the result finds every unusual case.
 */
@SuppressWarnings({"SelfEquals", "IdentityBinaryExpression", "LabelledBreakTarget"})
final class Interpreter {
  /** In a generic loop's first register, in place of a generator: every entry of a table. */
  static final double ALL_ENTRIES = 1;

  /** Likewise: the elements from 1 up to the first nil. */
  static final double ELEMENTS = 2;

  private static final double OBJECT = Double.NaN;

  private Interpreter() {}

  /** Runs until the coroutine yields or only {@code floor} calls remain. */
  static void execute(Coroutine co, int floor) {
    Meter meter = co.vm.meter;
    calls:
    while (co.depth > floor && co.yielded == null) {
      Frame frame = co.frames[co.depth - 1];
      Closure closure = frame.closure;
      if (closure == null) {
        Calls.continueHost(co, frame);
        continue;
      }
      long[] code = closure.prototype.code;
      double[] numbers = co.registers.numbers;
      @Nullable Object[] objects = co.registers.objects;
      int base = frame.base;
      int pc = frame.pc;

      while (true) {
        long instruction = code[pc++];
        int a = base + Instruction.a(instruction);
        // A case that finishes its instruction continues; one that falls out takes the slow path.
        switch (Instruction.op(instruction)) {
          case Op.MOVE -> {
            int b = base + Instruction.b(instruction);
            double number = numbers[b];
            numbers[a] = number;
            if (number != number) {
              objects[a] = objects[b];
            }
            continue;
          }
          case Op.LOAD_NIL -> {
            numbers[a] = OBJECT;
            objects[a] = null;
            continue;
          }
          case Op.LOAD_NUMBER -> {
            numbers[a] = Double.longBitsToDouble(code[pc++]);
            continue;
          }
          case Op.LOAD_CONSTANT -> {
            numbers[a] = OBJECT;
            objects[a] = closure.prototype.constants[Instruction.c(instruction)];
            continue;
          }
          case Op.GET_CELL -> {
            load(numbers, objects, a, (Cell) objects[base + Instruction.b(instruction)]);
            continue;
          }
          case Op.SET_CELL -> {
            store(numbers, objects, a, (Cell) objects[base + Instruction.b(instruction)]);
            continue;
          }
          case Op.GET_UPVALUE -> {
            set(numbers, objects, a, closure.upvalues[Instruction.b(instruction)]);
            continue;
          }
          case Op.GET_UPVALUE_CELL -> {
            load(numbers, objects, a, (Cell) closure.upvalues[Instruction.b(instruction)]);
            continue;
          }
          case Op.SET_UPVALUE_CELL -> {
            store(numbers, objects, a, (Cell) closure.upvalues[Instruction.b(instruction)]);
            continue;
          }
          case Op.GET_GLOBAL -> {
            Object name = closure.prototype.constants[Instruction.c(instruction)];
            Object value = Indexing.inherited(closure.environment, name, (int) code[pc]);
            if (value != Indexing.UNKNOWN) {
              set(numbers, objects, a, value);
              pc++;
              continue;
            }
          }
          case Op.GET_FIELD -> {
            int b = base + Instruction.b(instruction);
            if (numbers[b] != numbers[b] && objects[b] instanceof Table table) {
              Object name = closure.prototype.constants[Instruction.c(instruction)];
              Object value = Indexing.inherited(table, name, (int) code[pc]);
              if (value != Indexing.UNKNOWN) {
                set(numbers, objects, a, value);
                pc++;
                continue;
              }
            }
          }
          case Op.SET_FIELD -> {
            int b = base + Instruction.b(instruction);
            if (numbers[b] != numbers[b]
                && objects[b] instanceof Table table
                && table.replace(
                    closure.prototype.constants[Instruction.c(instruction)],
                    (int) code[pc],
                    get(numbers, objects, a))) {
              pc++;
              continue;
            }
          }
          case Op.METHOD -> {
            int b = base + Instruction.b(instruction);
            if (numbers[b] != numbers[b] && objects[b] instanceof Table table) {
              Object name = closure.prototype.constants[Instruction.c(instruction)];
              if (Indexing.inherited(table, name, (int) code[pc]) instanceof LuauFunction method) {
                numbers[a] = OBJECT;
                objects[a] = method;
                numbers[a + 1] = OBJECT;
                objects[a + 1] = table;
                pc++;
                continue;
              }
            }
          }
          case Op.GET_INDEX -> {
            int b = base + Instruction.b(instruction);
            double key = numbers[base + Instruction.c(instruction)];
            int index = (int) key;
            if (index == key && numbers[b] != numbers[b] && objects[b] instanceof Table table) {
              @Nullable Object[] array = table.array;
              if (index > 0 && index <= array.length) {
                Object value = array[index - 1];
                if (value != null || table.metatable == null) {
                  set(numbers, objects, a, value);
                  continue;
                }
              }
            }
          }
          case Op.SET_INDEX -> {
            int b = base + Instruction.b(instruction);
            double key = numbers[base + Instruction.c(instruction)];
            int index = (int) key;
            if (index == key && numbers[b] != numbers[b] && objects[b] instanceof Table table) {
              @Nullable Object[] array = table.array;
              if (index > 0 && index <= array.length && table.metatable == null && !table.frozen) {
                array[index - 1] = get(numbers, objects, a);
                continue;
              }
            }
          }
          case Op.ADD -> {
            double result = left(numbers, base, instruction) + right(numbers, base, instruction);
            if (result == result) {
              numbers[a] = result;
              continue;
            }
          }
          case Op.SUBTRACT -> {
            double result = left(numbers, base, instruction) - right(numbers, base, instruction);
            if (result == result) {
              numbers[a] = result;
              continue;
            }
          }
          case Op.MULTIPLY -> {
            double result = left(numbers, base, instruction) * right(numbers, base, instruction);
            if (result == result) {
              numbers[a] = result;
              continue;
            }
          }
          case Op.DIVIDE -> {
            double result = left(numbers, base, instruction) / right(numbers, base, instruction);
            if (result == result) {
              numbers[a] = result;
              continue;
            }
          }
          case Op.MODULO -> {
            double result =
                Operators.modulo(
                    left(numbers, base, instruction), right(numbers, base, instruction));
            if (result == result) {
              numbers[a] = result;
              continue;
            }
          }
          case Op.ADD_NUMBER -> {
            double result = left(numbers, base, instruction) + Double.longBitsToDouble(code[pc]);
            if (result == result) {
              numbers[a] = result;
              pc++;
              continue;
            }
          }
          case Op.SUBTRACT_NUMBER -> {
            double result = left(numbers, base, instruction) - Double.longBitsToDouble(code[pc]);
            if (result == result) {
              numbers[a] = result;
              pc++;
              continue;
            }
          }
          case Op.MULTIPLY_NUMBER -> {
            double result = left(numbers, base, instruction) * Double.longBitsToDouble(code[pc]);
            if (result == result) {
              numbers[a] = result;
              pc++;
              continue;
            }
          }
          case Op.DIVIDE_NUMBER -> {
            double result = left(numbers, base, instruction) / Double.longBitsToDouble(code[pc]);
            if (result == result) {
              numbers[a] = result;
              pc++;
              continue;
            }
          }
          case Op.MODULO_NUMBER -> {
            double result =
                Operators.modulo(
                    left(numbers, base, instruction), Double.longBitsToDouble(code[pc]));
            if (result == result) {
              numbers[a] = result;
              pc++;
              continue;
            }
          }
          case Op.LENGTH -> {
            int b = base + Instruction.b(instruction);
            if (numbers[b] != numbers[b]
                && objects[b] instanceof Table table
                && table.metatable == null) {
              numbers[a] = table.length();
              continue;
            }
          }
          case Op.JUMP -> {
            pc = Instruction.c(instruction);
            continue;
          }
          case Op.LOOP -> {
            if (meter.spend(Instruction.b(instruction))) {
              pc = Instruction.c(instruction);
              continue;
            }
          }
          case Op.IF_TRUTHY -> {
            pc = branch(numbers[a] == numbers[a] || Values.isTruthy(objects[a]), instruction, pc);
            continue;
          }
          case Op.IF_NIL -> {
            pc = branch(numbers[a] != numbers[a] && objects[a] == null, instruction, pc);
            continue;
          }
          case Op.IF_EQUAL -> {
            double other = left(numbers, base, instruction);
            if (numbers[a] == numbers[a] || other == other) {
              pc = branch(numbers[a] == other, instruction, pc);
              continue;
            }
          }
          case Op.IF_LESS -> {
            double other = left(numbers, base, instruction);
            if (numbers[a] == numbers[a] && other == other) {
              pc = branch(numbers[a] < other, instruction, pc);
              continue;
            }
          }
          case Op.IF_LESS_EQUAL -> {
            double other = left(numbers, base, instruction);
            if (numbers[a] == numbers[a] && other == other) {
              pc = branch(numbers[a] <= other, instruction, pc);
              continue;
            }
          }
          case Op.IF_EQUAL_CONSTANT -> {
            Object constant = closure.prototype.constants[(int) code[pc]];
            boolean equal = numbers[a] != numbers[a] && constant.equals(objects[a]);
            pc = branch(equal, instruction, pc + 1);
            continue;
          }
          case Op.IF_EQUAL_NUMBER -> {
            pc = branch(numbers[a] == Double.longBitsToDouble(code[pc]), instruction, pc + 1);
            continue;
          }
          case Op.IF_LESS_NUMBER -> {
            if (numbers[a] == numbers[a]) {
              pc = branch(numbers[a] < Double.longBitsToDouble(code[pc]), instruction, pc + 1);
              continue;
            }
          }
          case Op.IF_LESS_EQUAL_NUMBER -> {
            if (numbers[a] == numbers[a]) {
              pc = branch(numbers[a] <= Double.longBitsToDouble(code[pc]), instruction, pc + 1);
              continue;
            }
          }
          case Op.IF_GREATER_NUMBER -> {
            if (numbers[a] == numbers[a]) {
              pc = branch(numbers[a] > Double.longBitsToDouble(code[pc]), instruction, pc + 1);
              continue;
            }
          }
          case Op.IF_GREATER_EQUAL_NUMBER -> {
            if (numbers[a] == numbers[a]) {
              pc = branch(numbers[a] >= Double.longBitsToDouble(code[pc]), instruction, pc + 1);
              continue;
            }
          }
          case Op.FOR_PREPARE -> {
            if (numbers[a + 1] > 0 && numbers[a + 2] <= numbers[a]) {
              continue;
            }
          }
          case Op.FOR_LOOP -> {
            double step = numbers[a + 1];
            double index = numbers[a + 2] + step;
            if (!(step > 0 ? index <= numbers[a] : numbers[a] <= index)) {
              continue;
            }
            if (meter.spend(Instruction.b(instruction))) {
              numbers[a + 2] = index;
              pc = Instruction.c(instruction);
              continue;
            }
          }
          case Op.ITERATE -> {
            if (meter.spend(code[pc])) {
              pc = iterate(numbers, objects, a, instruction, pc + 1);
              continue;
            }
          }
          case Op.CALL -> {
            frame.pc = pc;
            int end = argumentsEnd(co, a, instruction);
            int wanted = Instruction.c(instruction);
            Object callee = numbers[a] != numbers[a] ? objects[a] : null;
            if (callee instanceof Closure function) {
              Calls.enter(co, function, a + 1, end, wanted);
            } else if (callee instanceof HostFunction host
                && host.intrinsic != null
                && wanted <= 1
                && Intrinsics.tryCall(co, host.intrinsic, a, end, wanted)) {
              continue;
            } else {
              Calls.call(co, a, end, wanted);
            }
            continue calls;
          }
          case Op.TRY_INTRINSIC -> {
            Intrinsic intrinsic = Intrinsic.ofCode(Instruction.b(instruction));
            long call = code[Instruction.c(instruction) - 1];
            if (closure.environment.metatable == co.vm.sealedFallback
                && !closure.environment.mayHold(intrinsic.globalHash)
                && Intrinsics.tryCall(
                    co, intrinsic, a, argumentsEnd(co, a, call), Instruction.c(call))) {
              pc = Instruction.c(instruction);
            }
            continue;
          }
          case Op.RETURN -> {
            int count = Instruction.c(instruction);
            if (count == 1 && frame.wanted <= 1) {
              double number = numbers[a];
              numbers[base - 1] = number;
              if (number != number) {
                objects[base - 1] = objects[a];
              }
              co.top = base;
              co.depth--;
            } else {
              Calls.leave(co, frame, a, count == Op.ALL ? co.top : a + count);
            }
            continue calls;
          }
          default -> {}
        }
        frame.pc = pc;
        pc = SlowPath.execute(co, frame, closure, instruction);
        numbers = co.registers.numbers;
        objects = co.registers.objects;
      }
    }
  }

  private static int argumentsEnd(Coroutine co, int function, long call) {
    return Instruction.b(call) == 0 ? co.top : function + Instruction.b(call);
  }

  private static double left(double[] numbers, int base, long instruction) {
    return numbers[base + Instruction.b(instruction)];
  }

  private static double right(double[] numbers, int base, long instruction) {
    return numbers[base + Instruction.c(instruction)];
  }

  static int branch(boolean truth, long instruction, int next) {
    return truth != Instruction.isNegated(instruction) ? Instruction.c(instruction) : next;
  }

  private static @Nullable Object get(double[] numbers, @Nullable Object[] objects, int register) {
    double number = numbers[register];
    return number == number ? (Object) number : objects[register];
  }

  private static void set(
      double[] numbers, @Nullable Object[] objects, int register, @Nullable Object value) {
    double number = value instanceof Double boxed ? boxed : OBJECT;
    numbers[register] = number;
    if (number != number) {
      objects[register] = value;
    }
  }

  private static void load(double[] numbers, @Nullable Object[] objects, int register, Cell cell) {
    double number = cell.number;
    numbers[register] = number;
    if (number != number) {
      objects[register] = cell.object;
    }
  }

  private static void store(double[] numbers, @Nullable Object[] objects, int register, Cell cell) {
    double number = numbers[register];
    cell.number = number;
    cell.object = number == number ? null : objects[register];
  }

  /** Carries out {@link Op#ITERATE}, and returns where to go on. */
  private static int iterate(
      double[] numbers, @Nullable Object[] objects, int a, long instruction, int next) {
    if (numbers[a] != numbers[a] || !(objects[a + 1] instanceof Table table)) {
      for (int i = a; i < a + 3; i++) {
        numbers[i + 3] = numbers[i];
        objects[i + 3] = objects[i];
      }
      return next;
    }
    int cursor = (int) numbers[a + 2];
    @Nullable Object[] array = table.array;
    Object value = cursor < array.length ? array[cursor] : null;
    if (value != null) {
      numbers[a + 3] = ++cursor;
    } else {
      cursor = numbers[a] == ELEMENTS ? 0 : table.next(cursor);
      if (cursor == 0) {
        return next + 2;
      }
      set(numbers, objects, a + 3, table.keyAt(cursor));
      value = table.valueAt(cursor);
    }
    numbers[a + 2] = cursor;
    set(numbers, objects, a + 4, value);
    for (int extra = Instruction.b(instruction); extra > 2; extra--) {
      set(numbers, objects, a + 2 + extra, null);
    }
    return Instruction.c(instruction);
  }
}
