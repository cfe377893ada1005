package dev.saveproof.runtime.memory;

import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import org.jspecify.annotations.Nullable;

/**
 * The player whom something in memory belongs to.
 *
 * @param key what the game files it under: their Player, id or key
 */
public record Owner(User user, Object key) {
  /** The owner that a Player, an id or a string with an id or a name in it stands for. */
  static @Nullable Owner namedBy(@Nullable Object value) {
    User user =
        value instanceof Instance instance && instance.className().equals("Player")
            ? User.namedBy(instance.name())
            : User.namedBy(value);
    return user == null || value == null ? null : new Owner(user, value);
  }
}
