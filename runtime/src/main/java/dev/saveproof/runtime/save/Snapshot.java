package dev.saveproof.runtime.save;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Address;
import dev.saveproof.runtime.engine.store.Backend;
import dev.saveproof.runtime.engine.store.Version;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that is stored for the first user. Immutable, and can be planted for any user. */
public final class Snapshot {
  public static final Snapshot EMPTY = new Snapshot(Map.of(), Map.of());

  private final Map<Address, Version> versions;
  private final Map<SaveKey, Address> addresses;

  private Snapshot(Map<Address, Version> versions, Map<SaveKey, Address> addresses) {
    this.versions = versions;
    this.addresses = addresses;
  }

  public static Snapshot of(Backend backend) {
    Map<Address, Version> versions = new LinkedHashMap<>();
    Map<SaveKey, Address> addresses = new LinkedHashMap<>();
    for (Address store : backend.stores()) {
      backend
          .keysOf(store)
          .forEach(
              (name, version) -> {
                Address address = store.withKey(name);
                SaveKey key = SaveKey.of(address);
                if (key != null && User.FIRST.equals(address.user()) && version.value() != null) {
                  versions.put(address, version);
                  addresses.put(key, key.addressFor(User.FIRST, backend));
                }
              });
    }
    return new Snapshot(versions, addresses);
  }

  public Set<SaveKey> keys() {
    return Collections.unmodifiableSet(addresses.keySet());
  }

  public @Nullable Object valueOf(SaveKey key) {
    Version version = versions.get(addresses.get(key));
    return version == null ? null : version.value();
  }

  public @Nullable Object valueOf(Field field) {
    return field.in(valueOf(field.key()));
  }

  /** With these fields set. Each must be in one of its keys. */
  public Snapshot with(Map<Field, Object> values) {
    Map<Address, Version> changed = new LinkedHashMap<>(versions);
    values.forEach(
        (field, value) ->
            changed.computeIfPresent(
                addresses.get(field.key()),
                (address, old) ->
                    new Version(
                        old.number(),
                        Leaves.with(old.value(), field, value),
                        old.createdAt(),
                        old.updatedAt(),
                        old.labels(),
                        null)));
    return new Snapshot(changed, addresses);
  }

  /** With another snapshot's contents for the keys that pass a test. */
  public Snapshot taking(Snapshot other, Predicate<SaveKey> wanted) {
    Map<Address, Version> mergedVersions = new LinkedHashMap<>(versions);
    Map<SaveKey, Address> mergedAddresses = new LinkedHashMap<>(addresses);
    other.versions.forEach(
        (address, version) -> {
          SaveKey key = requireNonNull(SaveKey.of(address));
          if (wanted.test(key)) {
            mergedVersions.put(address, version);
            mergedAddresses.put(key, requireNonNull(other.addresses.get(key)));
          }
        });
    return new Snapshot(mergedVersions, mergedAddresses);
  }

  /** Stores it as a user's, as if from an earlier visit. */
  public void plant(Backend backend, User user) {
    versions.forEach(
        (address, old) ->
            backend.replace(
                address.renamed(User.FIRST, user),
                new Version(
                    0,
                    Leaves.renamed(old.value(), User.FIRST, user),
                    old.createdAt(),
                    old.updatedAt(),
                    old.labels(),
                    null)));
  }
}
