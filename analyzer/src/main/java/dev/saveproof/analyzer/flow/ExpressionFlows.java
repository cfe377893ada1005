package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.Objects;

/** Sets up how one expression gets its value from its parts. */
final class ExpressionFlows implements Expr.Visitor<Boolean> {
  // A visit answers whether the expression has any flow.
  private final UnitGraph unit;
  private final Graph graph;
  private final Solver solver;

  ExpressionFlows(UnitGraph unit) {
    this.unit = unit;
    graph = unit.graph;
    solver = unit.solver;
  }

  private Slot own(Expr expr) {
    return Objects.requireNonNull(unit.slot(expr));
  }

  private boolean is(Expr expr, Thing thing) {
    solver.add(own(expr), thing);
    return true;
  }

  private boolean isEither(Expr expr, Expr first, Expr second) {
    solver.connect(unit.slot(first), own(expr));
    solver.connect(unit.slot(second), own(expr));
    return true;
  }

  private boolean member(Expr member, Expr object) {
    if (unit.outline.parent(member) instanceof Stat statement && isTarget(member, statement)) {
      unit.activate(statement);
      return true;
    }
    Slot result = own(member);
    String name = unit.outline.memberName(member);
    solver.derive(
        result,
        unit.slot(object),
        owner -> {
          if (name == null
              && !(owner instanceof TableThing)
              && member instanceof Expr.Index index) {
            loadByComputedName(owner, index, result);
          } else {
            graph.members.load(owner, name, result);
          }
        });
    return true;
  }

  private void loadByComputedName(Thing owner, Expr.Index index, Slot result) {
    if (owner instanceof Thing.Store) {
      solver.want(result); // It is some request, which must be found.
    }
    graph.members.assumeAnyModule(owner, unit.slot(index.key()), result);
    solver.derive(
        result,
        unit.slot(index.key()),
        key -> {
          if (key instanceof Thing.Text name) {
            graph.members.load(owner, name.value(), result);
          }
        });
  }

  private static boolean isTarget(Expr member, Stat statement) {
    if (statement instanceof Stat.Assign assign) {
      return member.start() < assign.values().get(0).start();
    }
    return statement instanceof Stat.GlobalFunction
        || (statement instanceof Stat.CompoundAssign assign && assign.target().id() == member.id());
  }

  @Override
  public Boolean visitStr(Expr.Str node) {
    return is(node, graph.things.text(node.value()));
  }

  @Override
  public Boolean visitFunction(Expr.Function node) {
    return is(node, unit.function(node));
  }

  @Override
  public Boolean visitField(Expr.Field node) {
    return member(node, node.object());
  }

  @Override
  public Boolean visitIndex(Expr.Index node) {
    return member(node, node.object());
  }

  @Override
  public Boolean visitCall(Expr.Call node) {
    if (unit.outline.declaresClass(node)) {
      TableThing made = new TableThing(solver, new Site(unit.unit, node));
      solver.add(made.cell("__index"), made);
      return is(node, made);
    }
    graph.calls.activate(unit.call(node));
    return true;
  }

  @Override
  public Boolean visitMethodCall(Expr.MethodCall node) {
    graph.calls.activate(unit.call(node));
    return true;
  }

  @Override
  public Boolean visitTable(Expr.Table node) {
    TableThing table = new TableThing(solver, new Site(unit.unit, node));
    for (Expr.Item item : node.items()) {
      String name = item.key() == null ? null : unit.outline.constantText(item.key());
      FieldWrite write =
          new FieldWrite(
              new Site(unit.unit, item.value()), name == null ? item.key() : null, item.value());
      graph.members.put(table, name, write, unit.slot(item.value()));
    }
    return is(node, table);
  }

  @Override
  public Boolean visitBinary(Expr.Binary node) {
    if (node.operator() == BinaryOperator.AND) {
      return isEither(node, node.right(), node.right());
    }
    return node.operator() == BinaryOperator.OR && isEither(node, node.left(), node.right());
  }

  @Override
  public Boolean visitIfElse(Expr.IfElse node) {
    return isEither(node, node.whenTrue(), node.whenFalse());
  }

  @Override
  public Boolean visitNil(Expr.Nil node) {
    return false;
  }

  @Override
  public Boolean visitBool(Expr.Bool node) {
    return false;
  }

  @Override
  public Boolean visitNum(Expr.Num node) {
    return false;
  }

  @Override
  public Boolean visitInt64(Expr.Int64 node) {
    return false;
  }

  @Override
  public Boolean visitInterpolation(Expr.Interpolation node) {
    return false;
  }

  @Override
  public Boolean visitVarargs(Expr.Varargs node) {
    return false;
  }

  @Override
  public Boolean visitLocalRef(Expr.LocalRef node) {
    return false;
  }

  @Override
  public Boolean visitGlobal(Expr.Global node) {
    return false;
  }

  @Override
  public Boolean visitUnary(Expr.Unary node) {
    return false;
  }

  @Override
  public Boolean visitGroup(Expr.Group node) {
    return false;
  }
}
