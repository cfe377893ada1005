package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.grammar.tree.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How things pass through one call of the standard library. */
final class BuiltinFlows {
  private final Graph graph;
  private final Solver solver;
  private final Invocation invocation;
  private final Tuple arguments;
  private final Tuple results;

  BuiltinFlows(Graph graph, Invocation invocation) {
    this.graph = graph;
    this.invocation = invocation;
    solver = graph.solver;
    arguments = invocation.arguments();
    results = invocation.results();
  }

  void call(Builtin builtin) {
    switch (builtin) {
      case PCALL -> passOn(0, 1, results.drop(1));
      case XPCALL -> {
        passOn(0, 2, results.drop(1));
        graph.calls.invoke(arguments.at(1), invocation.passedOn(Tuple.NONE, Tuple.NONE));
      }
      case SPAWN, DEFER -> passOn(0, 1, Tuple.NONE);
      case DELAY -> passOn(1, 2, Tuple.NONE);
      case REQUIRE -> graph.modules.require(invocation);
      case SET_METATABLE -> setMetatable();
      case CREATE_THREAD, WRAP_THREAD, ASSERT, SAME, CLONE ->
          solver.connect(arguments.at(0), results.at(0));
      case PAIRS -> passTables();
      case NEXT -> loadAnyInto(results.at(1));
      case REMOVE, RAW_GET -> loadAnyInto(results.at(0));
      case UNPACK -> {
        for (int i = 0; i < Tuple.TAIL; i++) {
          loadAnyInto(results.at(i));
        }
      }
      case INSERT, RAW_SET -> insert();
      case PACK -> pack();
      case SELECT -> {
        for (int i = 1; i <= Tuple.TAIL; i++) {
          solver.connect(arguments.at(i), results.at(0));
        }
      }
      case NEW_INSTANCE -> {
        Slot result = results.at(0);
        if (result != null) {
          solver.add(result, invocation.call().made(Thing.Made::new));
        }
      }
      case SLEEP,
          SUSPEND,
          RUNNING,
          FIND,
          ERROR,
          CALL_BACK,
          TO_TEXT,
          TO_NUMBER,
          FORMAT,
          JOIN_TEXT,
          TYPE,
          CLOCK,
          RANDOM,
          LOG,
          PURE -> {}
    }
  }

  private void passOn(int callee, int firstArgument, Tuple passedResults) {
    graph.calls.invoke(
        arguments.at(callee), invocation.passedOn(arguments.drop(firstArgument), passedResults));
  }

  private void setMetatable() {
    solver.connect(arguments.at(0), results.at(0));
    solver.want(arguments.at(0));
    solver.watch(
        arguments.at(0),
        thing -> {
          if (thing instanceof TableThing table) {
            solver.connect(arguments.at(1), table.metatables);
            solver.want(table.parents);
            solver.watch(table.parents, parent -> openStoresOnDemand(table, parent));
          }
        });
  }

  /** A store that an {@code __index} function returns is an entry of the table. */
  private void openStoresOnDemand(TableThing table, Thing parent) {
    if (parent instanceof FunctionThing handler) {
      Slot entries = table.cell(TableThing.ANY_KEY);
      solver.derive(
          entries,
          graph.of(handler.unit()).result(handler, 0),
          thing -> {
            if (thing instanceof Thing.Store) {
              solver.add(entries, thing);
            }
          });
    }
  }

  private void loadAnyInto(@Nullable Slot result) {
    if (result != null) {
      solver.derive(result, arguments.at(0), table -> graph.members.load(table, null, result));
    }
  }

  private void insert() {
    CallSite call = invocation.call();
    List<Expr> written = Syntax.arguments(call.expr);
    if (invocation.depth() > 0 || written.size() < 2) {
      return;
    }
    Expr value = written.get(written.size() - 1);
    solver.want(arguments.at(0));
    solver.watch(
        arguments.at(0),
        thing -> {
          if (thing instanceof TableThing table) {
            graph.members.put(
                table, null, new FieldWrite(call.site, null, value), call.graph.slot(value));
          }
        });
  }

  private void pack() {
    TableThing packed = invocation.call().list();
    for (int i = 0; i < Tuple.TAIL; i++) {
      solver.connect(arguments.at(i), packed.cell(TableThing.ANY_KEY));
    }
    Slot result = results.at(0);
    if (result != null) {
      solver.add(result, packed);
    }
  }

  private void passTables() {
    Slot result = results.at(0);
    if (result != null) {
      solver.derive(
          result,
          arguments.at(0),
          thing -> {
            if (thing instanceof TableThing) {
              solver.add(result, thing);
            }
          });
    }
  }
}
