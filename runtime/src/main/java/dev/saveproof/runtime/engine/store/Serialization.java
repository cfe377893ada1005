package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.instance.Placeholder;
import dev.saveproof.runtime.vm.Buffer;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies Luau values into their stored form and back. A stored value is immutable, and is a
 * Boolean, Double, String, List, Map with String keys, {@link Bytes} or {@link Unknown}.
 */
public final class Serialization {
  private static final int MAX_DEPTH = 200;

  /** Counts parts, not bytes, so that tables shared many times over cannot blow up. */
  private static final int MAX_PARTS = 4_194_304;

  private static final int STEPS_PER_PART = 16;
  private static final int BYTES_PER_PART = 48;

  /** A buffer's contents, one char for each byte. */
  public record Bytes(String contents) {}

  /** What a placeholder is stored as. */
  public enum Unknown {
    VALUE
  }

  /** A value cannot be stored. */
  public static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String reason) {
      super(reason, null, false, false);
    }

    public String reason() {
      return String.valueOf(getMessage());
    }
  }

  private final Server server;
  private final boolean isLenient;
  private long parts;
  private long bytes;

  private Serialization(Server server, boolean isLenient) {
    this.server = server;
    this.isLenient = isLenient;
  }

  /** As a data store takes it. Throws {@link Refusal}. */
  public static Object forStore(Server server, @Nullable Object value) {
    Serialization serialization = new Serialization(server, false);
    Object stored = serialization.copy(value, 0);
    server.world().retain(serialization.bytes, server.vm().location());
    if (stored == null) {
      throw new Refusal(
          value == null ? "Argument 2 missing or nil" : cannotStore(server.vm().typeName(value)));
    }
    return stored;
  }

  /** As {@code JSONEncode} takes it: what cannot be stored is null. Throws {@link Refusal}. */
  public static @Nullable Object forJson(Server server, @Nullable Object value) {
    return new Serialization(server, true).copy(value, 0);
  }

  private static String cannotStore(String what) {
    return "104: Cannot store "
        + what
        + " in data store. Data stores can only accept valid UTF-8 characters.";
  }

  private @Nullable Object copy(@Nullable Object value, int depth) {
    server.vm().charge(STEPS_PER_PART);
    bytes += BYTES_PER_PART;
    if (++parts > MAX_PARTS) {
      throw new Refusal("105: Serialized value exceeds 4MB limit.");
    } else if (value instanceof String text) {
      return checked(text);
    } else if (value instanceof Double || value instanceof Boolean) {
      return value;
    } else if (value instanceof Table table) {
      if (depth == MAX_DEPTH) {
        throw new Refusal("104: tables cannot be cyclic");
      }
      return table.length() > 0 || table.next(0) == 0
          ? array(table, depth + 1)
          : dictionary(table, depth + 1);
    } else if (value instanceof Buffer buffer) {
      // Buffers are stored compressed, so a large one may still fit.
      server.vm().allocate(buffer.bytes().length);
      parts += buffer.bytes().length / 16;
      bytes += buffer.bytes().length;
      return new Bytes(new String(buffer.bytes(), StandardCharsets.ISO_8859_1));
    } else if (value instanceof Placeholder) {
      return Unknown.VALUE;
    } else if (depth > 0 && !isLenient && !server.world().varies(Variant.ODD_VALUES_DROPPED)) {
      throw new Refusal(cannotStore(server.vm().typeName(value)));
    }
    return null;
  }

  private List<@Nullable Object> array(Table table, int depth) {
    List<@Nullable Object> items = new ArrayList<>();
    for (Object item = table.get(1); item != null; item = table.get(items.size() + 1)) {
      items.add(copy(item, depth));
    }
    int entries = 0;
    for (int at = table.next(0); at != 0; at = table.next(at)) {
      entries++;
    }
    if (entries > items.size() && !isLenient && server.world().varies(Variant.ODD_TABLES_REFUSED)) {
      throw new Refusal(cannotStore("a mixed table or an array with holes"));
    }
    return Collections.unmodifiableList(items);
  }

  private Map<String, Object> dictionary(Table table, int depth) {
    Map<String, Object> entries = new LinkedHashMap<>();
    for (int at = table.next(0); at != 0; at = table.next(at)) {
      Object key = table.keyAt(at);
      String name = key instanceof Placeholder gap ? gap.name() : Values.toStringOrNull(key);
      if (name == null) {
        throw new Refusal(cannotStore("a table with " + server.vm().typeName(key) + " keys"));
      }
      Object item = copy(table.valueAt(at), depth);
      if (item != null) {
        entries.put(checked(name), item);
      }
    }
    return Collections.unmodifiableMap(entries);
  }

  private String checked(String text) {
    server.vm().charge(text.length() / 16);
    parts += text.length();
    bytes += text.length();
    if (!isUtf8(text)) {
      throw new Refusal(cannotStore("string"));
    }
    return text;
  }

  static boolean isUtf8(String bytes) {
    for (int i = 0; i < bytes.length(); i++) {
      if (bytes.charAt(i) >= 0x80) {
        return Values.fromText(Values.toText(bytes)).equals(bytes);
      }
    }
    return true;
  }

  /** A fresh Luau copy of a stored value. */
  public static @Nullable Object toLuau(Server server, @Nullable Object stored) {
    if (stored instanceof List<?> items) {
      Table table = server.vm().newTable(items.size(), 0);
      for (int i = 0; i < items.size(); i++) {
        table.set(i + 1, toLuau(server, items.get(i)));
      }
      return table;
    } else if (stored instanceof Map<?, ?> entries) {
      Table table = server.vm().newTable(0, entries.size());
      entries.forEach((key, item) -> table.set(key, toLuau(server, item)));
      return table;
    } else if (stored instanceof Bytes bytes) {
      byte[] contents = bytes.contents().getBytes(StandardCharsets.ISO_8859_1);
      Buffer buffer = server.vm().newBuffer(contents.length);
      System.arraycopy(contents, 0, buffer.bytes(), 0, contents.length);
      return buffer;
    }
    return stored == Unknown.VALUE ? Placeholder.loose(server, "stored") : stored;
  }
}
