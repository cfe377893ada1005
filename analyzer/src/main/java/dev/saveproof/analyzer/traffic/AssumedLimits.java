package dev.saveproof.analyzer.traffic;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.layout.Keys;
import dev.saveproof.analyzer.origin.Globals;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.origin.Ingredients;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Code that paces requests by limits of its own memory, not by asking Roblox. */
public final class AssumedLimits {
  /** Which limit is assumed. */
  public enum Kind {
    COOLDOWN,
    FORMULA
  }

  /** The site is the wait, the comparison or the sum. */
  public record Assumption(Kind kind, Site site, Effect.Request request) {}

  /** The former cooldown, and the margin that is often added to it. */
  private static final double COOLDOWN_SECONDS = 6;

  private static final double MAX_COOLDOWN_SECONDS = 7;

  private static final int MAX_TERMS = 16;

  private final Origins origins;
  private final Set<Site> examined = new HashSet<>();
  private final Map<Site, Assumption> found = new LinkedHashMap<>();

  private AssumedLimits(Origins origins) {
    this.origins = origins;
  }

  public static List<Assumption> of(Analysis analysis) {
    AssumedLimits limits = new AssumedLimits(Origins.of(analysis));
    for (Effect.Request request : Keys.representatives(analysis)) {
      for (Term step : Guard.stepsBelow(request.context().chain().get(0), request)) {
        if (limits.examined.add(step.site())) {
          limits.examine(step, request);
        }
      }
    }
    return List.copyOf(limits.found.values());
  }

  /** Looks at the conditions and waits around one call on the way to a request. */
  private void examine(Term step, Effect.Request request) {
    for (Guard guard : Guard.of(step)) {
      examineCondition(guard.condition(), request);
    }
    Node inner = step.node();
    for (Node outer = step.outline().parent(inner);
        outer != null;
        outer = step.outline().parent(outer)) {
      Block block = Blocks.around(outer, inner);
      if (block != null) {
        examineNeighbours(step, outer, block, request);
      }
      if (outer instanceof Stat.While loop
          && Globals.calledBy(step.outline(), loop.condition()) == Builtin.SLEEP) {
        examineWait(step.at(loop.condition()), false, request);
      } else if (outer instanceof Stat.While loop) {
        examineCondition(step.at(loop.condition()), request);
      } else if (outer instanceof Stat.NumericFor loop) {
        addFormulas(step.at(loop.to()), request);
      } else if (outer instanceof Expr.Function) {
        break;
      }
      inner = outer;
    }
  }

  private void examineNeighbours(Term step, Node outer, Block block, Effect.Request request) {
    List<Stat> statements = block.statements();
    int own = Blocks.indexOf(block, step.node());
    for (int i = Math.max(0, own - 4); i < Math.min(statements.size(), own + 3); i++) {
      for (Term near :
          i == own ? List.<Term>of() : Waits.statements(origins, step.at(statements.get(i)))) {
        if (near.node() instanceof Stat.While polling) {
          examineCondition(near.at(polling.condition()), request);
        } else if (near.node() instanceof Stat.Repeat polling) {
          examineCondition(near.at(polling.condition()), request);
        } else if (near.node() instanceof Stat.If branch
            && near.outline().mentions(branch, "wait")) {
          examineCondition(near.at(branch.clauses().get(0).condition()), request);
        } else if (near.node() instanceof Stat.CallStatement call
            && Globals.calledBy(near.outline(), call.call()) == Builtin.SLEEP) {
          boolean follows = i > own && near.node().id() == statements.get(i).id();
          examineWait(
              near.at(call.call()),
              follows && precedesWrite(step.at(outer), statements, i, request),
              request);
        } else if (near.node() instanceof Stat.CallStatement call
            && Globals.calledBy(near.outline(), call.call()) == Builtin.DELAY) {
          examineWait(near.at(call.call()), false, request);
        }
      }
    }
  }

  /** Whether the same record can be written again right after a statement. */
  private boolean precedesWrite(
      Term outer, List<Stat> statements, int index, Effect.Request request) {
    if (index + 1 < statements.size()) {
      return writes(outer.at(statements.get(index + 1)));
    }
    if (!Syntax.isLoop(outer.node())) {
      return writes(outer.at(statements.get(index - 1))); // It holds up whoever writes next.
    }
    // A loop that empties a queue. One that never ends is a timer, and one that counts retries.
    return outer.node() instanceof Stat.While loop
        && Expr.ungrouped(loop.condition()) instanceof Expr.Binary test
        && test.left() instanceof Expr.Unary
        && request.operation().changesStore();
  }

  private static boolean writes(Term statement) {
    return statement.outline().mentions(statement.node(), Operation.SET.method())
        || statement.outline().mentions(statement.node(), Operation.UPDATE.method());
  }

  private void examineWait(Term wait, boolean isBetweenWrites, Effect.Request request) {
    List<Origin> duration = Waits.duration(origins, wait);
    boolean isCooldown =
        isCooldown(duration) && (isBetweenWrites || isNamedCooldown(duration.get(0)));
    for (Origin part : origins.ingredients(duration)) {
      BinaryOperator operator = part.operator();
      if (operator == BinaryOperator.DIVIDE) {
        addFormulas(Ingredients.operands(origins, part).get(1), request);
      } else if (operator == BinaryOperator.SUBTRACT) {
        isCooldown |= isRestOfCooldown(part);
      }
    }
    if (isCooldown && request.operation().changesStore()) {
      addCooldown(wait.site(), request);
    }
  }

  /** Whether a sum or a comparison is of the cooldown and a time that an earlier call has left. */
  private boolean isRestOfCooldown(Origin sum) {
    List<Origin> terms = new ArrayList<>();
    addTerms(sum, terms);
    boolean hasClock = false;
    boolean hasEarlierTime = false;
    boolean hasCooldown = false;
    for (Origin term : terms) {
      hasClock |= term.isClock();
      hasEarlierTime |=
          (term.isClock() || term.operator() == BinaryOperator.ADD) && outlivesCall(term);
      hasCooldown |= isCooldown(List.of(term));
    }
    return hasClock && hasEarlierTime && hasCooldown;
  }

  private void addTerms(Origin sum, List<Origin> terms) {
    for (Term operand : Ingredients.operands(origins, sum)) {
      for (Origin term : terms.size() < MAX_TERMS ? origins.of(operand) : List.<Origin>of()) {
        terms.add(term);
        if (term.operator() == BinaryOperator.ADD || term.operator() == BinaryOperator.SUBTRACT) {
          // What is kept may be the time at which the cooldown ends.
          addTerms(term, terms);
        }
      }
    }
  }

  private static boolean outlivesCall(Origin time) {
    for (Term read : time.reads()) {
      Variable variable = read.outline().variable((Expr) read.node());
      if (variable == null || variable.isWrittenByClosure()) {
        return true;
      }
    }
    return false;
  }

  private boolean isCooldown(List<Origin> value) {
    double seconds = origins.number(value);
    return seconds >= COOLDOWN_SECONDS && seconds <= MAX_COOLDOWN_SECONDS;
  }

  /** Six seconds can be anything, unless the game says what they are for. */
  private static boolean isNamedCooldown(Origin constant) {
    for (Term read : constant.reads()) {
      Variable variable = read.outline().variable((Expr) read.node());
      String name =
          String.valueOf(
                  variable == null ? read.outline().memberName(read.node()) : variable.name())
              .toLowerCase(Locale.ROOT);
      if ((name.contains("cooldown") || name.contains("limit") || name.contains("throttle"))
          && (name.contains("write")
              || name.contains("key")
              || name.contains("save")
              || name.contains("store"))) {
        return true;
      }
    }
    return false;
  }

  private void examineCondition(Term condition, Effect.Request request) {
    for (Guard part : Guard.parts(condition, true)) {
      Expr written = Globals.definitionOf(condition.outline(), (Expr) part.condition().node());
      boolean canCompare =
          part.ordering() != null || Syntax.isCall(written) || written instanceof Expr.Binary;
      for (Origin test : canCompare ? origins.of(part.condition()) : List.<Origin>of()) {
        if (test.written() != null && new Guard(test.term(), true).ordering() != null) {
          addFormulas(test.term(), request);
          if (request.operation().changesStore() && isRestOfCooldown(test)) {
            addCooldown(test.site(), request);
          }
        }
      }
    }
  }

  /** The test and the wait of one cooldown are one finding. */
  private void addCooldown(Site site, Effect.Request request) {
    found.putIfAbsent(request.site(), new Assumption(Kind.COOLDOWN, site, request));
  }

  private void addFormulas(Term value, Effect.Request request) {
    for (Origin part : origins.ingredients(value)) {
      if (part.written() instanceof Expr.Binary sum
          && sum.operator() == BinaryOperator.ADD
          && (isFormula(part.term().at(sum.left()), part.term().at(sum.right()))
              || isFormula(part.term().at(sum.right()), part.term().at(sum.left())))
          && !isWritten(part, request)) {
        found.putIfAbsent(part.site(), new Assumption(Kind.FORMULA, part.site(), request));
      }
    }
  }

  /** A sum that is itself stored is a prize or a score. */
  private boolean isWritten(Origin sum, Effect.Request request) {
    for (Origin part : origins.ingredients(origins.written(request))) {
      if (part.site().equals(sum.site())) {
        return true;
      }
    }
    return false;
  }

  private boolean countsPlayers(Term count) {
    for (Origin part : origins.ingredients(count)) {
      for (Variable variable : part.variables()) {
        if (variable.name().toLowerCase(Locale.ROOT).contains("player")) {
          return true;
        }
      }
      if (Turn.isPlayerList(part) || part.name().equals("NumPlayers")) {
        return true;
      }
    }
    return false;
  }

  private boolean isFormula(Term base, Term product) {
    for (Origin origin : origins.of(product)) {
      if (origin.operator() == BinaryOperator.MULTIPLY) {
        List<Term> factors = Ingredients.operands(origins, origin);
        for (int i = 0; i < factors.size(); i++) {
          if (Budget.isFormula(origins.number(base), origins.number(factors.get(i)))
              && countsPlayers(factors.get(1 - i))) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
