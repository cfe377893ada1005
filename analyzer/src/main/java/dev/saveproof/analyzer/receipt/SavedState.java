package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Memory;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** What the game's ordinary save takes from the server's memory. */
final class SavedState {
  /** The places that it reads. */
  final Set<Location> reads = new HashSet<>();

  /** The functions that it runs. */
  final Set<FunctionThing> functions = new HashSet<>();

  /** What it changes itself, such as the time of the last save. */
  private final Set<List<Site>> own = new HashSet<>();

  /** Whether a walk of it got as far as its write. */
  boolean isKnown;

  private final Set<Atom> tables = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Atom> folders = Collections.newSetFromMap(new IdentityHashMap<>());

  private final boolean hasLibrary;

  SavedState(boolean hasLibrary) {
    this.hasLibrary = hasLibrary;
  }

  void addOwn(Change change) {
    own.add(placeOf(change));
  }

  /** A setter serves saves and purchases alike, so its caller tells them apart. */
  private static List<Site> placeOf(Change change) {
    Context call = change.context.inThread(Context.Kind.CALL);
    return call == null ? List.of(change.site) : List.of(change.site, call.site());
  }

  /** Notes tables that are stored whole, and those inside them. */
  void addTables(Memory memory, Value value) {
    Deque<Atom> todo = new ArrayDeque<>(value.atoms());
    Set<Atom> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    while (!todo.isEmpty()) {
      if (todo.remove() instanceof Obj table && table.kind() == Obj.Kind.TABLE && seen.add(table)) {
        tables.add(table);
        for (Object key : memory.keys(table)) {
          todo.addAll(key == Obj.METATABLE ? List.of() : memory.get(table, key).atoms());
        }
      }
    }
  }

  /** Notes instances whose children are gone through. */
  void addFolders(Value value) {
    folders.addAll(value.atoms());
  }

  boolean includes(Change change) {
    if (own.contains(placeOf(change)) || functions.contains(change.storeCode)) {
      return false;
    }
    return switch (change.home) {
      case LIBRARY -> true;
      case STORE -> !change.commits.isEmpty();
      case MEMORY -> isInSave(change);
    };
  }

  /** Games keep these in step with the library's data through change signals. */
  private static boolean isLeaderstat(Obj value) {
    Obj folder = value.source();
    return folder != null && folder.name().equals("leaderstats");
  }

  private boolean isInSave(Change change) {
    String name = change.key.pattern();
    if (name.equals("Parent")) {
      return !Collections.disjoint(folders, change.value.atoms());
    }
    Object key =
        Patterns.namesPlayer(name) ? name.replace(Patterns.USER_NAME, Patterns.USER_ID) : name;
    boolean isNamed =
        !name.contains(Patterns.UNKNOWN) && change.key.has(Atom.Text.class) && !change.recordsId;
    for (Atom atom : change.base.atoms()) {
      if (atom instanceof Obj holder) {
        boolean isRead = !change.isInNewTable && reads.contains(new Location(holder, key));
        boolean isValue = holder.isInstance() && (name.equals("Value") || name.startsWith("@"));
        boolean isMirrored =
            isValue
                && change.accumulates
                && (change.wasLoaded || (hasLibrary && isLeaderstat(holder)));
        if (tables.contains(holder)
            || isMirrored
            || (isRead && (change.wasLoaded || isValue || change.accumulates))) {
          return true;
        }
      }
    }
    return change.wasLoaded
        && !change.isInNewTable
        && (!isKnown || !isNamed || !change.base.has(Obj.class));
  }
}
