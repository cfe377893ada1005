package dev.saveproof.runtime.vm;

import dev.saveproof.runtime.vm.compiler.Instruction;
import dev.saveproof.runtime.vm.compiler.Op;
import dev.saveproof.runtime.vm.compiler.Prototype;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The instructions, and the cases of instructions, that {@link Interpreter} leaves out. */
final class SlowPath {
  private static final Operator[] ARITHMETIC = Operator.values();

  private SlowPath() {}

  /** Carries out the instruction before {@code frame.pc}, and returns where to go on. */
  static int execute(Coroutine co, Frame frame, Closure closure, long instruction) {
    Vm vm = co.vm;
    Registers registers = co.registers;
    Prototype prototype = closure.prototype;
    int pc = frame.pc;
    int a = frame.base + Instruction.a(instruction);
    int b = frame.base + Instruction.b(instruction);
    int c = Instruction.c(instruction);
    int op = Instruction.op(instruction);
    switch (op) {
      case Op.GET_GLOBAL, Op.GET_FIELD -> {
        Object target = op == Op.GET_GLOBAL ? closure.environment : registers.get(b);
        registers.set(a, Indexing.get(vm, target, prototype.constants[c]));
        pc++;
      }
      case Op.SET_GLOBAL, Op.SET_FIELD -> {
        Object target = op == Op.SET_GLOBAL ? closure.environment : registers.get(b);
        String name = (String) prototype.constants[c];
        Indexing.setField(vm, target, name, (int) prototype.code[pc++], registers.get(a));
      }
      case Op.METHOD -> {
        // The arguments are in place, and a metamethod must neither overwrite nor forget them.
        Object target = registers.get(b);
        String name = (String) prototype.constants[c];
        registers.set(a, Indexing.method(vm, target, name, (int) prototype.code[pc++]));
        registers.set(a + 1, target);
      }
      case Op.GET_INDEX ->
          registers.set(a, Indexing.get(vm, registers.get(b), registers.get(frame.base + c)));
      case Op.SET_INDEX ->
          Indexing.set(vm, registers.get(b), registers.get(frame.base + c), registers.get(a));
      case Op.NEGATE -> arithmetic(co, Operator.NEGATE, a, b, b);
      case Op.LENGTH -> registers.setNumber(a, Operators.length(vm, registers.get(b)));
      case Op.LOOP, Op.FOR_LOOP, Op.ITERATE -> throw vm.meter.exhausted();
      case Op.IF_EQUAL -> {
        boolean equal = Operators.equal(vm, registers.objects[a], registers.objects[b]);
        pc = Interpreter.branch(equal, instruction, pc);
      }
      case Op.IF_LESS, Op.IF_LESS_EQUAL -> {
        boolean less = Operators.less(vm, registers.get(a), registers.get(b), op != Op.IF_LESS);
        pc = Interpreter.branch(less, instruction, pc);
      }
      case Op.IF_LESS_NUMBER, Op.IF_LESS_EQUAL_NUMBER -> {
        Double number = Double.longBitsToDouble(prototype.code[pc]);
        boolean less = Operators.less(vm, registers.get(a), number, op != Op.IF_LESS_NUMBER);
        pc = Interpreter.branch(less, instruction, pc + 1);
      }
      case Op.IF_GREATER_NUMBER, Op.IF_GREATER_EQUAL_NUMBER -> {
        Double number = Double.longBitsToDouble(prototype.code[pc]);
        boolean less = Operators.less(vm, number, registers.get(a), op != Op.IF_GREATER_NUMBER);
        pc = Interpreter.branch(less, instruction, pc + 1);
      }
      case Op.FOR_PREPARE -> pc = Loops.prepareNumeric(co, a) ? pc : c;
      case Op.ITERATE_PREPARE -> {
        Loops.prepareGeneric(co, a);
        pc = c;
      }
      case Op.ITERATE_AGAIN -> {
        if (!Double.isNaN(registers.numbers[a + 3]) || registers.objects[a + 3] != null) {
          registers.copy(a + 3, a + 2);
          pc = c;
        }
      }
      case Op.NEW_CELL -> {
        Cell cell = new Cell((String) prototype.constants[c]);
        cell.set(registers.get(a));
        registers.set(a, cell);
      }
      case Op.CLOSURE -> close(co, frame, closure, (Prototype) prototype.constants[c], a);
      case Op.NEW_TABLE -> registers.set(a, new Table(vm, c, (int) prototype.code[pc++]));
      case Op.NEW_RECORD -> registers.set(a, closure.program.records[c].create(vm, registers, b));
      case Op.SET_LIST -> setList(co, a, b, c == Op.ALL ? co.top - b : c, prototype.code[pc++]);
      case Op.CONCAT -> registers.set(a, Concatenation.join(vm, registers, b, b + c));
      case Op.INTERPOLATE -> registers.set(a, Concatenation.interpolate(vm, registers, b, b + c));
      case Op.VARARGS -> varargs(co, frame.varargs, a, c);
      case Op.FREEZE -> table(registers, a).freeze();
      default -> {
        if (op < Op.ADD_NUMBER) {
          arithmetic(co, ARITHMETIC[op - Op.ADD], a, b, frame.base + c);
        } else {
          double number = Double.longBitsToDouble(prototype.code[pc++]);
          arithmeticWithNumber(co, ARITHMETIC[op - Op.ADD_NUMBER], a, b, number);
        }
      }
    }
    return pc;
  }

  private static Table table(Registers registers, int register) {
    return (Table) Objects.requireNonNull(registers.objects[register]);
  }

  private static void arithmetic(Coroutine co, Operator operator, int a, int b, int c) {
    Registers registers = co.registers;
    if (Double.isNaN(registers.numbers[c])) {
      registers.set(a, Operators.arithmetic(co.vm, operator, registers.get(b), registers.get(c)));
    } else {
      arithmeticWithNumber(co, operator, a, b, registers.numbers[c]);
    }
  }

  private static void arithmeticWithNumber(
      Coroutine co, Operator operator, int a, int b, double right) {
    Registers registers = co.registers;
    if (Double.isNaN(registers.numbers[b])) {
      registers.set(a, Operators.arithmetic(co.vm, operator, registers.objects[b], right));
    } else {
      registers.setNumber(a, Operators.apply(operator, registers.numbers[b], right));
    }
  }

  private static void close(Coroutine co, Frame frame, Closure outer, Prototype inner, int a) {
    int[] captures = inner.captures;
    co.vm.meter.allocate(Sizes.CLOSURE + Sizes.CELL * captures.length);
    @Nullable Object[] upvalues = captures.length == 0 ? Values.NONE : new Object[captures.length];
    // Stored first, because a local function captures itself.
    co.registers.set(a, new Closure(outer.program, inner, upvalues, outer.environment));
    for (int i = 0; i < captures.length; i++) {
      int capture = captures[i];
      upvalues[i] =
          capture >= 0 ? co.registers.get(frame.base + capture) : outer.upvalues[~capture];
    }
  }

  private static void setList(Coroutine co, int a, int first, int count, long index) {
    Table table = table(co.registers, a);
    table.reserve((int) index + count - 1);
    for (int i = 0; i < count; i++) {
      table.array[(int) index - 1 + i] = co.registers.get(first + i);
    }
  }

  private static void varargs(Coroutine co, @Nullable Object[] values, int a, int wanted) {
    if (wanted == Op.ALL) {
      co.put(a, values);
      return;
    }
    for (int i = 0; i < wanted; i++) {
      co.registers.set(a + i, i < values.length ? values[i] : null);
    }
  }
}
