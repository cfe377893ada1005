package dev.saveproof.analyzer.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Moves things between slots until nothing changes. It never recurses along the flow. */
final class Solver {
  private static final int SCAN_LIMIT = 96;
  private static final int CAPACITY = 72;
  private static final long MAX_DELIVERIES = 30_000_000;

  /** An edge or a watcher stays in memory, so it counts as this many deliveries. */
  private static final int EDGE_COST = 10;

  private final Deque<Slot> changed = new ArrayDeque<>();
  private final Deque<Slot> toDefine = new ArrayDeque<>();
  private final Deque<Runnable> lastResorts = new ArrayDeque<>();
  private final Set<Thing> sought = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Thing, List<Slot>> refusals = new IdentityHashMap<>();
  private long deliveries;

  void add(Slot slot, Thing thing) {
    deliveries++;
    int weight = weight(thing);
    if (slot.weight + weight > CAPACITY && !sought.contains(thing)) {
      if (thing instanceof FunctionThing || thing instanceof Thing.Place) {
        refusals.computeIfAbsent(thing, unused -> new ArrayList<>()).add(slot);
      }
      return;
    }
    if (!isNew(slot, thing)) {
      return;
    }
    slot.weight = Math.min(CAPACITY, slot.weight + weight);
    slot.things = slot.things.with(thing);
    if (!slot.isQueued) {
      slot.isQueued = true;
      changed.add(slot);
    }
  }

  /**
   * How much of a slot's room a thing takes. Without a limit, the parameter of a deep copy would
   * get every table of the game, and pass them all on to each caller. Modules and stores always
   * fit.
   */
  private static int weight(Thing thing) {
    if (thing instanceof Thing.Place) {
      return 1;
    }
    boolean alwaysFits =
        thing instanceof TableThing table
            ? table.isModule()
            : thing instanceof Thing.Store
                || thing instanceof Thing.Pages
                || thing instanceof Thing.RequestMethod
                || thing instanceof Thing.Standard;
    return alwaysFits ? 0 : 3;
  }

  /** Lets a function or a script into every slot, those that were too full for it included. */
  void seek(Thing thing) {
    if (sought.add(thing)) {
      for (Slot slot : Objects.requireNonNullElse(refusals.remove(thing), List.<Slot>of())) {
        add(slot, thing);
      }
    }
  }

  private static boolean isNew(Slot slot, Thing thing) {
    if (slot.lookup == null && slot.things.size() > SCAN_LIMIT) {
      slot.lookup = Collections.newSetFromMap(new IdentityHashMap<>());
      slot.lookup.addAll(slot.things.toList());
    }
    return slot.lookup == null ? !slot.things.contains(thing) : slot.lookup.add(thing);
  }

  /** Whatever {@code from} holds, {@code to} holds too. */
  void connect(@Nullable Slot from, @Nullable Slot to) {
    if (from == null || to == null || from == to) {
      return;
    }
    deliveries += EDGE_COST;
    from.targets = from.targets.with(to);

    need(to, from);
    for (int i = 0; i < from.sent; i++) {
      add(to, from.things.get(i));
    }
  }

  /** Calls the watcher once for each thing that the slot holds, now or later. */
  void watch(@Nullable Slot slot, Consumer<Thing> watcher) {
    if (slot != null) {
      deliveries += EDGE_COST;
      slot.watchers = slot.watchers.with(watcher);

      for (int i = 0; i < slot.sent; i++) {
        watcher.accept(slot.things.get(i));
      }
    }
  }

  /** As {@link #watch}, for a watcher that fills {@code result}. */
  void derive(Slot result, @Nullable Slot input, Consumer<Thing> watcher) {
    need(result, input);
    watch(input, watcher);
  }

  /** Wanting {@code slot} means wanting {@code input}. */
  void need(Slot slot, @Nullable Slot input) {
    if (slot.isWanted) {
      want(input);
    } else if (input != null) {
      slot.needs = slot.needs.with(input);
    }
  }

  /** Asks for everything that a slot can hold. */
  void want(@Nullable Slot slot) {
    if (slot != null && !slot.isWanted) {
      slot.isWanted = true;
      toDefine.add(slot);
    }
  }

  /** Runs a guess once everything certain is known. */
  void lastResort(Runnable guess) {
    lastResorts.add(guess);
  }

  void solve() {
    while (!isExhausted()) {
      if (!toDefine.isEmpty()) {
        define(toDefine.remove());
      } else if (!changed.isEmpty()) {
        send(changed.remove());
      } else if (!lastResorts.isEmpty()) {
        lastResorts.remove().run();
      } else {
        return;
      }
    }
  }

  /** Whether the bound on work was reached, so that answers may be incomplete. */
  boolean isExhausted() {
    return deliveries > MAX_DELIVERIES;
  }

  private void define(Slot slot) {
    for (int i = 0; i < slot.needs.size(); i++) {
      want(slot.needs.get(i));
    }
    slot.define();
  }

  private void send(Slot slot) {

    while (slot.sent < slot.things.size()) {
      Thing thing = slot.things.get(slot.sent++);
      // Edges and watchers added from here on are given this thing when they are added.
      int watchers = slot.watchers.size();
      for (int i = 0; i < slot.targets.size(); i++) {
        add(slot.targets.get(i), thing);
      }
      for (int i = 0; i < watchers; i++) {
        slot.watchers.get(i).accept(thing);
      }
      if (!slot.isSpreading && thing.isTracked()) {
        slot.isSpreading = true;
        slot.spread();
      }
    }
    slot.isQueued = false;
  }
}
