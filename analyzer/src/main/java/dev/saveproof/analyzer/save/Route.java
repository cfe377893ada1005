package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.walk.Walker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The ways through a game that one player's stay takes: to the load of a save, then to its writes.
 */
final class Route {
  /** What a walk of the join saw, and the handlers that it connected on the way. */
  record Arrival(List<Effect> effects, List<Entry> connected) {}

  private final PlayerSave save;
  private final Reachability reachability;
  private final Map<FunctionThing, Entry> joins = new LinkedHashMap<>();
  private final Set<FunctionThing> loadHandlers = new HashSet<>();
  private final Set<FunctionThing> towardsLoad = new HashSet<>();
  private final Set<FunctionThing> towardsWrite = new HashSet<>();

  Route(PlayerSave save, Reachability reachability) {
    this.save = save;
    this.reachability = reachability;
    Set<Entry> loading = new HashSet<>();
    for (Effect.Request load : save.loads()) {
      Entry entry = load.context().entry();
      Entry join = outermostHandler(entry);
      joins.putIfAbsent(join.function(), join);
      for (Context link = load.context(); link != null; link = link.entry().origin()) {
        loadHandlers.add(link.entry().function());
      }
      // A later update in a loop is the player's timer, and no part of the load.
      if (loading.add(entry) || load.operation() == Operation.GET || !load.context().isInLoop()) {
        addFunctions(load.context(), towardsLoad);
      }
    }
    for (Effect.Request write : save.writes()) {
      addFunctions(write.context(), towardsWrite);
    }
  }

  /** The handler that a script connects, through which this entry gets connected. */
  static Entry outermostHandler(Entry entry) {
    Entry handler = entry;
    Context origin = handler.origin();
    while (origin != null && origin.entry().origin() != null && handler.trigger() != Trigger.JOIN) {
      handler = origin.entry();
      origin = handler.origin();
    }
    return handler;
  }

  /** Adds the functions on the way to a context, back to a join or else to its script. */
  private static void addFunctions(@Nullable Context context, Set<FunctionThing> functions) {
    for (Context link = context;
        link != null;
        link = link.parent() == null ? link.entry().origin() : link.parent()) {
      FunctionThing function = link.function();
      if (function != null && !function.isScript()) {
        functions.add(function);
      }
      if (link.parent() == null && link.entry().trigger() == Trigger.JOIN) {
        return;
      }
    }
  }

  /** A thread that only saves, such as a player's timer, does so after the load, not before. */
  boolean onlySaves(FunctionThing function) {
    return towardsWrite.contains(function) && !towardsLoad.contains(function);
  }

  /** Walks the handlers that lead to the load. */
  Arrival join(Walker walker) {
    Arrival arrival = new Arrival(new ArrayList<>(), new ArrayList<>());
    Deque<Entry> todo = new ArrayDeque<>(joins.values());
    Set<FunctionThing> done = new HashSet<>();
    while (!todo.isEmpty()) {
      Entry entry = todo.remove();
      if (done.add(entry.function())) {
        arrival.effects().addAll(walker.run(entry));
        for (Entry handler : walker.takeConnected()) {
          (loadHandlers.contains(handler.function()) ? todo : arrival.connected()).add(handler);
        }
      }
    }
    return arrival;
  }

  /** Where each later write of the save begins, the routine ones first and leaving before all. */
  List<Context> laterStarts(Walker walker, Arrival arrival) {
    List<Context> starts = new ArrayList<>(walker.postponed());
    for (Entry handler : arrival.connected()) {
      if (towardsWrite.contains(handler.function())) {
        starts.add(Context.of(handler));
      }
    }
    Set<Object> seen = new HashSet<>();
    boolean isLoadLive = reachability.isLive(save.loads().get(0).context().entry());
    for (Effect.Request write : save.writes()) {
      Context start = startOf(write.context());
      if (start != null
          && !isSetUpByJoin(start)
          && (!isLoadLive || reachability.canBeLive(start.entry()))
          && seen.add(List.of(start.site(), start.entry().function()))) {
        starts.add(start);
      }
    }
    starts.sort((first, second) -> rank(first) - rank(second));
    return starts;
  }

  private static int rank(Context start) {
    return start.entry().trigger() == Trigger.LEAVE ? 0 : isRoutine(start) ? 1 : 2;
  }

  /** A handler begins at its entry; a script's own code, at the loop or thread that outlasts it. */
  private static @Nullable Context startOf(Context context) {
    List<Context> chain = context.chain();
    Trigger trigger = context.entry().trigger();
    for (int i = 1;
        i < chain.size() && (trigger == Trigger.START || trigger == Trigger.EXPORT);
        i++) {
      Context link = chain.get(i);
      if (link.kind() == Context.Kind.LOOP
          && (trigger == Trigger.START || link.thread() != chain.get(0))) {
        return link;
      }
      if (link.kind() == Context.Kind.CALL && chain.get(i - 1).kind().startsThread() && i > 1) {
        return link;
      }
    }
    return trigger == Trigger.START ? null : chain.get(0);
  }

  /** Such a start exists only if the join got that far, which the walk of the join finds out. */
  private boolean isSetUpByJoin(Context start) {
    Set<FunctionThing> above = new HashSet<>();
    addFunctions(start.parent() == null ? start.entry().origin() : start, above);
    return joins.containsKey(start.entry().function()) || !Collections.disjoint(above, towardsLoad);
  }

  /** Whether a start comes by itself, without a player's or an admin's asking. */
  static boolean isRoutine(Context start) {
    return start.parent() != null
        || switch (start.entry().trigger()) {
          case JOIN, LEAVE, CLOSE, FRAME -> true;
          default -> false;
        };
  }
}
