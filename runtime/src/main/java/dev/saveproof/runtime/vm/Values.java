package dev.saveproof.runtime.vm;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Luau values are plain Java objects: nil is {@code null}, and the rest are {@link Boolean}, {@link
 * Double}, {@link String}, {@link Table}, {@link LuauFunction}, {@link Coroutine}, {@link Buffer},
 * {@link Vector} and {@link HostObject}.
 *
 * <p>Each char of a string is one byte; convert real text with {@link #fromText} and {@link
 * #toText}. Any {@link Number} that a host hands in becomes a {@code Double}. An {@code Object[]}
 * is never a value: it is a list of them, such as a function's results.
 */
public final class Values {
  /** No values at all. */
  public static final @Nullable Object[] NONE = {};

  private Values() {}

  /** Several values, as in {@code return Values.of(value, keyInfo)}. */
  public static @Nullable Object[] of(@Nullable Object... values) {
    return values;
  }

  /** The first of some values, or nil if there are none. */
  public static @Nullable Object first(@Nullable Object[] values) {
    return values.length == 0 ? null : values[0];
  }

  public static boolean isTruthy(@Nullable Object value) {
    return value instanceof Boolean flag ? flag : value != null;
  }

  /** Equality without {@code __eq}. */
  public static boolean rawEquals(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Double number) {
      return right instanceof Double other && number.doubleValue() == other.doubleValue();
    }
    if (left instanceof String text) {
      return text.equals(right);
    }
    if (left instanceof Boolean flag) {
      return flag.equals(right);
    }
    if (left instanceof Vector vector) {
      return right instanceof Vector other
          && vector.x() == other.x()
          && vector.y() == other.y()
          && vector.z() == other.z();
    }
    return left == right;
  }

  /** What {@code type} returns. */
  public static String type(@Nullable Object value) {
    if (value == null) {
      return "nil";
    } else if (value instanceof String) {
      return "string";
    } else if (value instanceof Table) {
      return "table";
    } else if (value instanceof Double) {
      return "number";
    } else if (value instanceof Boolean) {
      return "boolean";
    } else if (value instanceof LuauFunction) {
      return "function";
    } else if (value instanceof Coroutine) {
      return "thread";
    } else if (value instanceof Buffer) {
      return "buffer";
    } else if (value instanceof Vector) {
      return "vector";
    }
    return "userdata";
  }

  /** A number, or a string that spells one; otherwise null. */
  public static @Nullable Double toNumber(@Nullable Object value) {
    if (value instanceof Double number) {
      return number;
    }
    return value instanceof String text ? Numbers.parse(text) : null;
  }

  /** A string, or a number written out; otherwise null. */
  public static @Nullable String toStringOrNull(@Nullable Object value) {
    if (value instanceof String text) {
      return text;
    }
    return value instanceof Double number ? Numbers.format(number) : null;
  }

  /** Text as a Luau string in UTF-8. */
  public static String fromText(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
  }

  /** A Luau string read as UTF-8. */
  public static String toText(String bytes) {
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
  }

  static @Nullable Object normalize(@Nullable Object value) {
    if (!(value instanceof Double) && value instanceof Number number) {
      return number.doubleValue();
    }
    return value;
  }
}
