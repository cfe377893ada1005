package dev.saveproof.runtime.vm.compiler;

import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Generates code for the statements of one function. */
final class Statements implements Stat.Visitor<Void> {
  private final Assembler out;
  private final Expressions expressions;
  private final Conditions conditions;
  private final List<Local> exports = new ArrayList<>();

  // Where `break` and `continue` go. The parser allows neither outside a loop.
  private Assembler.Label loopEnd = new Assembler.Label();
  private Assembler.Label loopNext = new Assembler.Label();

  private Statements(Assembler out) {
    this.out = out;
    this.expressions = new Expressions(out);
    this.conditions = expressions.conditions();
  }

  static Prototype compile(Compiler file, @Nullable Assembler enclosing, Expr.Function function) {
    Assembler out = new Assembler(file, enclosing);
    out.at(function.start());
    for (Local parameter : function.parameters()) {
      out.declare(parameter, out.allocate(1));
    }
    Statements statements = new Statements(out);
    if (!file.emptied.contains(enclosing == null ? 0 : file.lineOf(function.start()))) {
      statements.run(function.body());
    }
    out.at(Math.max(0, function.end() - 1));
    statements.finalReturn();
    return out.finish(function);
  }

  private void finalReturn() {
    if (exports.isEmpty()) {
      out.emit(Op.RETURN, 0, 0, 0);
      return;
    }
    int table = out.allocate(2);
    out.emit(Op.NEW_TABLE, table, 0, 0);
    out.word(exports.size());
    for (Local local : exports) {
      expressions.into(new Expr.LocalRef(0, local.start(), local.end(), local), table + 1);
      out.emitNamed(Op.SET_FIELD, table + 1, table, local.name());
    }
    out.emit(Op.FREEZE, table, 0, 0);
    out.emit(Op.RETURN, table, 0, 1);
  }

  /** Runs statements, and leaves their locals in scope. */
  private void run(Block block) {
    for (Stat statement : block.statements()) {
      out.at(statement.start());
      statement.accept(this);
      out.top = out.localsEnd;
    }
  }

  private void scoped(Block block) {
    int outer = out.localsEnd;
    run(block);
    endScope(outer);
  }

  private void endScope(int outer) {
    out.localsEnd = outer;
    out.top = outer;
  }

  /** Runs a loop's body, which `break` leaves for {@code end} and `continue` for what follows. */
  private void loopBody(Block body, Assembler.Label end) {
    Assembler.Label outerEnd = loopEnd;
    Assembler.Label outerNext = loopNext;
    loopEnd = end;
    loopNext = new Assembler.Label();
    run(body);
    out.bind(loopNext);
    loopEnd = outerEnd;
    loopNext = outerNext;
  }

  @Override
  public Void visitDeclare(Stat.Declare node) {
    int register = expressions.pushExactly(node.values(), node.locals().size());
    for (Local local : node.locals()) {
      out.declare(local, register++);
    }
    if (node.isExported()) {
      exports.addAll(node.locals());
    }
    return null;
  }

  @Override
  public Void visitLocalFunction(Stat.LocalFunction node) {
    Local local = node.local();
    int register = out.allocate(1);
    out.declare(local, register);
    assign(new Expr.LocalRef(0, local.start(), local.end(), local), node.function());
    if (node.isExported()) {
      exports.add(local);
    }
    return null;
  }

  @Override
  public Void visitGlobalFunction(Stat.GlobalFunction node) {
    assign(node.target(), node.function());
    return null;
  }

  private void assign(Expr target, Expr value) {
    Place place = Place.of(out, expressions, target);
    if (place.register() >= 0) {
      expressions.into(value, place.register());
    } else {
      place.store(expressions.operand(value));
    }
  }

  @Override
  public Void visitAssign(Stat.Assign node) {
    if (node.targets().size() == 1 && node.values().size() == 1) {
      assign(node.targets().get(0), node.values().get(0));
      return null;
    }
    List<Place> places = new ArrayList<>();
    for (Expr target : node.targets()) {
      places.add(Place.of(out, expressions, target));
    }
    int first = expressions.pushExactly(node.values(), places.size());
    // Locals go last, as one of them may be another target's table or key.
    for (boolean locals : new boolean[] {false, true}) {
      for (int i = 0; i < places.size(); i++) {
        if (places.get(i).isOwnLocal() == locals) {
          if (!locals && i < node.values().size()) {
            // Luau stores a local from its own register, as the later values have left it.
            expressions.settle(node.values().get(i), first + i);
          }
          places.get(i).store(first + i);
        }
      }
    }
    return null;
  }

  @Override
  public Void visitCompoundAssign(Stat.CompoundAssign node) {
    Place place = Place.of(out, expressions, node.target());
    boolean joins = node.operator() == BinaryOperator.CONCAT;
    int value;
    if (place.isLocal() && !joins) {
      value = expressions.prepare(node.target());
    } else {
      value = out.allocate(1);
      place.load(value);
    }
    if (joins) {
      expressions.concatenate(value, node.value());
    } else {
      expressions.arithmetic(node.operator(), value, node.target(), value, node.value());
    }
    place.store(value);
    return null;
  }

  @Override
  public Void visitCallStatement(Stat.CallStatement node) {
    expressions.pushMultiple(Expr.ungrouped(node.call()), 0);
    return null;
  }

  @Override
  public Void visitDo(Stat.Do node) {
    scoped(node.body());
    return null;
  }

  @Override
  public Void visitIf(Stat.If node) {
    Assembler.Label end = new Assembler.Label();
    int remaining = node.clauses().size();
    for (Stat.Clause clause : node.clauses()) {
      Assembler.Label next = new Assembler.Label();
      out.at(clause.condition().start());
      conditions.jumpIf(clause.condition(), false, next);
      scoped(clause.body());
      if (--remaining > 0 || node.otherwise() != null) {
        out.jump(end);
      }
      out.bind(next);
    }
    if (node.otherwise() != null) {
      scoped(node.otherwise());
    }
    out.bind(end);
    return null;
  }

  @Override
  public Void visitWhile(Stat.While node) {
    int outer = out.localsEnd;
    Assembler.Label start = out.bind(new Assembler.Label());
    Assembler.Label end = new Assembler.Label();
    conditions.jumpIf(node.condition(), false, end);
    loopBody(node.body(), end);
    out.at(node.start());
    out.jump(Op.LOOP, 0, out.stepsSince(start), start);
    out.bind(end);
    endScope(outer);
    return null;
  }

  @Override
  public Void visitRepeat(Stat.Repeat node) {
    int outer = out.localsEnd;
    Assembler.Label start = out.bind(new Assembler.Label());
    Assembler.Label end = new Assembler.Label();
    loopBody(node.body(), end);
    out.at(node.condition().start());
    conditions.jumpIf(node.condition(), true, end);
    out.at(node.start());
    out.jump(Op.LOOP, 0, out.stepsSince(start), start);
    out.bind(end);
    endScope(outer);
    return null;
  }

  @Override
  public Void visitNumericFor(Stat.NumericFor node) {
    int outer = out.localsEnd;
    int limit = out.allocate(3);
    int index = limit + 2;
    expressions.into(node.from(), index);
    expressions.into(node.to(), limit);
    if (node.step() != null) {
      expressions.into(node.step(), limit + 1);
    } else {
      out.emit(Op.LOAD_NUMBER, limit + 1, 0, 0);
      out.number(1);
    }
    Assembler.Label end = new Assembler.Label();
    out.jump(Op.FOR_PREPARE, limit, 0, end);
    Assembler.Label start = out.bind(new Assembler.Label());
    int variable = out.survey.isAssigned(node.variable()) ? out.allocate(1) : index;
    out.move(variable, index);
    out.declare(node.variable(), variable);
    loopBody(node.body(), end);
    out.at(node.start());
    out.jump(Op.FOR_LOOP, limit, out.stepsSince(start), start);
    out.bind(end);
    endScope(outer);
    return null;
  }

  @Override
  public Void visitGenericFor(Stat.GenericFor node) {
    int outer = out.localsEnd;
    int generator = expressions.pushExactly(node.values(), 3);
    int count = node.variables().size();
    int first = out.allocate(Math.max(count, 3));
    out.top = first + count;
    Assembler.Label advance = new Assembler.Label();
    Assembler.Label end = new Assembler.Label();
    out.jump(Op.ITERATE_PREPARE, generator, 0, advance);
    Assembler.Label start = out.bind(new Assembler.Label());
    for (int i = 0; i < count; i++) {
      out.declare(node.variables().get(i), first + i);
    }
    loopBody(node.body(), end);
    out.at(node.start());
    out.bind(advance);
    out.jump(Op.ITERATE, generator, count, start);
    out.word(out.stepsSince(start));
    out.emit(Op.CALL, first, 3, count);
    out.jump(Op.ITERATE_AGAIN, generator, 0, start);
    out.bind(end);
    endScope(outer);
    return null;
  }

  @Override
  public Void visitReturn(Stat.Return node) {
    List<Expr> values = node.values();
    if (values.size() == 1 && !Expressions.isMultiple(values.get(0))) {
      out.emit(Op.RETURN, expressions.operand(values.get(0)), 0, 1);
    } else {
      int first = out.top;
      out.emit(Op.RETURN, first, 0, expressions.pushAll(values));
    }
    return null;
  }

  @Override
  public Void visitBreak(Stat.Break node) {
    out.jump(loopEnd);
    return null;
  }

  @Override
  public Void visitContinue(Stat.Continue node) {
    out.jump(loopNext);
    return null;
  }

  @Override
  public Void visitTypeDeclaration(Stat.TypeDeclaration node) {
    return null;
  }

  @Override
  public Void visitClassDeclaration(Stat.ClassDeclaration node) {
    throw out.error("saveproof cannot run class declarations");
  }
}
