package dev.saveproof.game.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads data files into maps, lists, strings, doubles, booleans and nulls. */
public final class Json {
  /** As lenient as Rojo. */
  private static final JsonFactory WITH_COMMENTS =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private Json() {}

  /** A file that is not in its format. The message is a phrase on one line. */
  public static final class InvalidException extends Exception {
    private static final long serialVersionUID = 1L;

    InvalidException(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }

  /** The value in a JSON file; null if the file is empty. */
  public static @Nullable Object read(Entry file) throws InvalidException {
    if (file.json == null) {
      file.json = read(file, WITH_COMMENTS);
    }
    return file.json;
  }

  /** The value in a file of any format that Jackson has a factory for. */
  public static @Nullable Object read(Entry file, JsonFactory format) throws InvalidException {
    String text = new String(file.read(), UTF_8);
    if (text.indexOf('\0') >= 0) {
      throw new InvalidException("not UTF-8, and may be UTF-16; save the file as UTF-8", null);
    }
    try (JsonParser parser =
        format.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
      Object value = parser.nextToken() == null ? null : value(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more follows the value");
      }
      return value;
    } catch (IOException e) {
      throw new InvalidException(
          "not valid " + format.getFormatName().toUpperCase(Locale.ROOT) + describe(e), e);
    }
  }

  private static String describe(IOException failure) {
    if (!(failure instanceof JsonProcessingException e)) {
      return "";
    }
    if (e instanceof StreamConstraintsException && e.getOriginalMessage().contains("nesting")) {
      return ": it is nested more deeply than the limit of 1,000 levels";
    }
    JsonLocation at = e.getLocation();
    // The rest of Jackson's message speaks of its own tokens and settings.
    String cause = e.getOriginalMessage().split(": |\\R| \\((?!')", 2)[0];
    cause =
        cause
            .replace("('", "'")
            .replace(
                "Unknown token",
                "unexpected text; a value such as a path or a level needs straight quotes");
    return (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr())
        + ": "
        + cause;
  }

  private static @Nullable Object value(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        members.put(key, value(parser));
      }
      return members;
    }
    if (token == JsonToken.START_ARRAY) {
      List<@Nullable Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser));
      }
      return items;
    }
    if (token.isNumeric()) {
      return parser.getDoubleValue();
    }
    if (token.isBoolean()) {
      return parser.getBooleanValue();
    }
    return token == JsonToken.VALUE_NULL ? null : parser.getText();
  }

  /** A value's members; none unless it is an object. */
  @SuppressWarnings("unchecked") // Every map that read() makes has this type.
  public static Map<String, Object> members(@Nullable Object value) {
    return value instanceof Map ? (Map<String, Object>) value : Map.of();
  }

  /** A value's items; none unless it is an array. */
  public static List<?> items(@Nullable Object value) {
    return value instanceof List<?> list ? list : List.of();
  }

  public static @Nullable String text(@Nullable Object value) {
    return value instanceof String text ? text : null;
  }
}
