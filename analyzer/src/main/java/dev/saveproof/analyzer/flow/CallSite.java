package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.grammar.tree.Expr;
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
