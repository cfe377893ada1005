package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.grammar.tree.Expr;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call in the source, and what is known of it. */
final class CallSite implements Tuple {
  final UnitGraph graph;
  final Expr expr;
  final Site site;
  final Set<FunctionThing> callees = new LinkedHashSet<>();

  /** For each callee, a bit for every {@link Invocation#depth} at which it is called. */
  private final IdentityHashMap<Thing, Integer> depths = new IdentityHashMap<>(2);

  /** Holds nothing. Wanting it means wanting to know what is called. */
  final Slot demand;

  private final @Nullable Slot[] results = new Slot[TAIL];
  private @Nullable TableThing list;
  private @Nullable Thing made;

  CallSite(UnitGraph graph, Expr expr) {
    this.graph = graph;
    this.expr = expr;
    site = new Site(graph.unit, expr);
    demand =
        new Slot() {
          @Override
          void define() {
            graph.activate(expr);
          }
        };
  }

  @Override
  public @Nullable Slot at(int index) {
    if (index >= TAIL) {
      return null;
    }
    if (results[index] == null) {
      results[index] =
          new Slot() {
            @Override
            void define() {
              graph.solver.want(demand);
            }

            @Override
            void spread() {
              graph.activateUse(expr);
            }
          };
    }
    return results[index];
  }

  /** Notes a callee, and tells whether that is news. */
  boolean link(Thing callee, int depth) {
    int known = depths.getOrDefault(callee, 0);
    depths.put(callee, known | (1 << depth));
    return (known & (1 << depth)) == 0;
  }

  /** The table that the engine returns from this call. */
  TableThing list() {
    if (list == null) {
      list = new TableThing(graph.solver, null);
    }
    return list;
  }

  /** The store, instance or signal that this call makes. */
  Thing made(Function<Site, Thing> maker) {
    if (made == null) {
      made = maker.apply(site);
    }
    return made;
  }
}
