package dev.saveproof.game.rojo;

import dev.saveproof.game.disk.Json;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.tree.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Properties and attributes as Rojo's files write them. Only simple types are kept. */
final class Properties {
  private static final List<String> SIMPLE_TYPES =
      List.of("Bool", "String", "Float32", "Float64", "Int32", "Int64", "Enum");

  private Properties() {}

  static void apply(@Nullable Object properties, @Nullable Object attributes, Instance instance) {
    for (Map.Entry<String, Object> property : Json.members(properties).entrySet()) {
      String key = property.getKey();
      Object value = simple(property.getValue());
      if (key.equals("Attributes")) {
        Map<String, Object> inner = Json.members(property.getValue());
        apply(null, inner.getOrDefault("Attributes", inner), instance);
      } else if (key.equals("Tags")) {
        instance.setTags(tags(property.getValue()));
      } else if (value != null && !key.equals("Name") && !key.equals("Parent")) {
        instance.setProperty(key, value);
      }
    }
    for (Map.Entry<String, Object> attribute : Json.members(attributes).entrySet()) {
      Object value = simple(attribute.getValue());
      if (value != null) {
        instance.setAttribute(Names.toLuau(attribute.getKey()), value);
      }
    }
  }

  /** Takes {@code ["a"]} and {@code {"Tags": ["a"]}}. */
  private static List<String> tags(Object written) {
    List<String> tags = new ArrayList<>();
    for (Object tag : Json.items(Json.members(written).getOrDefault("Tags", written))) {
      if (tag instanceof String text) {
        tags.add(Names.toLuau(text));
      }
    }
    return tags;
  }

  /** Takes {@code 5}, {@code {"Int64": 5}} and the older {@code {"Type": ..., "Value": 5}}. */
  private static @Nullable Object simple(@Nullable Object written) {
    if (written instanceof String text) {
      return Names.toLuau(text);
    }
    if (written instanceof Boolean || written instanceof Double) {
      return written;
    }
    Map<String, Object> typed = Json.members(written);
    for (String type : SIMPLE_TYPES) {
      if (typed.containsKey(type)) {
        return simple(typed.get(type));
      }
      if (type.equals(typed.get("Type"))) {
        return simple(typed.get("Value"));
      }
    }
    return null;
  }
}
