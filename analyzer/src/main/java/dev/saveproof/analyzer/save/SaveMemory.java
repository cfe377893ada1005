package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a join can do to memory, whichever way the load of a save ends. */
public final class SaveMemory {
  final Map<Location, Value> setUp = new HashMap<>();
  final Map<Location, Site> loaded = new LinkedHashMap<>();
  final Set<Location> raised = new HashSet<>();

  boolean isAdvancedByJoin;
  boolean isFilledFromTemplate;

  SaveMemory() {}

  /** Whether the join adds to what it has loaded, as it would to a count of visits. */
  public boolean isAdvancedByJoin() {
    return isAdvancedByJoin;
  }

  /** Where a successful load puts its data. */
  public Set<Location> loadedLocations() {
    return Collections.unmodifiableSet(loaded.keySet());
  }

  /** Where the loaded data goes into one of the {@link #loadedLocations}. */
  Site loadSite(Location location) {
    return Objects.requireNonNull(loaded.get(location));
  }

  public boolean receivesLoaded(Location location) {
    return loaded.containsKey(location);
  }

  /** Whether the join can set a location to true. */
  boolean raises(Location location) {
    return raised.contains(location);
  }

  /** What the join puts in a lasting location, on any path. */
  public @Nullable Value setUp(Location location) {
    return setUp.get(location);
  }

  /**
   * Whether the join can put a table of start-up's under a key that a loop gives, as when it fills
   * in missing fields.
   */
  public boolean isFilledFromTemplate() {
    return isFilledFromTemplate;
  }
}
