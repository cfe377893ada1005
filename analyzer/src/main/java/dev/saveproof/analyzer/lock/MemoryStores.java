package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The code that writes memory stores, which the survey of requests leaves out. */
final class MemoryStores {
  private static final int MAX_FUNCTIONS = 200;

  /** Each {@code map.SetAsync} and {@code map:UpdateAsync}. */
  final List<Site> writes = new ArrayList<>();

  /** The functions that can come to such a write, or to a removal. */
  final Set<FunctionThing> writers = new HashSet<>();

  /** The {@code while} loops that can. */
  final Set<Site> loops = new LinkedHashSet<>();

  private final World world;

  private MemoryStores(Analysis analysis) {
    world = analysis.world();
    Flow flow = world.flow();
    if (flow.program().uses("GetHashMap").isEmpty()
        && flow.program().uses("GetSortedMap").isEmpty()) {
      return;
    }
    writes.addAll(usesOf(world, "SetAsync"));
    writes.addAll(usesOf(world, "UpdateAsync"));
    Deque<Site> todo = new ArrayDeque<>(writes);
    todo.addAll(usesOf(world, "RemoveAsync"));
    while (!todo.isEmpty() && writers.size() < MAX_FUNCTIONS) {
      Site site = todo.remove();
      for (Node node : Blocks.outwards(site)) {
        if (node instanceof Stat.While) {
          loops.add(new Site(site.unit(), node));
        }
      }
      FunctionThing owner = flow.owner(site);
      if (!owner.isScript() && writers.add(owner)) {
        todo.addAll(flow.callers(owner));
        todo.addAll(flow.handovers(owner));
      }
    }
  }

  static MemoryStores of(Analysis analysis) {
    return analysis.facts(MemoryStores.class, MemoryStores::new);
  }

  /** The {@link #writers} that are connected to a signal of this name. */
  List<Entry> handlersOf(String name) {
    List<Entry> handlers = new ArrayList<>();
    for (Site signal :
        writers.isEmpty() ? List.<Site>of() : List.copyOf(world.flow().program().uses(name))) {
      if (signal.parent() instanceof Expr.MethodCall connect && connect.arguments().size() == 1) {
        Site site = new Site(signal.unit(), connect);
        handlers.addAll(world.handlers(Trigger.ofMember(name), site, connect.arguments().get(0)));
      }
    }
    handlers.removeIf(handler -> !writers.contains(handler.function()));
    return handlers;
  }

  static boolean isMap(Value value) {
    return value.truthy().single() instanceof Obj map
        && map.kind() == Obj.Kind.PLACEHOLDER
        && Method.named(map.name()) == Method.MEMORY_STORE;
  }

  private static List<Site> usesOf(World world, String method) {
    List<Site> uses = new ArrayList<>();
    for (Site use : List.copyOf(world.flow().program().uses(method))) {
      Expr map = Syntax.objectOf(use.node());
      if (map != null
          && !world.relevance().requests().contains(use)
          && isMap(world.statics().value(use.unit(), map))) {
        uses.add(use);
      }
    }
    return uses;
  }
}
