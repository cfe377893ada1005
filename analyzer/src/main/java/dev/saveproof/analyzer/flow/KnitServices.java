package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.grammar.tree.Expr;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Knit's registry, through which its services find each other by name. */
final class KnitServices {
  private final Graph graph;
  private final Map<String, Slot> services = new HashMap<>();

  KnitServices(Graph graph) {
    this.graph = graph;
    graph.resolveCallsNamed("CreateService");
    for (Site use : graph.program.uses("GetService")) {
      CallSite call = use.node() instanceof Expr.Field ? graph.callThrough(use) : null;
      if (call != null) {
        graph.solver.want(call.at(0));
      }
    }
  }

  Slot named(String name) {
    return services.computeIfAbsent(name, unused -> new Slot());
  }

  void register(@Nullable Slot definitions) {
    graph.solver.want(definitions);
    graph.solver.watch(
        definitions,
        thing -> {
          if (thing instanceof TableThing service) {
            register(service);
          }
        });
  }

  private void register(TableThing service) {
    Solver solver = graph.solver;
    solver.want(service.cell("Name"));
    solver.watch(
        service.cell("Name"),
        name -> {
          if (name instanceof Thing.Text text) {
            solver.add(named(text.value()), service);
          }
        });
    if (service.writes("Client").isEmpty()) {
      solver.add(service.cell("Client"), new TableThing(solver, null));
    }
    solver.want(service.cell("Client"));
    solver.watch(
        service.cell("Client"),
        client -> {
          if (client instanceof TableThing table) {
            solver.add(table.cell("Server"), service);
          }
        });
  }
}
