package dev.saveproof.runtime.vm.compiler;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One function under construction: its code, constants, registers and upvalues. */
final class Assembler {
  /** A place in the code, which jumps may name before it is bound. */
  static final class Label {
    private int position = -1;

    /** The latest jump that waits for it, whose operand c names the one before; or -1. */
    private int lastJump = -1;
  }

  private static final int WORDS_PER_STEP = 16;

  final Compiler file;
  final Survey survey;

  /** The first free register. Those from {@link #localsEnd} up to here are temporaries. */
  int top;

  int localsEnd;

  private final @Nullable Assembler enclosing;
  private final Set<Local> locals = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Local> upvalues = new ArrayList<>();
  private final IdentityHashMap<Local, Integer> upvalueIndices = new IdentityHashMap<>();
  private final Map<Object, Integer> constants = new LinkedHashMap<>();
  private long[] code = new long[16];
  private int[] lines = new int[16];
  private int size;
  private int line;
  private int registerCount;

  Assembler(Compiler file, @Nullable Assembler enclosing) {
    this.file = file;
    this.survey = file.survey;
    this.enclosing = enclosing;
  }

  /** Attributes the code that follows to the line of a source offset. */
  void at(int offset) {
    line = file.lineOf(offset);
  }

  CompileError error(String message) {
    return new CompileError(line, message);
  }

  void emit(int op, int a, int b, int c) {
    word(Instruction.of(op, a, b, c));
  }

  void emitNamed(int op, int a, int b, String name) {
    emit(op, a, b, constant(name));
    word(StringHash.of(name));
  }

  void move(int target, int source) {
    if (target != source) {
      emit(Op.MOVE, target, source, 0);
    }
  }

  void number(double number) {
    word(Double.doubleToRawLongBits(number));
  }

  void word(long word) {
    if (size == code.length) {
      code = Arrays.copyOf(code, 2 * size);
      lines = Arrays.copyOf(lines, 2 * size);
    }
    code[size] = word;
    lines[size++] = line;
  }

  void jump(Label label) {
    jump(Op.JUMP, 0, 0, label);
  }

  void jump(int op, int a, int b, Label label) {
    if (label.position >= 0) {
      emit(op, a, b, label.position);
    } else {
      emit(op, a, b, label.lastJump);
      label.lastJump = size - 1;
    }
  }

  Label bind(Label label) {
    label.position = size;
    for (int jump = label.lastJump; jump >= 0; ) {
      int earlier = Instruction.c(code[jump]);
      code[jump] = (code[jump] & 0xffffffffL) | (long) size << 32;
      jump = earlier;
    }
    return label;
  }

  /** What one turn costs of a loop from a label to here. */
  int stepsSince(Label label) {
    return Math.min(1 + (size - label.position) / WORDS_PER_STEP, Instruction.MAX_OPERAND);
  }

  int constant(Object value) {
    return constants.computeIfAbsent(
        value instanceof String text ? text.intern() : value, unused -> constants.size());
  }

  /** Takes the next registers and returns the first. */
  int allocate(int count) {
    top += count;
    if (top >= Instruction.MAX_OPERAND) {
      throw error("Out of registers: exceeded limit " + Instruction.MAX_OPERAND);
    }
    registerCount = Math.max(registerCount, top);
    return top - count;
  }

  /** Makes a register that holds its first value the home of a local. */
  void declare(Local local, int register) {
    locals.add(local);
    file.registers[local.id()] = register;
    localsEnd = Math.max(localsEnd, register + 1);
    if (survey.needsCell(local)) {
      emit(Op.NEW_CELL, register, 0, constant(local.name()));
    }
  }

  /** The register of one of this function's own locals, or -1. */
  int registerOf(Local local) {
    return locals.contains(local) ? file.registers[local.id()] : -1;
  }

  int upvalueOf(Local local) {
    Integer known = upvalueIndices.putIfAbsent(local, upvalues.size());
    if (known != null) {
      return known;
    }
    if (upvalues.size() == Instruction.MAX_OPERAND) {
      throw error("Out of upvalue registers: exceeded limit " + Instruction.MAX_OPERAND);
    }
    upvalues.add(local);
    return upvalues.size() - 1;
  }

  Prototype finish(Expr.Function source) {
    int[] captures = new int[upvalues.size()];
    for (int i = 0; i < captures.length; i++) {
      if (enclosing == null) {
        throw error("'" + upvalues.get(i).name() + "' is used before its declaration");
      }
      int register = enclosing.registerOf(upvalues.get(i));
      captures[i] = register >= 0 ? register : ~enclosing.upvalueOf(upvalues.get(i));
    }
    return new Prototype(
        source,
        file.lineOf(source.start()),
        registerCount,
        Arrays.copyOf(code, size),
        Arrays.copyOf(lines, size),
        constants.keySet().toArray(),
        captures,
        upvalues);
  }
}
