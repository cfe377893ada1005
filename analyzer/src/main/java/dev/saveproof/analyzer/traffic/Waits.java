package dev.saveproof.analyzer.traffic;

import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.origin.Globals;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Scope;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;

/** Finds the waits that a statement makes, without a walk. */
final class Waits {
  private static final int MAX_DEPTH = 2;

  private Waits() {}

  /** The calls of {@code task.wait} in a statement, its blocks, and the functions that it calls. */
  static List<Term> in(Origins origins, Term statement) {
    List<Term> waits = new ArrayList<>();
    for (Term inner : statements(origins, statement)) {
      if (inner.node() instanceof Stat.CallStatement call
          && Globals.calledBy(inner.outline(), call.call()) == Builtin.SLEEP) {
        waits.add(inner.at(call.call()));
      }
    }
    return waits;
  }

  /** A statement with those in its blocks, and those of the functions that it calls to wait. */
  static List<Term> statements(Origins origins, Term statement) {
    List<Term> all = new ArrayList<>();
    add(origins, statement, 0, all);
    return all;
  }

  private static void add(Origins origins, Term statement, int depth, List<Term> all) {
    all.add(statement);
    for (Block block : Block.within(statement.node())) {
      for (Stat inner : block.statements()) {
        add(origins, statement.at(inner), depth, all);
      }
    }
    if (statement.node() instanceof Stat.CallStatement call && depth < MAX_DEPTH) {
      List<FunctionThing> callees = origins.flow().callees(statement.unit(), call.call());
      FunctionThing callee = callees.size() == 1 ? callees.get(0) : null;
      if (callee != null
          && Globals.calledBy(statement.outline(), call.call()) == Builtin.PURE
          && callee.mentions("wait")) {
        Scope scope = statement.scope().calling(callee, statement.at(call.call()).site());
        add(origins, new Term(callee.site(), 0, scope), depth + 1, all);
      }
    }
  }

  /** The first argument of a wait or a delay. */
  static List<Origin> duration(Origins origins, Term wait) {
    List<Expr> arguments = Syntax.arguments((Expr) wait.node());
    return arguments.isEmpty() ? List.of() : origins.of(wait.at(arguments.get(0)));
  }
}
