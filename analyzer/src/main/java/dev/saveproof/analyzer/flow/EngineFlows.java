package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.game.GameNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;

/** How things pass through one call of an engine object or of a described library. */
final class EngineFlows {
  private final Graph graph;
  private final Solver solver;
  private final Invocation invocation;
  private final Slot result;

  EngineFlows(Graph graph, Invocation invocation) {
    this.graph = graph;
    this.invocation = invocation;
    solver = graph.solver;
    Slot first = invocation.results().at(0);
    result = first == null ? new Slot() : first;
  }

  void call(Thing receiver, String name) {
    if (receiver instanceof Thing.External external) {
      callExternal(external, name);
      return;
    }
    if (!(receiver instanceof Thing.Made) && Things.instanceName(receiver) == null) {
      return;
    }
    switch (Method.named(name)) {
      case GET_SERVICE, FIND_CHILD, WAIT_FOR_CHILD -> {
        byName(child -> graph.things.child(receiver, child));
        graph.members.assumeAnyModule(receiver, invocation.arguments().at(0), result);
      }
      case FIND_ANCESTOR -> byName(ancestor -> ancestor(receiver, ancestor));
      case CHILDREN -> list(receiver, false);
      case DESCENDANTS -> list(receiver, true);
      case CLONE -> solver.add(result, receiver);
      case STORE, ORDERED_STORE -> solver.add(result, invocation.call().made(Thing.Store::new));
      case CONNECT -> graph.signals.connect(receiver, invocation.arguments().at(0));
      case FIRE, INVOKE -> graph.signals.fire(receiver, invocation);
      default -> solver.add(result, graph.things.engine(name));
    }
  }

  void callExternal(Thing.External owner, String name) {
    Library library = owner.library();
    DataLibrary betrayed = library == null ? DataLibrary.withHallmark(name) : null;
    if (betrayed != null) {
      solver.add(result, graph.things.external(Library.DATA, betrayed.title(), name));
      return;
    }
    if (library == Library.SIGNAL) {
      solver.add(result, invocation.call().made(Thing.Made::new));
    } else if (library == Library.KNIT && name.equals("CreateService")) {
      solver.connect(invocation.arguments().at(0), result);
      graph.modules.services().register(invocation.arguments().at(0));
    } else if (library == Library.KNIT && name.equals("GetService")) {
      solver.derive(
          result,
          invocation.arguments().at(0),
          service -> {
            if (service instanceof Thing.Text text) {
              solver.connect(graph.modules.services().named(text.value()), result);
            }
          });
    } else if (library == Library.PROMISE) {
      callPromise(owner, name);
    } else if (library == Library.CLEANUP) {
      solver.connect(invocation.arguments().at(0), result);
      solver.add(result, owner);
    } else {
      solver.add(result, graph.things.external(library, owner.module(), name));
    }
    for (int i = 0; library == null && i < Tuple.TAIL; i++) {
      solver.watch(
          invocation.arguments().at(i),
          given -> graph.modules.noteGift(new Gift(owner.module(), given)));
    }
  }

  private void callPromise(Thing.External owner, String name) {
    if (name.equals("promisify")) {
      solver.connect(invocation.arguments().at(0), result);
      return;
    }
    solver.add(result, graph.things.external(Library.PROMISE, owner.module(), name));
    int firstPassed =
        switch (name) {
          case "try", "andThenCall", "finallyCall" -> 1;
          case "retry" -> 2;
          case "retryWithDelay" -> 3;
          default -> 0;
        };
    if (firstPassed > 0) {
      graph.calls.invoke(
          invocation.arguments().at(0),
          invocation.passedOn(invocation.arguments().drop(firstPassed), Tuple.NONE));
    }
  }

  private void byName(Function<String, Thing> finder) {
    solver.derive(
        result,
        invocation.arguments().at(0),
        name -> {
          if (name instanceof Thing.Text text) {
            solver.add(result, finder.apply(text.value()));
          }
        });
  }

  private Thing ancestor(Thing from, String name) {
    GameNode node = from instanceof Thing.Place place ? place.node().parent() : null;
    while (node != null && !node.name().equals(name) && !node.className().equals(name)) {
      node = node.parent();
    }
    return node == null ? graph.things.engine(name) : graph.things.place(node);
  }

  private void list(Thing receiver, boolean deep) {
    TableThing list = invocation.call().list();
    solver.add(result, list);
    if (receiver instanceof Thing.Place place) {
      Deque<GameNode> todo = new ArrayDeque<>(place.node().children());
      while (!todo.isEmpty()) {
        GameNode node = todo.remove();
        solver.add(list.cell(TableThing.ANY_KEY), graph.things.place(node));
        if (deep) {
          todo.addAll(node.children());
        }
      }
    }
  }
}
