package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.value.Holder;
import dev.saveproof.analyzer.value.Obj;
import org.jspecify.annotations.Nullable;

/**
 * A changeable place, named so that it is the same in every walk.
 *
 * @param key a {@link Variable} of a frame, or the key of an object's cell
 */
public record Location(Holder holder, Object key) {
  /** The key under which a list says whether the player is one of its items. */
  static final String LISTS_PLAYER = "\0" + Patterns.USER_ID;

  private static final String CHILD = "/";
  private static final String ATTRIBUTE = "@";
  private static final String TAG = "#";

  static String childKey(String name) {
    return CHILD + name;
  }

  static String attributeKey(String name) {
    return ATTRIBUTE + name;
  }

  static String tagKey(String name) {
    return TAG + name;
  }

  static boolean isChildKey(Object key) {
    return key instanceof String text && text.startsWith(CHILD);
  }

  /** The attribute that this is, if it is one. */
  public @Nullable String attribute() {
    return isOfInstance() && key instanceof String text && text.startsWith(ATTRIBUTE)
        ? text.substring(1)
        : null;
  }

  public boolean isKeyedByPlayer() {
    return key instanceof String text && Patterns.namesPlayer(text);
  }

  public boolean isOfInstance() {
    return holder instanceof Obj obj && obj.isInstance();
  }

  private Object owner() {
    return holder instanceof Obj obj ? obj.identity() : "";
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Location location
        && key.equals(location.key)
        && owner().equals(location.owner());
  }

  @Override
  public int hashCode() {
    return 31 * owner().hashCode() + key.hashCode();
  }
}
