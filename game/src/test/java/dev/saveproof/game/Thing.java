package dev.saveproof.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An instance for {@link Studio} to save. */
final class Thing {
  /** The number of an enum's item. */
  record Token(int value) {}

  /** Bytes that are kept in the file's table of shared strings. */
  record Shared(String text) {}

  final String className;
  final Map<String, Object> properties = new LinkedHashMap<>();
  final List<Thing> children = new ArrayList<>();

  Thing(String className, String name, Thing... children) {
    this.className = className;
    this.children.addAll(List.of(children));
    properties.put("Name", name);
  }

  static Thing service(String className, Thing... children) {
    return new Thing(className, className, children);
  }

  static Thing script(String className, String name, String source, Thing... children) {
    return new Thing(className, name, children).with("Source", source.getBytes(UTF_8));
  }

  Thing with(String property, Object value) {
    properties.put(property, value);
    return this;
  }
}
