package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Executes statements. */
final class Executor implements Stat.Visitor<Values> {
  // Statements have no values; returning none lets them be the sides of Walker.branch.
  private final Walker walker;
  private final Loops loops;
  @Nullable Junction returns;

  Executor(Walker walker) {
    this.walker = walker;
    loops = new Loops(walker);
  }

  Values run(@Nullable Block block) {
    List<Stat> statements = block == null ? List.of() : block.statements();
    for (int i = 0;
        i < statements.size() && walker.isAlive && !walker.plan.isDone(walker.steps);
        i++) {
      Stat statement = statements.get(i);
      if (!(walker.skims() || isHurrying()) || isNeeded(statement)) {
        walker.steps++;
        statement.accept(this);
      } else if (statement instanceof Stat.Declare declare && walker.context.isInLoop()) {
        forget(declare);
      }
    }
    return Values.NONE;
  }

  private boolean isHurrying() {
    return walker.steps > Bounds.LONG_WALK && walker.transform == null && walker.plan.canHurry();
  }

  private boolean isNeeded(Stat statement) {
    Outline outline = walker.frame.unit().outline();
    if (walker.isRelevant(statement) || outline.steers(statement)) {
      return true;
    }
    if (walker.frame.function().isScript()) {
      return replacesVariable(outline, statement);
    }
    if (statement instanceof Stat.Declare declare) {
      for (Local local : declare.locals()) {
        if (!Variables.isConstant(walker.frame.unit(), outline.variable(local))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean replacesVariable(Outline outline, Stat statement) {
    List<Expr> targets =
        statement instanceof Stat.Assign assign
            ? assign.targets()
            : statement instanceof Stat.GlobalFunction function
                ? List.of(function.target())
                : List.of();
    for (Expr target : targets) {
      Variable variable = outline.variable(target);
      if (variable != null && Variables.isOnlyReplacedInOrder(outline, variable)) {
        return true;
      }
    }
    return false;
  }

  /** What was worked out for a skipped declaration does not hold for the loop's next turn. */
  private void forget(Stat.Declare declare) {
    for (Local local : declare.locals()) {
      walker.frame.unbind(walker.frame.unit().outline().variable(local));
    }
  }

  @Override
  public Values visitDeclare(Stat.Declare node) {
    Values values = walker.evaluator.values(node.values());
    for (int i = 0; i < node.locals().size() && walker.isAlive; i++) {
      walker.variables.declare(node.locals().get(i), values.get(i));
    }
    return Values.NONE;
  }

  @Override
  public Values visitLocalFunction(Stat.LocalFunction node) {
    walker.variables.declare(node.local(), walker.evaluator.value(node.function()));
    return Values.NONE;
  }

  @Override
  public Values visitGlobalFunction(Stat.GlobalFunction node) {
    assign(node.target(), walker.evaluator.value(node.function()));
    return Values.NONE;
  }

  @Override
  public Values visitAssign(Stat.Assign node) {
    Values values = walker.invoker.arguments(node.values(), node);
    for (int i = 0; i < node.targets().size(); i++) {
      assign(node.targets().get(i), values.get(i));
    }
    return Values.NONE;
  }

  @Override
  public Values visitCompoundAssign(Stat.CompoundAssign node) {
    Value old = walker.evaluator.value(node.target());
    assign(
        node.target(),
        walker.evaluator.operate(node, node.operator(), old, walker.evaluator.value(node.value())));
    return Values.NONE;
  }

  private void assign(Expr target, Value value) {
    Site site = walker.site(target);
    if (target instanceof Expr.Field field) {
      Value base = walker.evaluator.value(field.object());
      if (Trigger.isCallback(field.name())) {
        Trigger trigger = Trigger.ofMember(field.name());
        walker.connect(trigger, site, value, EngineCalls.argumentsOf(trigger, walker.world));
      }
      walker.heap.write(base, Value.ofSource(field.name()), value, site);
    } else if (target instanceof Expr.Index index) {
      walker.heap.write(
          walker.evaluator.value(index.object()), walker.evaluator.value(index.key()), value, site);
    } else {
      walker.variables.assign(
          Objects.requireNonNull(walker.frame.unit().outline().variable(target)), value, site);
    }
  }

  @Override
  public Values visitCallStatement(Stat.CallStatement node) {
    walker.evaluator.values(node.call());
    return Values.NONE;
  }

  @Override
  public Values visitDo(Stat.Do node) {
    return run(node.body());
  }

  @Override
  public Values visitIf(Stat.If node) {
    return clause(node, 0);
  }

  private Values clause(Stat.If node, int index) {
    if (index == node.clauses().size()) {
      return run(node.otherwise());
    }
    Stat.Clause clause = node.clauses().get(index);
    Value condition = walker.evaluator.condition(clause.condition());
    // Skimming knows memory too roughly to rule out a request because of it.
    if (walker.skims()
        && !walker.isQuiet()
        && condition.hasMark(Marks.MEMORY)
        && !condition.hasMark(Marks.ENVIRONMENT)) {
      condition = condition.or(Value.EITHER);
    }
    return walker.branch(condition, () -> run(clause.body()), () -> clause(node, index + 1));
  }

  @Override
  public Values visitWhile(Stat.While node) {
    return loops.conditional(node, node.condition(), node.body());
  }

  @Override
  public Values visitRepeat(Stat.Repeat node) {
    return loops.conditional(node, node.condition(), node.body());
  }

  @Override
  public Values visitNumericFor(Stat.NumericFor node) {
    return loops.numeric(node);
  }

  @Override
  public Values visitGenericFor(Stat.GenericFor node) {
    return loops.generic(node);
  }

  @Override
  public Values visitReturn(Stat.Return node) {
    // What a script returns is for the flow analysis to say.
    boolean isWanted = !walker.frame.function().isScript() || walker.isRelevant(node);
    Values values = isWanted ? walker.evaluator.values(node.values()) : Values.NONE;
    if (walker.isAlive) {
      walker.plan.onReturn(walker.site(node), values);
    }
    if (returns == null) {
      walker.threads.stop();
    } else {
      returns.arrive(values);
    }
    return Values.NONE;
  }

  @Override
  public Values visitBreak(Stat.Break node) {
    return loops.leave();
  }

  @Override
  public Values visitContinue(Stat.Continue node) {
    return loops.skipToNextTurn();
  }

  @Override
  public Values visitTypeDeclaration(Stat.TypeDeclaration node) {
    return Values.NONE;
  }

  @Override
  public Values visitClassDeclaration(Stat.ClassDeclaration node) {
    walker.variables.declare(node.local(), Value.SOME);
    return Values.NONE;
  }
}
