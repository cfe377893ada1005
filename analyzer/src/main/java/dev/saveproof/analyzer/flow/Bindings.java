package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flows of statements: how variables, fields and results get their values. */
final class Bindings {
  private final UnitGraph unit;
  private final Graph graph;
  private final Solver solver;

  Bindings(UnitGraph unit) {
    this.unit = unit;
    graph = unit.graph;
    solver = unit.solver;
  }

  void define(Variable variable, Slot slot) {
    if (variable.isProvided()) {
      solver.add(slot, provided(variable.name()));
    }
    for (Write write : variable.writes()) {
      if (write.statement() instanceof Expr.Function function) {
        unit.track(unit.function(function));
      } else {
        unit.activate(write.statement());
      }
    }
    String type = variable.typeName();
    if (type != null
        && List.of("DataStore", "GlobalDataStore", "OrderedDataStore").contains(type)) {
      solver.lastResort(
          () -> {
            if (slot.things.isEmpty()) {
              solver.add(slot, graph.things.declaredStore);
            }
          });
    }
  }

  private Thing provided(String name) {
    Thing root = graph.things.place(graph.program.game().root());
    return switch (name) {
      case "game", "Game" -> root;
      case "workspace", "Workspace" -> graph.things.child(root, "Workspace");
      case "script" -> graph.things.place(unit.unit.script().node());
      case "_G", "shared" -> graph.sharedGlobals();
      default -> graph.things.standard(name);
    };
  }

  void activate(Stat statement) {
    if (statement instanceof Stat.Declare declare) {
      Tuple values = unit.tuple(declare.values());
      for (int i = 0; i < declare.locals().size(); i++) {
        solver.connect(values.at(i), unit.slot(declare.locals().get(i)));
      }
    } else if (statement instanceof Stat.LocalFunction declare) {
      solver.connect(unit.slot(declare.function()), unit.slot(declare.local()));
    } else if (statement instanceof Stat.GlobalFunction declare) {
      assign(declare.target(), declare.function(), unit.slot(declare.function()));
    } else if (statement instanceof Stat.Assign assign) {
      Tuple values = unit.tuple(assign.values());
      for (int i = 0; i < assign.targets().size(); i++) {
        assign(
            assign.targets().get(i),
            i < assign.values().size() ? assign.values().get(i) : null,
            values.at(i));
      }
    } else if (statement instanceof Stat.CompoundAssign assign) {
      assign(assign.target(), null, null);
    } else if (statement instanceof Stat.Return result) {
      FunctionThing function = unit.function(unit.outline.owner(result));
      Tuple values = unit.tuple(result.values());
      for (int i = 0; i < Tuple.TAIL; i++) {
        Slot value = values.at(i);
        if (value != null) {
          solver.connect(value, unit.result(function, i));
        }
      }
    } else if (statement instanceof Stat.GenericFor loop) {
      iterate(loop);
    }
  }

  private void assign(Expr target, @Nullable Expr value, @Nullable Slot slot) {
    Variable variable = unit.outline.variable(target);
    if (variable != null) {
      solver.connect(slot, unit.slot(variable));
    } else {
      graph.members.store(unit, target, value, slot);
    }
  }

  private void iterate(Stat.GenericFor loop) {
    Slot key = unit.slot(loop.variables().get(0));
    Slot value = loop.variables().size() > 1 ? unit.slot(loop.variables().get(1)) : new Slot();
    // The second expression is the table in `for k, v in next, t`.
    for (Expr source : loop.values()) {
      Slot slot = unit.slot(source);
      solver.need(key, slot);
      solver.derive(
          value,
          slot,
          thing -> {
            if (thing instanceof TableThing table) {
              solver.connect(table.keys, key);
              solver.connect(table.values(), value);
            } else if (thing instanceof FunctionThing iterator) {
              iterator.calls.add(new Site(unit.unit, source));
              solver.connect(graph.of(iterator.unit()).result(iterator, 0), key);
              solver.connect(graph.of(iterator.unit()).result(iterator, 1), value);
            }
          });
    }
  }
}
