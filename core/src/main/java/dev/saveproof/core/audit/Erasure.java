package dev.saveproof.core.audit;

import dev.saveproof.analyzer.layout.KeyPattern;
import dev.saveproof.analyzer.layout.KeyPattern.Kind;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether Roblox's automated right-to-be-forgotten processing can find a key that holds a player's
 * data. It takes templates in which {@code {UserId}} is the only part that varies.
 *
 * @param reason why not, and what to do; nothing where there is a template
 */
public record Erasure(Verdict verdict, @Nullable Template template, String reason) {
  /** How many templates Roblox takes for one experience. */
  public static final int MAX_TEMPLATES = 100;

  /** Whether a template matches. */
  public enum Verdict {
    MATCHED,
    UNMATCHED,
    UNKNOWN
  }

  /** One of Roblox's {@code user_data_templates}. Without a key, it deletes the whole store. */
  public record Template(boolean isOrdered, String store, @Nullable String key, String scope) {}

  /** Null for a key that is certainly not made from a player. */
  public static @Nullable Erasure of(StoredKey stored) {
    KeyPattern name = stored.store().name();
    KeyPattern scope = stored.store().scope();
    KeyPattern key = stored.key();
    boolean isOrdered = stored.store().kind() == StoredKey.Kind.ORDERED;
    if (name.has(Kind.USER_ID) && !name.has(Kind.USER_NAME) && !name.has(Kind.UNKNOWN)) {
      return isOrdered
          ? not(
              Verdict.UNMATCHED,
              "a template deletes only standard stores as a whole; put the user id in the key")
          : new Erasure(Verdict.MATCHED, new Template(false, name.display(), null, ""), "");
    }
    if (key == null) {
      return null;
    }
    if (Stream.of(name, scope, key).anyMatch(part -> part.has(Kind.USER_NAME))) {
      return not(
          Verdict.UNMATCHED,
          "a template cannot hold a player's name; make the key from the user id alone");
    }
    if (Stream.of(name, scope, key).noneMatch(part -> part.has(Kind.USER_ID))) {
      return Stream.of(name, scope, key).anyMatch(part -> part.has(Kind.UNKNOWN))
              || stored.isPlayerSave()
          ? not(
              Verdict.UNKNOWN,
              "its name is worked out at run time; if it is a player's, it needs a fixed pattern around the user id")
          : null;
    }
    if (Stream.of(name, scope, key).anyMatch(part -> part.has(Kind.UNKNOWN))) {
      return not(
          Verdict.UNKNOWN,
          "a part beside the user id is worked out at run time, and each of its values needs its own template");
    }
    if (stored.store().kind() == StoredKey.Kind.GLOBAL) {
      return not(
          Verdict.UNKNOWN,
          "a template needs the store's name, so look up the global store's in the Data Stores Manager");
    }
    return new Erasure(
        Verdict.MATCHED,
        new Template(isOrdered, name.display(), key.display(), scope.display()),
        "");
  }

  private static Erasure not(Verdict verdict, String reason) {
    return new Erasure(verdict, null, reason);
  }
}
