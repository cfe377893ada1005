package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.platform.Trigger;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bindables and scripted signals: firing one calls what is connected to it. */
final class Signals {
  private final Graph graph;

  /** By name for instances of the tree, which other scripts find by name; otherwise by thing. */
  private final Map<String, Slot> byName = new HashMap<>();

  private final IdentityHashMap<Thing, Slot> byThing = new IdentityHashMap<>();
  private boolean areFiringsResolved;

  Signals(Graph graph) {
    this.graph = graph;
  }

  void connect(Thing signal, @Nullable Slot handler) {
    String name = Things.instanceName(signal);
    if (name == null || Trigger.ofMember(name) == Trigger.EVENT) {
      graph.solver.connect(handler, handlers(signal));
    }
  }

  void fire(Thing signal, Invocation invocation) {
    graph.calls.invoke(
        handlers(signal), invocation.passedOn(invocation.arguments(), invocation.results()));
  }

  /** A script names an instance that it made. */
  void name(Thing made, @Nullable String name) {
    if (name != null) {
      Slot named = handlers(graph.things.engine(name));
      graph.solver.connect(named, handlers(made));
      graph.solver.connect(handlers(made), named);
    }
  }

  private Slot handlers(Thing signal) {
    String name = Things.instanceName(signal);
    return name == null
        ? byThing.computeIfAbsent(signal, unused -> new Handlers())
        : byName.computeIfAbsent(name, unused -> new Handlers());
  }

  private final class Handlers extends Slot {
    @Override
    void spread() {
      if (!areFiringsResolved) {
        areFiringsResolved = true;
        graph.resolveCallsNamed("Fire");
        graph.resolveCallsNamed("Invoke");
      }
    }
  }
}
