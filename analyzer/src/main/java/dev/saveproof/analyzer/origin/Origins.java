package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Finds where a value can come from. It follows a result into the call that it came from, and a
 * parameter back to that same call. Past its bounds it finds nothing more.
 */
public final class Origins {
  private static final int MAX_ORIGINS = 48;
  private static final int MAX_INGREDIENTS = 100;
  private static final int FEW_INGREDIENTS = 16;
  private static final int NONE_OPEN = Integer.MAX_VALUE;
  private static final int MAX_NESTING = 300;

  /** The values that may be traced: this many, and one for each node of the game. */
  private static final int BASE_TERMS = 60_000;

  final Flow flow;
  final CallOrigins calls;

  /** What {@link ClientChecks} has found to hold at each read. */
  final Map<Site, Checks> checks = new HashMap<>();

  private final Tables tables;
  private final Instances instances;
  private final Map<Term, List<Origin>> known = new HashMap<>();

  /** For each value under way, or resting on one that is, the nesting of that one. */
  private final Map<Term, Integer> open = new HashMap<>();

  private final List<Term> partial = new ArrayList<>();
  private final Set<Term> forgotten = new HashSet<>();
  private int outermostOpen = NONE_OPEN;
  private int nesting;
  private int traced;
  private boolean hasCutChain;

  @SuppressWarnings("NullAway") // The parts only store this object.
  public Origins(Flow flow) {
    this.flow = flow;
    calls = new CallOrigins(this);
    tables = new Tables(this);
    instances = new Instances(flow.program());
  }

  public static Origins of(Analysis analysis) {
    return analysis.facts(Origins.class, unused -> new Origins(analysis.world().flow()));
  }

  public Flow flow() {
    return flow;
  }

  public Instances instances() {
    return instances;
  }

  public Tables tables() {
    return tables;
  }

  public boolean isExhausted() {
    return traced >= BASE_TERMS + flow.program().nodeCount();
  }

  /** Whether some value has been too far from its source to be followed. */
  public boolean hasCutChain() {
    return hasCutChain;
  }

  public List<Origin> of(Term term) {
    List<Origin> origins = known.get(term);
    if (origins != null) {
      outermostOpen = Math.min(outermostOpen, open.getOrDefault(term, NONE_OPEN));
      return origins;
    }
    if (nesting >= MAX_NESTING || isExhausted()) {
      hasCutChain |= nesting >= MAX_NESTING;
      return List.of(Origin.of(Origin.Kind.UNKNOWN, term));
    }
    int outer = outermostOpen;
    int firstPartial = partial.size();
    outermostOpen = NONE_OPEN;
    known.put(term, List.of());
    open.put(term, nesting++);
    traced++;
    origins = distinct(trace(term));
    nesting--;
    known.put(term, origins);
    if (outermostOpen < nesting) {
      open.put(term, outermostOpen);
      partial.add(term);
      outermostOpen = Math.min(outermostOpen, outer);
    } else {
      open.remove(term);
      forgetPartial(firstPartial);
      outermostOpen = outer;
    }
    return origins;
  }

  /**
   * What was found inside a cycle lacked the cycle's own answer, which is now known. A second try
   * has to do, or nested cycles would cost without bound.
   */
  private void forgetPartial(int first) {
    while (partial.size() > first) {
      Term term = partial.remove(partial.size() - 1);
      if (forgotten.add(term)) {
        known.remove(term);
      }
      open.remove(term);
    }
  }

  /** An argument of a request, counted from the one after the store, which is number 0. */
  public List<Origin> argument(Term request, int index) {
    return calls.argument(request, calls.firstArgument(request) + index);
  }

  /** What a request writes: its value, or what its transform returns. */
  public List<Origin> written(Effect.Request request) {
    Operation operation = request.operation();
    if (!operation.replaces() && operation != Operation.INCREMENT) {
      return List.of();
    }
    Term call = Term.of(request);
    List<Origin> given = argument(call, 2);
    if (operation != Operation.UPDATE) {
      return given;
    }
    List<Origin> results = new ArrayList<>();
    for (Origin transform : given) {
      if (transform.written() instanceof Expr.Function syntax) {
        results.addAll(calls.results(flow.function(transform.term().unit(), syntax), call));
      }
    }
    return results;
  }

  /** The table that one of the {@link Flow#templateGivers} gives to its library. */
  public List<Origin> templateOf(Site giver) {
    return calls.argument(Term.of(giver), 2);
  }

  /** The one number that a value can be, or NaN. */
  public double number(Term term) {
    return number(of(term));
  }

  public double number(List<Origin> origins) {
    return Constants.number(this, origins, 0);
  }

  /** What a call runs in the end, past any builtin that only passes it on. */
  public List<Origin> callee(Term call) {
    return calls.argument(call, calls.calleeIndex(call));
  }

  /** Some origins, and all that they are computed from by operators and plain functions. */
  public List<Origin> ingredients(List<Origin> results) {
    return Ingredients.of(this, results, MAX_INGREDIENTS);
  }

  /** The nearest few only, as a condition or a delay needs: a game's counts have no end of them. */
  public List<Origin> ingredients(Term term) {
    return Ingredients.of(this, of(term), FEW_INGREDIENTS);
  }

  private static List<Origin> distinct(List<Origin> origins) {
    if (origins.size() < 2) {
      return origins;
    }
    List<Origin> kept = new ArrayList<>();
    Set<Object> seen = new HashSet<>();
    for (Origin origin : origins) {
      // A client's value may be checked on one way and not on another.
      boolean hasOwnWay = origin.kind() == Origin.Kind.CLIENT;
      if (kept.size() < MAX_ORIGINS && seen.add(hasOwnWay ? origin.reads() : origin.term())) {
        kept.add(origin);
      }
    }
    return kept;
  }

  private List<Origin> trace(Term term) {
    Node node = term.node();
    if (node instanceof Expr.Group group) {
      return of(term.at(group.inner()));
    }
    if (node instanceof Expr.LocalRef || node instanceof Expr.Global) {
      return through(term, variable(term));
    }
    if (node instanceof Expr.Field || node instanceof Expr.Index) {
      return through(term, tables.member(term));
    }
    if (Syntax.isCall(node)) {
      return calls.result(term);
    }
    if (node instanceof Expr.Varargs) {
      Expr.Function owner = term.outline().owner(node);
      List<Origin> given =
          new ArrayList<>(
              calls.parameter(term.at(owner), owner.parameters().size() + term.position()));
      if (isJudgedBefore(term, owner)) {
        given.removeIf(origin -> origin.kind() == Origin.Kind.CLIENT);
      }
      return given;
    }
    if (node instanceof Expr.IfElse choice) {
      return either(term, choice.whenTrue(), choice.whenFalse());
    }
    if (node instanceof Expr.Binary binary && binary.operator() == BinaryOperator.OR) {
      return either(term, binary.left(), binary.right());
    }
    if (node instanceof Expr.Binary binary && binary.operator() == BinaryOperator.AND) {
      return of(term.at(binary.right()));
    }
    return List.of(Origin.of(Origin.Kind.WRITTEN, term));
  }

  /** A wrapper of remotes may give all of a client's arguments to a validator first. */
  private static boolean isJudgedBefore(Term varargs, Expr.Function owner) {
    for (Expr use : varargs.outline().routine(owner).varargs()) {
      Node call = Blocks.userOf(varargs.outline(), use);
      if (use.start() < varargs.node().start()
          && Syntax.isCall(call)
          && !Syntax.isCallOf(call, "print", "warn", "select")) {
        return true;
      }
    }
    return false;
  }

  private List<Origin> either(Term term, Expr first, Expr second) {
    List<Origin> both = new ArrayList<>(of(term.at(first)));
    both.addAll(of(term.at(second)));
    return both;
  }

  private static List<Origin> through(Term read, List<Origin> origins) {
    List<Origin> passed = new ArrayList<>(origins.size());
    for (Origin origin : origins) {
      passed.add(origin.through(read));
    }
    return passed;
  }

  private List<Origin> variable(Term read) {
    Variable variable = Objects.requireNonNull(read.outline().variable((Expr) read.node()));
    if (variable.isProvided()) {
      return List.of(Origin.of(Origin.Kind.GLOBAL, read, variable.name()));
    }
    List<Origin> origins = new ArrayList<>();
    for (Write write : ReachingWrites.of(read.site(), variable)) {
      Term statement = ownScope(read, write.statement());
      Expr value = write.value();
      if (value != null) {
        origins.addAll(of(statement.at(value, write.position())));
      } else if (statement.node() instanceof Expr.Function) {
        origins.addAll(calls.parameter(statement, write.position()));
      } else if (statement.node() instanceof Stat.GenericFor) {
        origins.addAll(tables.loopVariable(statement, write.position()));
      } else if (statement.node() instanceof Stat.NumericFor) {
        origins.add(Origin.of(Origin.Kind.INDEX, statement));
      } else if (statement.node() instanceof Stat.CompoundAssign) {
        origins.add(Origin.of(Origin.Kind.WRITTEN, statement));
      }
    }
    return isTakenForPlayer(variable, origins)
        ? List.of(Origin.of(Origin.Kind.PLAYER, read, variable.name()))
        : origins;
  }

  /** A statement without the calls that were made after its own function's. */
  private static Term ownScope(Term read, Node statement) {
    Outline outline = read.outline();
    Expr.Function owner =
        statement instanceof Expr.Function function ? function : outline.owner(statement);
    Scope scope = outline.isMain(owner) ? Scope.ANY : read.scope().from(read.unit(), owner);
    return new Term(new Site(read.unit(), statement), 0, scope == null ? read.scope() : scope);
  }

  /** A variable's name or type says what it is where nothing else does. */
  private static boolean isTakenForPlayer(Variable variable, List<Origin> origins) {
    String name = variable.name();
    if (!name.equalsIgnoreCase("player")
        && !name.equalsIgnoreCase("plr")
        && !"Player".equals(variable.typeName())) {
      return false;
    }
    for (Origin origin : origins) {
      if (origin.kind() != Origin.Kind.PARAMETER) {
        return false;
      }
    }
    return true;
  }
}
