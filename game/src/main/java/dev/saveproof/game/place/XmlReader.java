package dev.saveproof.game.place;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads {@code .rbxlx} and {@code .rbxmx}. */
final class XmlReader {
  /** A property whose value is defined elsewhere in the file, perhaps further on. */
  private record Link(Item owner, String property, String key) {}

  private final String xml;
  private final Markup markup;
  private final Limits limits;
  private final Map<String, Item> items = new HashMap<>();
  private final Map<String, String> sharedStrings = new HashMap<>();
  private final List<Link> toItems = new ArrayList<>();
  private final List<Link> toSharedStrings = new ArrayList<>();

  XmlReader(byte[] file, Limits limits) throws FormatException {
    this.xml = new String(file, ISO_8859_1);
    this.markup = new Markup(file, xml);
    this.limits = limits;
    if (!xml.contains("<roblox") || !markup.enterChildOf("") || !markup.name().equals("roblox")) {
      throw new FormatException(
          xml.startsWith("version https://git-lfs")
              ? "only a Git LFS pointer; run `git lfs pull`"
              : xml.isEmpty() ? "empty" : "not in Roblox's binary or XML format");
    }
  }

  /** False only for a whole file in which no class can be a script's. */
  boolean mayHoldScripts() {
    return xml.contains("Script\"") || xml.contains("Script'") || xml.lastIndexOf("</roblox>") < 0;
  }

  Item read() throws FormatException {
    Item root = new Item("Folder");
    readContents(root, "roblox", 0);
    for (Link link : toItems) {
      Item target = items.get(link.key);
      if (target != null) {
        link.owner.set(link.property, target);
      }
    }
    for (Link link : toSharedStrings) {
      String encoded = sharedStrings.get(link.key);
      if (encoded == null) {
        throw FormatException.corrupt("a shared string is missing");
      }
      limits.addBytes(encoded.length());
      link.owner.set(link.property, decode(encoded));
    }
    root.finish(0);
    return root;
  }

  private void readContents(Item item, String element, int depth) throws FormatException {
    Limits.checkDepth(depth);
    while (markup.enterChildOf(element)) {
      switch (markup.name()) {
        case "Item" -> {
          limits.addInstances(1);
          Item child = new Item(markup.attribute("class"));
          items.put(markup.attribute("referent"), child);
          item.add(child);
          readContents(child, "Item", depth + 1);
        }
        case "Properties" -> {
          while (markup.enterChildOf("Properties")) {
            readProperty(item);
          }
        }
        case "SharedStrings" -> {
          while (markup.enterChildOf("SharedStrings")) {
            sharedStrings.put(markup.attribute("md5"), markup.text());
          }
        }
        default -> markup.skip(0);
      }
    }
  }

  private void readProperty(Item item) throws FormatException {
    String name = markup.attribute("name");
    String type = markup.name();
    // Enums and brick colours are written as numbers, but scripts do not see them so.
    boolean isCode = type.equals("token") || item.className().equals("BrickColorValue");
    if (!Item.keeps(name) || (isCode && name.equals("Value"))) {
      markup.skip(0);
      return;
    }
    switch (type) {
      case "string", "ProtectedString" -> item.set(name, markup.text());
      case "BinaryString" -> item.set(name, decode(markup.text()));
      case "bool" -> item.set(name, markup.text().trim().equalsIgnoreCase("true"));
      case "int", "int64", "double", "token" -> item.set(name, number());
      case "float" -> item.set(name, (double) (float) number());
      case "Ref" -> toItems.add(new Link(item, name, markup.text().trim()));
      case "SharedString" -> toSharedStrings.add(new Link(item, name, markup.text().trim()));
      default -> markup.skip(0);
    }
  }

  private double number() throws FormatException {
    String text = markup.text().trim().toUpperCase(Locale.ROOT);
    try {
      return text.contains("NAN")
          ? Double.NaN
          : Double.parseDouble(text.replace("INF", "Infinity"));
    } catch (NumberFormatException e) {
      throw markup.corrupt("a number is not valid");
    }
  }

  private String decode(String base64) throws FormatException {
    try {
      return base64.isEmpty() ? "" : new String(Base64.getMimeDecoder().decode(base64), ISO_8859_1);
    } catch (IllegalArgumentException e) {
      throw markup.corrupt("a binary string is not Base64");
    }
  }
}
