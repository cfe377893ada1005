package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets a save's load end either way, and notes what the join does to memory. */
final class LearningPlan extends VisitPlan {
  private record Change(Location location, Value value, Site site, boolean isLasting) {}

  private final List<Change> changes = new ArrayList<>();
  private final Map<Location, Value> setUp = new HashMap<>();
  private final Map<Location, Site> loaded = new LinkedHashMap<>();
  private final Set<Location> raised = new HashSet<>();
  private @Nullable Walker walker;

  private boolean keepsLoaded;

  LearningPlan(World world, Address address, Route route) {
    super(address, route, new Play(world));
  }

  void observe(Walker observed) {
    walker = observed;
  }

  private boolean holdsLoaded(Value value) {
    return Marks.has(Objects.requireNonNull(walker).deepMarks(value), Marks.LOADED);
  }

  @Override
  void endJoin() {
    super.endJoin();
    for (Change change : changes) {
      if (change.value().has(Atom.Basic.TRUE)) {
        raised.add(change.location());
      }
      if (change.isLasting()) {
        setUp.merge(change.location(), change.value(), Value::or);
      }
      if (holdsLoaded(change.value())) {
        loaded.putIfAbsent(change.location(), change.site());
        keepsLoaded |= change.isLasting();
      }
    }
    changes.clear();
  }

  /** Whether the loaded data, or something decided by it, outlives the join. */
  boolean keepsLoaded() {
    return keepsLoaded;
  }

  Set<Location> loadedLocations() {
    return loaded.keySet();
  }

  /** Where the loaded data goes into one of the {@link #loadedLocations}. */
  Site loadSite(Location location) {
    return Objects.requireNonNull(loaded.get(location));
  }

  /** Whether the join can set a location to true. */
  boolean raises(Location location) {
    return raised.contains(location);
  }

  /** Whether a successful load puts its data here. */
  boolean receivesLoaded(Location location) {
    return loaded.containsKey(location);
  }

  /** What the join puts in a lasting location, on any path. */
  @Nullable Value setUp(Location location) {
    return setUp.get(location);
  }

  @Override
  public Outcome outcome(Operation operation, List<Address> addresses) {
    return setsUp() && operation.reads() && isAboutSave(addresses)
        ? Outcome.EITHER
        : Outcome.SUCCEEDS;
  }

  @Override
  public Value stored(List<Address> addresses) {
    return setsUp() && isAboutSave(addresses) ? Value.UNKNOWN.marked(Marks.LOADED) : Value.UNKNOWN;
  }

  @Override
  public Value onRead(Location location, Value value) {
    return setsUp() ? value : play.after(location, value);
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (setsUp()) {
      changes.add(new Change(location, value, site, isLasting));
      keepsLoaded |= isLasting && Marks.has(guardMarks, Marks.LOADED);
    }
  }

  @Override
  public void onEscape(Values values) {
    for (int i = 0; i < values.size() && setsUp() && !keepsLoaded; i++) {
      keepsLoaded = holdsLoaded(values.get(i));
    }
  }
}
