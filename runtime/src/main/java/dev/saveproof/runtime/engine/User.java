package dev.saveproof.runtime.engine;

import org.jspecify.annotations.Nullable;

/** A simulated person, numbered from 1 to 99. Their id and name can be recognised in any key. */
public record User(int number) {
  private static final String ID_PREFIX = "71420535";
  private static final String NAME_PREFIX = "Tester";
  private static final long ID_BASE = Long.parseLong(ID_PREFIX) * 100;

  /** Longer strings are data, and searching them all would be slow. */
  private static final int LONGEST_KEY = 256;

  public static final User FIRST = new User(1);

  /** The user that a number or a string names, if any. */
  public static @Nullable User namedBy(@Nullable Object value) {
    if (value instanceof Double id) {
      return id > ID_BASE && id < ID_BASE + 100 ? new User((int) (id - ID_BASE)) : null;
    }
    if (value instanceof String text
        && text.length() >= NAME_PREFIX.length() + 2
        && text.length() <= LONGEST_KEY) {
      User byId = after(ID_PREFIX, text);
      return byId != null ? byId : after(NAME_PREFIX, text);
    }
    return null;
  }

  private static @Nullable User after(String prefix, String text) {
    int start = text.indexOf(prefix) + prefix.length();
    if (start < prefix.length() || start + 2 > text.length()) {
      return null;
    }
    int tens = Character.digit(text.charAt(start), 10);
    int ones = Character.digit(text.charAt(start + 1), 10);
    return tens < 0 || ones < 0 ? null : new User(tens * 10 + ones);
  }

  public double id() {
    return (double) (ID_BASE + number);
  }

  public String idText() {
    return Long.toString(ID_BASE + number);
  }

  public String name() {
    return NAME_PREFIX + (number < 10 ? "0" : "") + number;
  }

  /** The text with this user's id and name replaced by those of another. */
  public String rename(String text, User other) {
    return text.replace(idText(), other.idText()).replace(name(), other.name());
  }

  /** The text with this user's id and name replaced by {@code {UserId}} and {@code {Name}}. */
  public String generalize(String text) {
    return text.replace(idText(), "{UserId}").replace(name(), "{Name}");
  }
}
