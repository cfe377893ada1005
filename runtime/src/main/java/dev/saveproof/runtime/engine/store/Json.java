package dev.saveproof.runtime.engine.store;

import com.fasterxml.jackson.core.Base64Variants;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.saveproof.runtime.vm.Numbers;
import dev.saveproof.runtime.vm.Values;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stored values as JSON, held in Luau strings. */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();
  private static final int BUFFER_WRAPPER_BYTES = 38;

  private Json() {}

  public static String write(@Nullable Object stored) {
    StringWriter text = new StringWriter();
    // Bytes above 127 pass through as they are, so the result is UTF-8 like its parts.
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(out, stored);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (value instanceof Double number) {
      out.writeNumber(Double.isFinite(number) ? Numbers.format(number) : number.toString());
    } else if (value instanceof List<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(out, item);
      }
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> entries) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(out, entry.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof Serialization.Bytes bytes) {
      String base64 =
          Base64.getEncoder()
              .encodeToString(bytes.contents().getBytes(StandardCharsets.ISO_8859_1));
      out.writeRawValue("{\"m\":null,\"t\":\"buffer\",\"base64\":\"" + base64 + "\"}");
    } else {
      out.writeNull();
    }
  }

  /** The stored value that a text spells. Throws {@link IOException} if it is not JSON. */
  public static @Nullable Object parse(String bytes) throws IOException {
    try (JsonParser in = FACTORY.createParser(Values.toText(bytes))) {
      Object value = read(in, in.nextToken());
      if (in.nextToken() != null) {
        throw new IOException("text after the value");
      }
      return value;
    }
  }

  private static @Nullable Object read(JsonParser in, @Nullable JsonToken token)
      throws IOException {
    if (token == null) {
      throw new IOException("no value");
    }
    return switch (token) {
      case START_ARRAY -> readArray(in);
      case START_OBJECT -> readObject(in);
      case VALUE_STRING -> Values.fromText(in.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> in.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      default -> null;
    };
  }

  private static Object readArray(JsonParser in) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
      items.add(read(in, token));
    }
    return Collections.unmodifiableList(items);
  }

  private static Object readObject(JsonParser in) throws IOException {
    Map<String, Object> entries = new LinkedHashMap<>();
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      Object value = read(in, in.nextToken());
      if (value != null) {
        entries.put(Values.fromText(name), value);
      }
    }
    if ("buffer".equals(entries.get("t")) && entries.get("base64") instanceof String base64) {
      return new Serialization.Bytes(
          new String(
              Base64Variants.getDefaultVariant().decode(base64), StandardCharsets.ISO_8859_1));
    }
    return Collections.unmodifiableMap(entries);
  }

  /** About how long its JSON is, without writing it. */
  public static int length(@Nullable Object value) {
    int length = 1;
    if (value instanceof String text) {
      return text.length() + 2;
    } else if (value instanceof Double number) {
      return number == Math.rint(number)
          ? 1 + (int) Math.log10(Math.min(Math.abs(number), 1e20) + 0.5)
          : 18;
    } else if (value instanceof Serialization.Bytes bytes) {
      return BUFFER_WRAPPER_BYTES + bytes.contents().length() / 3 * 4;
    } else if (value instanceof List<?> items) {
      for (Object item : items) {
        length += length(item) + 1;
      }
    } else if (value instanceof Map<?, ?> entries) {
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        length += length(entry.getKey()) + length(entry.getValue()) + 2;
      }
    } else {
      return 4;
    }
    return length;
  }
}
