package dev.saveproof.runtime.save;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Json;
import dev.saveproof.runtime.vm.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes stored values apart and puts them together again, looking inside strings. */
public final class Leaves {
  private static final int MAX_SHOWN = 60;
  private static final Pattern DELIMITED = Pattern.compile("[\\d.]++([;,|])");

  private Leaves() {}

  /** Every plain value and every empty table of a save, in the order in which they are stored. */
  public static Map<Field, Object> of(SaveKey key, @Nullable Object save) {
    Map<Field, Object> leaves = new LinkedHashMap<>();
    collect(Field.root(key), save, leaves);
    return leaves;
  }

  private static void collect(Field at, @Nullable Object value, Map<Field, Object> leaves) {
    Object spelled = spelledBy(value);
    if (spelled != null) {
      collect(at.then(Field.Step.INTO_JSON), spelled, leaves);
    } else if (value instanceof String text && separatorOf(text) != null) {
      collect(at.then(Field.Step.INTO_PARTS), child(text, Field.Step.INTO_PARTS), leaves);
    } else if (value instanceof Map<?, ?> entries && !entries.isEmpty()) {
      entries.forEach((name, item) -> collect(at.then(name), item, leaves));
    } else if (value instanceof List<?> items && !items.isEmpty()) {
      for (int i = 0; i < items.size(); i++) {
        collect(at.then(i), items.get(i), leaves);
      }
    } else if (value != null) {
      leaves.put(at, value);
    }
  }

  /** The table or number that a string spells, if it is a string and does. */
  private static @Nullable Object spelledBy(@Nullable Object value) {
    if (!(value instanceof String text)
        || text.isEmpty()
        || "{[0123456789".indexOf(text.charAt(0)) < 0) {
      return null;
    }
    try {
      return Json.parse(text);
    } catch (IOException | IllegalArgumentException plainText) {
      return null;
    }
  }

  private static @Nullable String separatorOf(@Nullable Object value) {
    Matcher parts = DELIMITED.matcher(value instanceof String text ? text : "");
    return parts.lookingAt() ? parts.group(1) : null;
  }

  static @Nullable Object child(@Nullable Object value, Object step) {
    if (step == Field.Step.INTO_PARTS) {
      String separator = separatorOf(value);
      return separator != null && value instanceof String text
          ? List.of(text.split(Pattern.quote(separator), -1))
          : null;
    } else if (step == Field.Step.INTO_JSON) {
      return value instanceof String ? spelledBy(value) : value;
    } else if (value instanceof List<?> items && step instanceof Integer index) {
      return index < items.size() ? items.get(index) : null;
    }
    return value instanceof Map<?, ?> entries ? entries.get(step) : null;
  }

  /** A copy of a save with one field set. */
  static Object with(@Nullable Object save, Field field, Object value) {
    return with(save, field.path(), value);
  }

  private static Object with(@Nullable Object holder, List<Object> path, Object value) {
    if (path.isEmpty()) {
      return value;
    }
    Object step = path.get(0);
    Object changed = with(child(holder, step), path.subList(1, path.size()), value);
    if (step == Field.Step.INTO_JSON) {
      return Json.write(changed);
    } else if (step == Field.Step.INTO_PARTS) {
      return ((List<?>) changed)
          .stream()
              .map(String::valueOf)
              .collect(Collectors.joining(requireNonNull(separatorOf(holder))));
    } else if (step instanceof Integer index) {
      List<@Nullable Object> items =
          new ArrayList<>(holder instanceof List<?> old ? old : List.of());
      items.addAll(Collections.nCopies(Math.max(0, index + 1 - items.size()), changed));
      items.set(index, changed);
      return Collections.unmodifiableList(items);
    }
    Map<Object, Object> entries =
        new LinkedHashMap<>(holder instanceof Map<?, ?> old ? old : Map.of());
    entries.put(step, changed);
    return Collections.unmodifiableMap(entries);
  }

  /** A copy with one user's id and name replaced by another's, wherever they appear. */
  static @Nullable Object renamed(@Nullable Object value, User from, User to) {
    if (value instanceof String text) {
      return from.rename(text, to);
    } else if (value instanceof List<?> items) {
      return items.stream().map(item -> renamed(item, from, to)).toList();
    } else if (value instanceof Map<?, ?> entries) {
      Map<String, @Nullable Object> copy = new LinkedHashMap<>();
      entries.forEach(
          (name, item) -> copy.put(from.rename(name.toString(), to), renamed(item, from, to)));
      return Collections.unmodifiableMap(copy);
    }
    return value instanceof Double number && number == from.id() ? (Object) to.id() : value;
  }

  /** A stored value as short text. */
  public static String show(@Nullable Object value) {
    if (value == null) {
      return "nil";
    } else if (value instanceof List<?> items && items.isEmpty()) {
      return "{}";
    }
    String text = Values.toText(Json.write(value));
    return text.length() <= MAX_SHOWN ? text : text.substring(0, MAX_SHOWN) + "...";
  }
}
