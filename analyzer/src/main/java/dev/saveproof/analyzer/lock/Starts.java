package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where the code that touches a lock begins, which for a lock of its own key may write no save. */
final class Starts {

  private Starts() {}

  /**
   * The handlers of leaving or of closing that scripts connect, and that write the lock or the
   * save.
   */
  static List<Entry> handlers(SessionLock lock, Trigger trigger) {
    Analysis analysis = lock.analysis;
    Map<FunctionThing, Entry> handlers = new LinkedHashMap<>();
    List<Effect.Request> writes = surveyed(lock);
    writes.addAll(lock.save().writes());
    for (Effect.Request write : writes) {
      Entry entry = write.context().entry();
      Context origin = entry.origin();
      if (entry.trigger() == trigger
          && (origin == null || origin.entry().trigger() != Trigger.JOIN)
          && analysis.reachability().blocker(Context.of(entry)) == null) {
        handlers.putIfAbsent(entry.function(), entry);
      }
    }
    Set<FunctionThing> writers = isInMemory(lock) ? MemoryStores.of(analysis).writers : Set.of();
    for (Entry entry : analysis.survey().entries()) {
      if (trigger == Trigger.CLOSE
          && entry.trigger() == trigger
          && writers.contains(entry.function())) {
        handlers.putIfAbsent(entry.function(), entry);
      }
    }
    if (trigger == Trigger.LEAVE && isInMemory(lock)) {
      for (Entry entry : MemoryStores.of(analysis).handlersOf("PlayerRemoving")) {
        handlers.putIfAbsent(entry.function(), entry);
      }
    }
    return new ArrayList<>(handlers.values());
  }

  /** The other leave handlers beside the join, which may note that a player has gone. */
  static List<Entry> bookkeepers(SessionLock lock) {
    Unit unit = lock.claim().context().entry().function().unit();
    List<Entry> others = new ArrayList<>();
    for (Expr signal : unit.outline().uses("PlayerRemoving")) {
      if (unit.outline().parent(signal) instanceof Expr.MethodCall connect
          && connect.arguments().size() == 1) {
        others.addAll(
            lock.analysis
                .world()
                .handlers(Trigger.LEAVE, new Site(unit, connect), connect.arguments().get(0)));
      }
    }
    others.removeIf(other -> lock.analysis.world().relevance().includes(other.function()));
    return others;
  }

  /** As {@link #handlers}, with those that one join has connected. */
  static List<Context> exits(SessionLock lock, Tenure tenure, Trigger trigger) {
    List<Context> starts = connected(tenure, trigger);
    for (Entry handler : handlers(lock, trigger)) {
      starts.add(Context.of(handler));
    }
    return starts;
  }

  static List<Context> connected(Tenure tenure, Trigger trigger) {
    List<Context> starts = new ArrayList<>();
    for (Entry handler : tenure.visit().connected()) {
      if (handler.trigger() == trigger) {
        starts.add(Context.of(handler));
      }
    }
    return starts;
  }

  /** The timers and other threads that go on by themselves during a stay. */
  static List<Context> background(SessionLock lock, Tenure tenure) {
    List<Effect.Request> writes = surveyed(lock);
    Set<Site> ways = new HashSet<>();
    for (Effect.Request write : writes) {
      ways.addAll(write.context().sites());
    }
    Map<List<Site>, Context> starts = new LinkedHashMap<>();
    Set<Site> covered = new HashSet<>();
    for (Context start : tenure.visit().laterStarts()) {
      boolean isBackground = start.parent() != null || start.entry().trigger() == Trigger.FRAME;
      if (isBackground && (isInMemory(lock) || ways.contains(start.site()))) {
        starts.putIfAbsent(start.sites(), start);
        covered.add(start.site());
      }
    }
    for (Effect.Request write : writes) {
      Context timer =
          write.trigger() == Trigger.JOIN ? null : lock.analysis.timers().timerOf(write);
      // The save's own starts tell the timers of one helper, such as every(seconds, f), as one.
      if (timer != null
          && (timer.kind() == Context.Kind.LOOP || !write.canReach(lock.save().address()))) {
        starts.putIfAbsent(timer.sites(), timer);
      }
    }
    for (Site loop : isInMemory(lock) ? MemoryStores.of(lock.analysis).loops : Set.<Site>of()) {
      if (!covered.contains(loop) && !hasWalked(lock.joining(), loop)) {
        starts.putIfAbsent(List.of(loop), lock.analysis.world().loop(loop));
      }
    }
    return new ArrayList<>(starts.values());
  }

  private static boolean hasWalked(Tenure.Turn turn, Site loop) {
    for (Effect.Request request : turn.requests()) {
      if (request.context().sites().contains(loop)) {
        return true;
      }
    }
    return false;
  }

  /** The data store requests that can change the lock's record. */
  static List<Effect.Request> surveyed(SessionLock lock) {
    List<Effect.Request> writes = new ArrayList<>();
    for (Effect effect : lock.analysis.effects()) {
      if (effect instanceof Effect.Request write
          && write.operation().changesStore()
          && lock.isAt(write)) {
        writes.add(write);
      }
    }
    return writes;
  }

  private static boolean isInMemory(SessionLock lock) {
    return lock.stored.address().name().equals(StorePlan.MEMORY);
  }

  /** Where memory stores are written, if one holds the lock. */
  static List<Site> memoryWrites(SessionLock lock) {
    return isInMemory(lock) ? MemoryStores.of(lock.analysis).writes : List.of();
  }
}
