package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Program;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The slots of expressions, variables and functions, each made on first use. */
final class Graph {
  final Program program;
  final Solver solver = new Solver();
  final Things things = new Things();
  final Modules modules;
  final Calls calls;
  final Signals signals;
  final Members members;

  /** What new players start from, where a data library keeps their saves as {@code Data}. */
  final Slot templates = new Slot();

  private final List<@Nullable UnitGraph> units = new ArrayList<>();
  private @Nullable TableThing sharedGlobals;

  @SuppressWarnings("NullAway") // The parts only store this graph.
  Graph(Program program) {
    this.program = program;
    modules = new Modules(this);
    calls = new Calls(this);
    signals = new Signals(this);
    members = new Members(this);
  }

  UnitGraph of(Unit unit) {
    while (units.size() <= unit.id()) {
      units.add(null);
    }
    UnitGraph graph = units.get(unit.id());
    if (graph == null) {
      graph = new UnitGraph(this, unit);
      units.set(unit.id(), graph);
    }
    return graph;
  }

  /** {@code _G}, with {@code shared} as another name for it. */
  TableThing sharedGlobals() {
    if (sharedGlobals == null) {
      sharedGlobals = new TableThing(solver, null);
      for (Unit unit : program.own()) {
        for (String name : List.of("_G", "shared")) {
          Variable variable = unit.outline().global(name);
          if (variable != null) {
            solver.want(of(unit).slot(variable));
          }
        }
      }
    }
    return sharedGlobals;
  }

  /** Works out what every call of a member of this name calls. */
  void resolveCallsNamed(String name) {
    for (Site use : program.uses(name)) {
      CallSite call = callThrough(use);
      if (call != null) {
        solver.want(call.demand);
      }
    }
  }

  /** The call that a use of a member is, or is the callee of. */
  @Nullable CallSite callThrough(Site use) {
    if (use.node() instanceof Expr.MethodCall call) {
      return of(use.unit()).call(call);
    }
    return use.unit().outline().parent(use.node()) instanceof Expr.Call call
            && call.callee().id() == use.node().id()
        ? of(use.unit()).call(call)
        : null;
  }
}
