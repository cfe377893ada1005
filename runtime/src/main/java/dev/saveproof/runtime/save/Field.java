package dev.saveproof.runtime.save;

import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Backend;
import dev.saveproof.runtime.vm.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One place inside a save.
 *
 * @param path each step is a String key, an Integer index from 0, or a {@link Step}
 */
public record Field(SaveKey key, List<Object> path) {
  /** A step that is neither a key nor an index. */
  public enum Step {
    /** From a string to the value that it spells. */
    INTO_JSON,
    /** From a string such as "12;3" to the list of its parts. */
    INTO_PARTS
  }

  public Field {
    path = List.copyOf(path);
  }

  /** The save as a whole. */
  public static Field root(SaveKey key) {
    return new Field(key, List.of());
  }

  public Field then(Object step) {
    List<Object> longer = new ArrayList<>(path);
    longer.add(step);
    return new Field(key, longer);
  }

  /** What holds it. The root holds itself. */
  public Field container() {
    return new Field(key, path.subList(0, Math.max(0, path.size() - 1)));
  }

  public boolean isFirstOfList() {
    return !path.isEmpty() && path.get(path.size() - 1).equals(0);
  }

  /** The last key on its path; the store's name if there is none. */
  public String name() {
    for (int i = path.size() - 1; i >= 0; i--) {
      if (path.get(i) instanceof String name) {
        return name;
      }
    }
    return key.address().store();
  }

  /** What is in this place of a save, if anything. */
  public @Nullable Object in(@Nullable Object save) {
    Object value = save;
    for (Object step : path) {
      value = Leaves.child(value, step);
    }
    return value;
  }

  public @Nullable Object valueFor(User user, Backend backend) {
    return in(key.valueFor(user, backend));
  }

  /** As in Luau, such as {@code Stats.Coins} or {@code [2]}; empty for the root. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (Object step : path) {
      if (step instanceof Integer index) {
        text.append('[').append(index + 1).append(']');
      } else if (step instanceof String name) {
        text.append(text.isEmpty() ? "" : ".").append(name);
      }
    }
    return Values.toText(text.toString());
  }

  /** What a sentence calls it. */
  public String title() {
    String text = text();
    return text.isEmpty() || text.startsWith("[") ? key.storeText() + text : text;
  }
}
