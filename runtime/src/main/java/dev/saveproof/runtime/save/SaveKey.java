package dev.saveproof.runtime.save;

import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Address;
import dev.saveproof.runtime.engine.store.Backend;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.vm.Values;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A key that belongs to a player, written as the first user's.
 *
 * @param isSeries whether it stands for the highest numbered key of a store that is the player's
 *     own, as when each save goes under a new key
 */
public record SaveKey(Address address, boolean isSeries) {
  /** The save key of an address, or null if that names no user. */
  public static @Nullable SaveKey of(Address address) {
    User user = address.user();
    if (user == null) {
      return null;
    }
    Address first = address.renamed(user, User.FIRST);
    boolean isSeries =
        User.namedBy(first.key()) == null && (first.key().isEmpty() || isCount(first.key()));
    return new SaveKey(isSeries ? first.withKey("") : first, isSeries);
  }

  private static boolean isCount(String key) {
    return key.length() < 16 && key.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  public boolean covers(Request request) {
    return equals(of(request.address()));
  }

  /** Where this user's save is now. */
  public Address addressFor(User user, Backend backend) {
    Address own = address.renamed(User.FIRST, user);
    if (!isSeries) {
      return own;
    }
    return own.withKey(
        backend.keysOf(own).entrySet().stream()
            .filter(entry -> isCount(entry.getKey()) && entry.getValue().value() != null)
            .map(Map.Entry::getKey)
            .max(Comparator.comparingLong(Long::parseLong))
            .orElse(""));
  }

  public @Nullable Object valueFor(User user, Backend backend) {
    return backend.valueAt(addressFor(user, backend));
  }

  /** The store's name as text, with its scope unless that is the default. */
  public String storeText() {
    boolean isPlain = address.scope().equals(Address.DEFAULT_SCOPE);
    return text(address.store() + (isPlain ? "" : "/" + address.scope()));
  }

  public String keyText() {
    return isSeries ? "{newest}" : text(address.key());
  }

  public String scopeText() {
    return text(address.scope());
  }

  private static String text(String bytes) {
    return Values.toText(User.FIRST.generalize(bytes));
  }
}
