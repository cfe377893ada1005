package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.User;
import org.jspecify.annotations.Nullable;

/** Where a value is stored. The strings are Luau strings. */
public record Address(String store, String scope, boolean isOrdered, String key) {
  public static final String DEFAULT_SCOPE = "global";

  public Address withKey(String other) {
    return new Address(store, scope, isOrdered, other);
  }

  /** The user that its key, scope or store names. */
  public @Nullable User user() {
    User user = User.namedBy(key);
    user = user != null ? user : User.namedBy(scope);
    return user != null ? user : User.namedBy(store);
  }

  /** The same place for another user. */
  public Address renamed(User from, User to) {
    return new Address(
        from.rename(store, to), from.rename(scope, to), isOrdered, from.rename(key, to));
  }
}
