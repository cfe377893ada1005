package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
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
  private final Set<List<Object>> paths = new HashSet<>();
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
        walkFrom(world.entry(Trigger.START, function));
      }
    }
    for (FunctionThing function : functions) {
      if (!function.isScript() && !entered.contains(function) && isUncalledExport(function)) {
        walkFrom(world.entry(function.isKnitRemote() ? Trigger.REMOTE : Trigger.EXPORT, function));
      }
    }
  }

  public List<Entry> entries() {
    return entries;
  }

  public List<Effect> effects() {
    return effects;
  }

  private boolean isUncalledExport(FunctionThing function) {
    for (Site caller : world.flow.callers(function)) {
      if (!function.site().contains(caller)) {
        return false;
      }
    }
    return world.flow.isExported(function);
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
    List<Object> connection = new ArrayList<>(path);
    for (Context link = entry.origin(); link != null; link = link.parent()) {
      path.add(link.site());
      if (link.start() instanceof Restart.Call call) {
        // A wrapper that connects for many handlers is another connection for each.
        connection.addAll(call.arguments().functions());
        path.addAll(call.arguments().functions());
      }
    }
    return paths.add(path) && copies.merge(connection, 1, Integer::sum) <= MAX_COPIES;
  }
}
