package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What all the servers' data stores hold. */
public final class Backend {
  private static final double HOUR_MILLIS = 3_600_000;

  private final Clock clock;
  private final Map<Address, NavigableMap<String, Version>> stores = new LinkedHashMap<>();
  private final List<BiConsumer<Address, Version>> watchers = new ArrayList<>();
  private long writes;

  public Backend(Clock clock) {
    this.clock = clock;
  }

  /** The latest version, which may be a removal. */
  public @Nullable Version latest(Address address) {
    return keysOf(address).get(address.key());
  }

  public @Nullable Object valueAt(Address address) {
    Version latest = latest(address);
    return latest == null ? null : latest.value();
  }

  /** The latest version of each key in the same store and scope. */
  public NavigableMap<String, Version> keysOf(Address address) {
    return stores.getOrDefault(address.withKey(""), Collections.emptyNavigableMap());
  }

  /** An address with an empty key for each store and scope that has been written to. */
  public Set<Address> stores() {
    return Collections.unmodifiableSet(stores.keySet());
  }

  /** Stores a value, or removes the key for null. Only the last version of each hour survives. */
  public Version write(Address address, @Nullable Object value, Version.Labels labels) {
    double now = Math.floor(clock.unixTime() * 1000);
    Version old = latest(address);
    boolean isSameHour =
        old != null && Math.floor(old.updatedAt() / HOUR_MILLIS) == Math.floor(now / HOUR_MILLIS);
    Version version =
        new Version(
            ++writes,
            value,
            old == null || old.value() == null ? now : old.createdAt(),
            now,
            labels,
            old != null && isSameHour ? old.earlier() : old);
    replace(address, version);
    watchers.forEach(watcher -> watcher.accept(address, version));
    return version;
  }

  /** Puts a version in place as it is, such as one from before the world began. */
  public void replace(Address address, @Nullable Version version) {
    stores
        .computeIfAbsent(address.withKey(""), unused -> new TreeMap<>())
        .compute(address.key(), (key, old) -> version);
  }

  void watch(BiConsumer<Address, Version> watcher) {
    watchers.add(watcher);
  }
}
