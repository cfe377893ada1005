package dev.saveproof.runtime.vm.compiler;

import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.UnaryOperator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Generates code for expressions. Each visit leaves one value in {@link #target}. */
final class Expressions implements Expr.Visitor<Void> {
  private final Assembler out;
  private final Conditions conditions;

  /** Where the node being visited goes. Read it before visiting any other node. */
  private int target;

  Expressions(Assembler out) {
    this.out = out;
    this.conditions = new Conditions(out, this);
  }

  Conditions conditions() {
    return conditions;
  }

  /** Evaluates into a register. A local's register is written only by the last instruction. */
  void into(Expr expression, int register) {
    int top = out.top;
    out.at(expression.start());
    target = register;
    out.survey.resolve(expression).accept(this);
    out.top = top;
  }

  /** Evaluates into a new register. */
  int push(Expr expression) {
    int register = out.allocate(1);
    into(expression, register);
    return register;
  }

  /** A register with the value: a local's own, or a new one. */
  int operand(Expr expression) {
    return settle(expression, prepare(expression));
  }

  /**
   * The first half of {@link #operand}. Luau reads a local operand only when its operator runs,
   * after any call in the other operand, so a local in a cell is not read until {@link #settle}.
   */
  int prepare(Expr expression) {
    Local local = ownLocal(expression);
    if (local == null) {
      return push(expression);
    }
    return out.survey.needsCell(local) ? out.allocate(1) : out.registerOf(local);
  }

  int settle(Expr expression, int prepared) {
    Local local = ownLocal(expression);
    if (local != null && out.survey.needsCell(local)) {
      out.emit(Op.GET_CELL, prepared, out.registerOf(local), 0);
    }
    return prepared;
  }

  private @Nullable Local ownLocal(Expr expression) {
    return Expr.ungrouped(expression) instanceof Expr.LocalRef reference
            && out.registerOf(reference.local()) >= 0
        ? reference.local()
        : null;
  }

  static boolean isMultiple(Expr expression) {
    return expression instanceof Expr.Call
        || expression instanceof Expr.MethodCall
        || expression instanceof Expr.Varargs;
  }

  /** Evaluates a list into new registers. Returns its length, or {@link Op#ALL} if open-ended. */
  int pushAll(List<Expr> expressions) {
    for (int i = 0; i < expressions.size(); i++) {
      if (i == expressions.size() - 1 && isMultiple(expressions.get(i))) {
        pushMultiple(expressions.get(i), Op.ALL);
        return Op.ALL;
      }
      push(expressions.get(i));
    }
    return expressions.size();
  }

  /** Evaluates a list into exactly {@code count} new registers, and returns the first. */
  int pushExactly(List<Expr> expressions, int count) {
    int first = out.top;
    for (int i = 0; i < expressions.size(); i++) {
      if (i == expressions.size() - 1 && isMultiple(expressions.get(i))) {
        pushMultiple(expressions.get(i), Math.max(0, count - i));
      } else {
        push(expressions.get(i));
      }
    }
    while (out.top < first + count) {
      out.emit(Op.LOAD_NIL, out.allocate(1), 0, 0);
    }
    out.top = first + count;
    return first;
  }

  /** Puts {@code wanted} values of a call or of {@code ...} in new registers. */
  void pushMultiple(Expr expression, int wanted) {
    int first = out.allocate(1);
    out.at(expression.start());
    if (expression instanceof Expr.Call call) {
      call(call, first, wanted);
    } else if (expression instanceof Expr.MethodCall call) {
      // As in Luau, the method is looked up after the arguments are evaluated.
      int object = first;
      if (ownLocal(call.object()) == null) {
        into(call.object(), first);
        out.allocate(1);
      } else {
        object = prepare(call.object());
        out.allocate(first + 2 - out.top);
      }
      int count = pushAll(call.arguments());
      out.at(call.nameStart());
      out.emitNamed(Op.METHOD, first, settle(call.object(), object), call.name());
      out.emit(Op.CALL, first, count == Op.ALL ? 0 : count + 2, wanted);
    } else {
      out.emit(Op.VARARGS, first, 0, wanted);
    }
    out.top = first;
    out.allocate(Math.max(0, wanted));
  }

  private void call(Expr.Call call, int first, int wanted) {
    Intrinsic intrinsic = wanted <= 1 ? Intrinsic.namedBy(call.callee()) : null;
    Assembler.Label done = new Assembler.Label();
    if (intrinsic == null) {
      into(call.callee(), first);
    }
    int count = pushAll(call.arguments());
    if (intrinsic != null) {
      out.jump(Op.TRY_INTRINSIC, first, intrinsic.code(), done);
      into(call.callee(), first);
    }
    out.at(call.callee().end() - 1);
    out.emit(Op.CALL, first, count + 1, wanted);
    out.bind(done);
  }

  private Void firstValue(Expr expression) {
    int result = target;
    reuseTarget();
    pushMultiple(expression, 1);
    out.move(result, out.top - 1);
    return null;
  }

  /** Frees the target for the node's first operand, if it is the newest temporary. */
  private void reuseTarget() {
    if (target >= out.localsEnd && target == out.top - 1) {
      out.top--;
    }
  }

  /** The target if it may be written early, otherwise a new register. */
  private int scratch() {
    return target >= out.localsEnd ? target : out.allocate(1);
  }

  /** Emits {@code result = left op right}, where the left side is {@link #prepare prepared}. */
  void arithmetic(BinaryOperator operator, int result, Expr left, int prepared, Expr right) {
    int op =
        switch (operator) {
          case ADD -> Op.ADD;
          case SUBTRACT -> Op.SUBTRACT;
          case MULTIPLY -> Op.MULTIPLY;
          case DIVIDE -> Op.DIVIDE;
          case FLOOR_DIVIDE -> Op.FLOOR_DIVIDE;
          case MODULO -> Op.MODULO;
          case POWER -> Op.POWER;
          default -> throw new IllegalArgumentException(operator.name());
        };
    if (out.survey.resolve(right) instanceof Expr.Num number) {
      out.emit(op - Op.ADD + Op.ADD_NUMBER, result, settle(left, prepared), 0);
      out.number(number.value());
    } else {
      int second = operand(right);
      out.emit(op, result, settle(left, prepared), second);
    }
  }

  /** Joins the newest register with a chain of {@code ..} operands. */
  void concatenate(int result, Expr rest) {
    int first = out.top - 1;
    Expr tail = rest;
    while (tail instanceof Expr.Binary binary && binary.operator() == BinaryOperator.CONCAT) {
      push(binary.left());
      tail = binary.right();
    }
    push(tail);
    out.emit(Op.CONCAT, result, first, out.top - first);
  }

  private Void constant(Object value) {
    out.emit(Op.LOAD_CONSTANT, target, 0, out.constant(value));
    return null;
  }

  private Void truthOf(Expr condition) {
    int result = target;
    Assembler.Label no = new Assembler.Label();
    Assembler.Label end = new Assembler.Label();
    conditions.jumpIf(condition, false, no);
    out.emit(Op.LOAD_CONSTANT, result, 0, out.constant(true));
    out.jump(end);
    out.bind(no);
    out.emit(Op.LOAD_CONSTANT, result, 0, out.constant(false));
    out.bind(end);
    return null;
  }

  @Override
  public Void visitNil(Expr.Nil node) {
    out.emit(Op.LOAD_NIL, target, 0, 0);
    return null;
  }

  @Override
  public Void visitBool(Expr.Bool node) {
    return constant(node.value());
  }

  @Override
  public Void visitNum(Expr.Num node) {
    out.emit(Op.LOAD_NUMBER, target, 0, 0);
    out.number(node.value());
    return null;
  }

  @Override
  public Void visitInt64(Expr.Int64 node) {
    throw out.error("saveproof cannot run 64-bit integer literals");
  }

  @Override
  public Void visitStr(Expr.Str node) {
    return constant(node.value());
  }

  @Override
  public Void visitInterpolation(Expr.Interpolation node) {
    int result = target;
    int first = out.top;
    for (int i = 0; i < node.texts().size(); i++) {
      if (!node.texts().get(i).isEmpty()) {
        out.emit(Op.LOAD_CONSTANT, out.allocate(1), 0, out.constant(node.texts().get(i)));
      }
      if (i < node.values().size()) {
        push(node.values().get(i));
      }
    }
    out.emit(Op.INTERPOLATE, result, first, out.top - first);
    return null;
  }

  @Override
  public Void visitVarargs(Expr.Varargs node) {
    out.emit(Op.VARARGS, target, 0, 1);
    return null;
  }

  @Override
  public Void visitLocalRef(Expr.LocalRef node) {
    int register = out.registerOf(node.local());
    boolean inCell = out.survey.needsCell(node.local());
    if (register < 0) {
      int op = inCell ? Op.GET_UPVALUE_CELL : Op.GET_UPVALUE;
      out.emit(op, target, out.upvalueOf(node.local()), 0);
    } else if (inCell) {
      out.emit(Op.GET_CELL, target, register, 0);
    } else {
      out.move(target, register);
    }
    return null;
  }

  @Override
  public Void visitGlobal(Expr.Global node) {
    out.emitNamed(Op.GET_GLOBAL, target, 0, node.name());
    return null;
  }

  @Override
  public Void visitField(Expr.Field node) {
    int result = target;
    int object = result;
    if (result >= out.localsEnd && ownLocal(node.object()) == null) {
      into(node.object(), result);
    } else {
      object = operand(node.object());
    }
    out.at(node.end() - 1);
    out.emitNamed(Op.GET_FIELD, result, object, node.name());
    return null;
  }

  @Override
  public Void visitIndex(Expr.Index node) {
    int result = target;
    Place.of(out, this, node).load(result);
    return null;
  }

  @Override
  public Void visitCall(Expr.Call node) {
    return firstValue(node);
  }

  @Override
  public Void visitMethodCall(Expr.MethodCall node) {
    return firstValue(node);
  }

  @Override
  public Void visitFunction(Expr.Function node) {
    out.emit(Op.CLOSURE, target, 0, out.constant(Statements.compile(out.file, out, node)));
    return null;
  }

  @Override
  public Void visitTable(Expr.Table node) {
    int result = target;
    int table = scratch();
    new TableConstructor(out, this, node, table).emit();
    out.move(result, table);
    return null;
  }

  @Override
  public Void visitUnary(Expr.Unary node) {
    if (node.operator() == UnaryOperator.NOT) {
      return truthOf(node);
    }
    int result = target;
    int op = node.operator() == UnaryOperator.NEGATE ? Op.NEGATE : Op.LENGTH;
    out.emit(op, result, operand(node.operand()), 0);
    return null;
  }

  @Override
  public Void visitBinary(Expr.Binary node) {
    int result = target;
    switch (node.operator()) {
      case AND, OR -> {
        int value = scratch();
        Assembler.Label end = new Assembler.Label();
        into(node.left(), value);
        int negation = node.operator() == BinaryOperator.AND ? Op.NEGATED : 0;
        out.jump(Op.IF_TRUTHY | negation, value, 0, end);
        into(node.right(), value);
        out.bind(end);
        out.move(result, value);
      }
      case CONCAT -> {
        reuseTarget();
        push(node.left());
        concatenate(result, node.right());
      }
      case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> truthOf(node);
      default ->
          arithmetic(node.operator(), result, node.left(), prepare(node.left()), node.right());
    }
    return null;
  }

  @Override
  public Void visitIfElse(Expr.IfElse node) {
    int result = target;
    Assembler.Label otherwise = new Assembler.Label();
    Assembler.Label end = new Assembler.Label();
    conditions.jumpIf(node.condition(), false, otherwise);
    into(node.whenTrue(), result);
    out.jump(end);
    out.bind(otherwise);
    into(node.whenFalse(), result);
    out.bind(end);
    return null;
  }

  @Override
  public Void visitGroup(Expr.Group node) {
    return node.inner().accept(this);
  }
}
