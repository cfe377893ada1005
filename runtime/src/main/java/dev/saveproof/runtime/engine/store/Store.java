package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.instance.Placeholder;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Values;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What stands behind one DataStore object: its name, and its cache. */
final class Store {
  private static final double CACHE_SECONDS = 4;
  private static final int MAX_KEY_BYTES = 50;

  /** A version, or null for a key that was found absent. */
  record Cached(@Nullable Version version, double at) {}

  private final Server server;
  private final Address base;
  private final Map<Address, Cached> cache = new HashMap<>();

  /** An empty scope stands for all scopes, with each key written as {@code scope/key}. */
  Store(Server server, Address base) {
    this.server = server;
    this.base = base;
  }

  static Store of(Instance object) {
    return object.state(Store.class);
  }

  Server server() {
    return server;
  }

  Address base() {
    return base;
  }

  /** The address that a call's first argument names. */
  Address address(Args args) {
    return address(args.get(1));
  }

  Address address(@Nullable Object argument) {
    String key = argument instanceof Placeholder gap ? gap.name() : Values.toStringOrNull(argument);
    if (key == null) {
      throw server
          .stores()
          .invalid(
              base,
              argument == null
                  ? "Argument 1 missing or nil"
                  : "Unable to cast value to std::string");
    }
    int slash = base.scope().isEmpty() ? key.indexOf('/') : -1;
    Address address =
        slash < 0
            ? base.withKey(key)
            : new Address(base.store(), key.substring(0, slash), false, key.substring(slash + 1));
    if (address.key().isEmpty()) {
      throw server.stores().invalid(address, "101: Key name can't be empty.");
    } else if (address.key().length() > MAX_KEY_BYTES) {
      throw server.stores().invalid(address, "102: Key name exceeds the 50 character limit.");
    } else if (!Serialization.isUtf8(key)) {
      throw server.stores().invalid(address, "104: Key name is not valid UTF-8.");
    }
    return address;
  }

  @Nullable Cached cached(Address address) {
    Cached entry = cache.get(address);
    return entry != null && server.clock() - entry.at < CACHE_SECONDS ? entry : null;
  }

  void remember(Address address, @Nullable Version version) {
    cache.put(address, new Cached(version, server.clock()));
  }

  /** A fresh copy of a version's value, and its key info. */
  @Nullable Object[] results(@Nullable Version version) {
    if (version == null || version.value() == null) {
      return Values.of(null, null);
    }
    Object value = Serialization.toLuau(server, version.value());
    if (base.isOrdered()) {
      return Values.of(value, null);
    }
    Instance info =
        Instance.ofEngine(server, "DataStoreKeyInfo", "Instance")
            .withState(version.labels())
            .with("Version", version.id())
            .with("CreatedTime", version.createdAt())
            .with("UpdatedTime", version.updatedAt());
    return Values.of(value, info);
  }

  /** Caches a version, and gives its {@link #results}. */
  @Nullable Object[] receive(Address address, @Nullable Version version) {
    remember(address, version);
    return results(version);
  }
}
