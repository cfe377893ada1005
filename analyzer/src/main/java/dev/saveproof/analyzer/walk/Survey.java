package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.Local;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Skims every entry of the game that can lead to a request or runs at shutdown. */
public final class Survey {
  /** How often one connection is walked, when several callers make it with their own values. */
  private static final int MAX_COPIES = 12;

  private final World world;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Effect> effects = new ArrayList<>();
  private final Set<FunctionThing> entered = new HashSet<>();
  private final Map<List<Object>, Integer> copies = new HashMap<>();
  private final Plan plan =
      new Plan.Skim() {
        @Override
        public void onEnter(FunctionThing function) {
          entered.add(function);
        }
      };

  public Survey(World world) {
    this.world = world;
    List<FunctionThing> functions = new ArrayList<>(world.relevance.functions());
    for (FunctionThing function : functions) {
      if (function.isScript()) {
        walkFrom(root(Trigger.START, function, Values.NONE));
      }
    }
    for (FunctionThing function : functions) {
      if (!function.isScript() && !entered.contains(function) && isUncalledExport(function)) {
        walkFrom(root(Trigger.EXPORT, function, anyArguments(function)));
      }
    }
  }

  public List<Entry> entries() {
    return entries;
  }

  public List<Effect> effects() {
    return effects;
  }

  private Entry root(Trigger trigger, FunctionThing function, Values arguments) {
    return new Entry(
        trigger,
        function.site(),
        function,
        null,
        new Restart.Call(world.closure(function), arguments));
  }

  private boolean isUncalledExport(FunctionThing function) {
    for (Site caller : world.flow.callers(function)) {
      if (!isInside(caller, function.site())) {
        return false;
      }
    }
    return world.flow.isExported(function);
  }

  private static boolean isInside(Site inner, Site outer) {
    return inner.unit() == outer.unit()
        && inner.node().start() >= outer.node().start()
        && inner.node().end() <= outer.node().end();
  }

  private Values anyArguments(FunctionThing function) {
    List<Local> parameters = function.syntax().parameters();
    Value[] arguments = new Value[parameters.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] =
          world.statics.passedIn(
              function.unit(), function.unit().outline().variable(parameters.get(i)));
    }
    return Values.of(arguments).then(Values.unknown(0));
  }

  private void walkFrom(Entry root) {
    Deque<Entry> todo = new ArrayDeque<>(List.of(root));
    while (!todo.isEmpty()) {
      Entry entry = todo.remove();
      Walker walker = new Walker(world, plan);
      entries.add(entry);
      effects.addAll(walker.run(entry));
      for (Entry connected : walker.takeConnected()) {
        if ((connected.trigger() == Trigger.CLOSE || world.relevance.includes(connected.function()))
            && isNew(connected)) {
          todo.add(connected);
        }
      }
    }
  }

  /** New means: through other calls than before, and not too often. */
  private boolean isNew(Entry entry) {
    List<Object> path = new ArrayList<>(List.of(entry.site(), entry.function()));
    List<Object> connection = List.copyOf(path);
    for (Context link = entry.origin(); link != null; link = link.parent()) {
      path.add(link.site());
    }
    return copies.merge(path, 1, Integer::sum) == 1
        && copies.merge(connection, 1, Integer::sum) <= MAX_COPIES;
  }
}
