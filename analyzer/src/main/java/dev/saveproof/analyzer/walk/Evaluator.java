package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import dev.saveproof.grammar.tree.UnaryOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;

/** Evaluates expressions. */
final class Evaluator implements Expr.Visitor<Value> {
  private final Walker walker;

  Evaluator(Walker walker) {
    this.walker = walker;
  }

  Value value(Expr expr) {
    walker.steps++;
    walker.spend(1);
    if (!walker.isAlive) {
      return Value.NONE;
    }
    Value value = expr.accept(this);
    return walker.isAlive && !Syntax.isCall(expr) ? walker.plan.onValue(expr, value) : value;
  }

  /** The value of what decides a branch or a loop. */
  Value condition(Expr expr) {
    Value value = value(expr);
    return walker.isAlive ? walker.plan.onTest(expr, value) : value;
  }

  Value operate(Node node, BinaryOperator operator, Value left, Value right) {
    Value result = Operators.apply(operator, left, right);
    return walker.isAlive ? walker.plan.onOperation(node, operator, left, right, result) : result;
  }

  Values values(Expr expr) {
    if (Syntax.isCall(expr) && walker.isAlive) {
      return walker.invoker.call(expr);
    }
    return expr instanceof Expr.Varargs ? walker.frame.varargs() : Values.of(value(expr));
  }

  /** The values of a list of expressions, the last of which may give several. */
  Values values(List<Expr> exprs) {
    return values(exprs, this::value);
  }

  Values values(List<Expr> exprs, Function<Expr, Value> evaluate) {
    boolean hasTail = !exprs.isEmpty() && Syntax.hasManyValues(exprs.get(exprs.size() - 1));
    Value[] head = new Value[exprs.size() - (hasTail ? 1 : 0)];
    for (int i = 0; i < head.length; i++) {
      head[i] = evaluate.apply(exprs.get(i));
    }
    return hasTail ? Values.of(head).then(values(exprs.get(head.length))) : Values.of(head);
  }

  @Override
  public Value visitNil(Expr.Nil node) {
    return Value.NIL;
  }

  @Override
  public Value visitBool(Expr.Bool node) {
    return Value.of(node.value());
  }

  @Override
  public Value visitNum(Expr.Num node) {
    return Value.of(node.value());
  }

  @Override
  public Value visitInt64(Expr.Int64 node) {
    return Value.SOME;
  }

  @Override
  public Value visitStr(Expr.Str node) {
    return Value.ofSource(node.value());
  }

  @Override
  public Value visitInterpolation(Expr.Interpolation node) {
    List<Value> parts = new ArrayList<>(List.of(Value.of(node.texts().get(0))));
    for (int i = 0; i < node.values().size(); i++) {
      parts.add(value(node.values().get(i)));
      parts.add(Value.of(node.texts().get(i + 1)));
    }
    return Operators.concat(parts);
  }

  @Override
  public Value visitVarargs(Expr.Varargs node) {
    return walker.frame.varargs().first();
  }

  @Override
  public Value visitLocalRef(Expr.LocalRef node) {
    return variable(node);
  }

  @Override
  public Value visitGlobal(Expr.Global node) {
    return variable(node);
  }

  private Value variable(Expr name) {
    return walker.variables.read(
        Objects.requireNonNull(walker.frame.unit().outline().variable(name)));
  }

  @Override
  public Value visitField(Expr.Field node) {
    Value base = value(node.object());
    Value member = walker.heap.read(base, Value.ofSource(node.name()));
    if (base.isVague() && Trigger.ofMember(node.name()) != Trigger.EVENT) {
      return Value.of(walker.world.game.placeholder(node.name())); // The signal, whoever has it.
    }
    return member.hasMark(Marks.DEFAULTED) && isSchemaVersion(node.name())
        ? member.unmarked(Marks.DEFAULTED)
        : member;
  }

  @Override
  public Value visitIndex(Expr.Index node) {
    return walker.heap.read(value(node.object()), value(node.key()));
  }

  @Override
  public Value visitCall(Expr.Call node) {
    return walker.invoker.call(node).first();
  }

  @Override
  public Value visitMethodCall(Expr.MethodCall node) {
    return walker.invoker.call(node).first();
  }

  @Override
  public Value visitFunction(Expr.Function node) {
    return Value.of(
        new Atom.Closure(
            walker.world.flow.function(walker.frame.unit(), node),
            walker.frame,
            Atom.Closure.Wrapping.NONE));
  }

  @Override
  public Value visitTable(Expr.Table node) {
    Site site = walker.site(node);
    World world = walker.world;
    boolean isInSharedFrame = world.standsForAllCalls(walker.frame) && !walker.context.isInLoop();
    if (isInSharedFrame && !walker.isRelevant(node)) {
      return Value.of(world.sharedTables(site).get(0)); // Its entries are worked out when read.
    }
    boolean isShared = walker.frame.runsOnce() && !walker.context.isInLoop();
    Obj table =
        walker.memory.adopt(
            isShared ? world.newSharedTable(site) : Obj.madeAt(Obj.Kind.TABLE, site, ""));
    if (node.items().size() > Statics.MAX_ENTRIES && walker.skims() && !walker.isRelevant(node)) {
      return Value.of(table);
    }
    double position = 1;
    for (Expr.Item item : node.items()) {
      Expr key = item.key();
      if (key != null) {
        fill(table, Heap.cellKey(value(key)), value(item.value()));
      } else if (item.value().id() == node.items().get(node.items().size() - 1).value().id()) {
        Values tail = values(item.value());
        for (int i = 0; i < tail.size(); i++) {
          fill(table, position++, tail.get(i));
        }
      } else {
        fill(table, position++, value(item.value()));
      }
    }
    return Value.of(table);
  }

  private void fill(Obj table, Object key, Value value) {
    if (walker.isAlive) {
      walker.memory.set(
          table, key, key == Obj.REST ? value.or(walker.memory.get(table, key)) : value);
    }
  }

  @Override
  public Value visitUnary(Expr.Unary node) {
    Value operand = value(node.operand());
    return switch (node.operator()) {
      case NOT -> Operators.not(operand);
      case NEGATE -> Operators.apply(BinaryOperator.SUBTRACT, Value.of(0), operand);
      case LENGTH ->
          (walker.heap.staysEmpty(operand) ? Value.of(0) : Value.SOME).marked(operand.marks());
    };
  }

  @Override
  public Value visitBinary(Expr.Binary node) {
    boolean isLogical =
        node.operator() == BinaryOperator.AND || node.operator() == BinaryOperator.OR;
    Value left = isLogical ? condition(node.left()) : value(node.left());
    if (node.operator() == BinaryOperator.AND) {
      return walker
          .branch(
              left,
              () -> Values.of(value(node.right()).marked(left.marks() & ~Marks.DEFAULTED)),
              () -> Values.of(left.falsy()))
          .first();
    }
    if (node.operator() == BinaryOperator.OR) {
      Value either =
          walker
              .branch(left, () -> Values.of(left.truthy()), () -> Values.of(value(node.right())))
              .first();
      // In `stored.x or default`, the default only fills a gap; in `missing or 0`, it stands in.
      return left.hasMark(Marks.STORED)
          ? either.unmarked(Marks.DEFAULTED)
          : either.marked(left.marks() & Marks.DEFAULTED);
    }
    Value right = value(node.right());
    boolean isPositive =
        node.operator().isComparison() && right.number() == 0 && isLengthOfFilled(node.left());
    Value result =
        operate(node, node.operator(), isPositive ? Value.of(1).marked(left.marks()) : left, right);
    if (result.has(Atom.Basic.TRUE)
        && result.has(Atom.Basic.FALSE)
        && (node.operator().isOrdering() || result.hasMark(Marks.LOOPS))) {
      double bound = Double.isNaN(left.number()) ? right.number() : left.number();
      walker.emit(new Effect.Comparison(walker.context, walker.site(node), result.marks(), bound));
      boolean isDue =
          result.hasMark(Marks.LOOPS)
              && (node.operator().isOrdering() || result.hasMark(Marks.TURN));
      return isDue ? result.marked(Marks.DUE) : result;
    }
    return result;
  }

  private boolean isLengthOfFilled(Expr expr) {
    return walker.failures > 0
        && expr instanceof Expr.Unary length
        && length.operator() == UnaryOperator.LENGTH
        && length.operand() instanceof Expr.LocalRef list
        && walker.heap.isFilled(variable(list));
  }

  @Override
  public Value visitIfElse(Expr.IfElse node) {
    return walker
        .branch(
            condition(node.condition()),
            () -> Values.of(value(node.whenTrue())),
            () -> Values.of(value(node.whenFalse())))
        .first();
  }

  @Override
  public Value visitGroup(Expr.Group node) {
    return value(node.inner());
  }

  /** A version that nothing counts up is the same in the defaults as in a real save. */
  private boolean isSchemaVersion(String field) {
    if (!field.toLowerCase(Locale.ROOT).contains("version")) {
      return false;
    }
    for (Site use : walker.world.flow.program().uses(field)) {
      Outline outline = use.unit().outline();
      Node user = outline.parent(use.node());
      while (user instanceof Expr.Group
          || (user instanceof Expr.Binary either && either.operator() == BinaryOperator.OR)) {
        user = outline.parent(user);
      }
      if (user instanceof Stat.CompoundAssign
          || (user instanceof Expr.Binary sum
              && sum.operator() == BinaryOperator.ADD
              && !(outline.parent(sum) instanceof Stat.NumericFor))) {
        return false;
      }
    }
    return true;
  }
}
