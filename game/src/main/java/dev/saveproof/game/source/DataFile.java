package dev.saveproof.game.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A data file as Rojo presents it: a module that returns the data. */
public final class DataFile extends LazySource {
  /** The language that the data is written in. */
  public enum Format {
    JSON,
    TOML,
    YAML
  }

  DataFile(Entry entry, Text text) {
    super(entry, text);
  }

  static byte[] toLuau(Entry entry, Format format) {
    StringBuilder luau = new StringBuilder();
    try {
      Object data =
          format == Format.JSON ? Json.read(entry) : Json.read(entry, Factories.of(format));
      write(data, luau.append("return "));
    } catch (Json.InvalidException e) {
      write(entry.name() + " is " + e.getMessage(), luau.append("error("));
      luau.append(')');
    }
    return luau.append('\n').toString().getBytes(UTF_8);
  }

  private static void write(@Nullable Object value, StringBuilder luau) {
    if (value instanceof Map) {
      luau.append('{');
      for (Map.Entry<String, Object> member : Json.members(value).entrySet()) {
        write(member.getKey(), luau.append('['));
        write(member.getValue(), luau.append("]="));
        luau.append(',');
      }
      luau.append('}');
    } else if (value instanceof List<?> items) {
      luau.append('{');
      for (Object item : items) {
        write(item, luau);
        luau.append(',');
      }
      luau.append('}');
    } else if (value instanceof String text) {
      quote(text, luau);
    } else if (value instanceof Double number && !Double.isFinite(number)) {
      luau.append(number.isNaN() ? "0/0" : number > 0 ? "1/0" : "-1/0");
    } else {
      luau.append(value == null ? "nil" : value);
    }
  }

  private static void quote(String text, StringBuilder luau) {
    luau.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '\\') {
        luau.append("\\u{").append(Integer.toHexString(c)).append('}');
      } else {
        luau.append(c);
      }
    }
    luau.append('"');
  }

  /** Generated code is nobody's to mend. */
  @Override
  public Ownership ownership() {
    return Ownership.VENDORED;
  }

  @Override
  public Ownership ownershipByPath() {
    return Ownership.VENDORED;
  }

  @Override
  public @Nullable String library() {
    return null;
  }

  /** A class of its own, so that these parsers are loaded only for a game that needs them. */
  private static final class Factories {
    static JsonFactory of(Format format) {
      return format == Format.TOML ? new TomlFactory() : new YAMLFactory();
    }
  }
}
