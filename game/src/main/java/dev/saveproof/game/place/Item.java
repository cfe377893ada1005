package dev.saveproof.game.place;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance as a file holds it. Strings have one char for each byte. It stops changing once the
 * file has been read.
 */
public final class Item {
  private final String className;
  private String name;
  private @Nullable Item parent;
  private List<Item> children = List.of();
  private Map<String, Object> properties = Map.of();
  private Map<String, Item> references = Map.of();
  private String source = "";
  private String tags = "";
  private String attributes = "";
  private boolean holdsScripts;

  Item(String className) {
    this.className = className;
    this.name = className;
  }

  static boolean isScript(String className) {
    return className.equals("Script")
        || className.equals("LocalScript")
        || className.equals("ModuleScript");
  }

  /** Whether a property can bear on what scripts save. The rest, most of a file, is scenery. */
  static boolean keeps(String property) {
    return switch (property) {
      case "Name", "Source", "Tags", "AttributesSerialize", "Disabled", "Enabled" -> true;
      case "RunContext", "Value", "MinValue", "MaxValue", "PrimaryPart" -> true;
      case "Text", "ToolTip", "ActionText", "ObjectText", "HoldDuration", "Visible" -> true;
      case "Transparency", "CanCollide", "CharacterAutoLoads", "MaxHealth" -> true;
      default -> false;
    };
  }

  /** Takes a Boolean, a Double, a String or another item. */
  void set(String property, Object value) {
    if (value instanceof Item target) {
      references = references.isEmpty() ? new HashMap<>(2) : references;
      references.put(property, target);
      return;
    }
    String text = value instanceof String string ? string : "";
    switch (property) {
      case "Name" -> name = text;
      case "Source" -> source = text;
      case "Tags" -> tags = text;
      case "AttributesSerialize" -> attributes = text;
      default -> {
        properties = properties.isEmpty() ? new HashMap<>(4) : properties;
        properties.put(property, value);
      }
    }
  }

  void add(Item child) {
    children = children.isEmpty() ? new ArrayList<>(2) : children;
    children.add(child);
    child.parent = this;
  }

  /** Notes where the scripts are, now that the tree is whole, and counts the descendants. */
  int finish(int depth) throws FormatException {
    Limits.checkDepth(depth);
    holdsScripts = isScript(className);
    int descendants = children.size();
    for (Item child : children) {
      descendants += child.finish(depth + 1);
      holdsScripts |= child.holdsScripts;
    }
    return descendants;
  }

  /** Whether this or a descendant is a script. */
  public boolean holdsScripts() {
    return holdsScripts;
  }

  public String className() {
    return className;
  }

  public String name() {
    return name;
  }

  public @Nullable Item parent() {
    return parent;
  }

  public List<Item> children() {
    return children;
  }

  public Map<String, Object> properties() {
    return properties;
  }

  public @Nullable Item reference(String property) {
    return references.get(property);
  }

  String source() {
    return source;
  }

  public List<String> tags() {
    return tags.isEmpty() ? List.of() : List.of(tags.split("\0", 0));
  }

  public Map<String, Object> attributes() {
    return attributes.isEmpty() ? Map.of() : Attributes.in(attributes);
  }
}
