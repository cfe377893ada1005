package dev.saveproof.game.place;

import dev.saveproof.game.disk.Names;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the tags of Roblox's XML, held with one char for each byte. A script's text may
 * have control characters and stray bytes, which a conforming parser must refuse. There are no
 * document types, and so no entities but XML's own five.
 */
final class Markup {
  private static final String CDATA = "<![CDATA[";
  private static final int MAX_REFERENCE_CHARS = 12;

  private final String xml;
  private int at;
  private String name = "";
  private int attributesStart;
  private int attributesEnd;
  private boolean closesItself;

  Markup(String xml) {
    this.xml = xml;
  }

  /** The name of the element that was last entered. */
  String name() {
    return name;
  }

  /** Enters the next child of {@code element} or, if there is none, leaves the element. */
  boolean enterChildOf(String element) throws FormatException {
    return advance(element, null);
  }

  /** Leaves the element that was just entered, and gives its text. */
  String text() throws FormatException {
    StringBuilder text = new StringBuilder();
    if (advance(name, text)) {
      throw corrupt("a tag stands where text should");
    }
    return text.toString();
  }

  /** Leaves the element that was just entered. */
  void skip(int depth) throws FormatException {
    Limits.checkDepth(depth);
    String element = name;
    while (enterChildOf(element)) {
      skip(depth + 1);
    }
  }

  /** An attribute of the element that was last entered, as it is written; empty if absent. */
  String attribute(String key) {
    int keyStart = attributesStart;
    for (int i = attributesStart; i < attributesEnd; i++) {
      char c = xml.charAt(i);
      if (c == '"' || c == '\'') {
        int end = xml.indexOf(c, i + 1);
        while (xml.charAt(keyStart) <= ' ') {
          keyStart++;
        }
        if (xml.startsWith(key, keyStart) && endsName(xml.charAt(keyStart + key.length()))) {
          return xml.substring(i + 1, end);
        }
        i = end;
        keyStart = end + 1;
      }
    }
    return "";
  }

  private boolean advance(String element, @Nullable StringBuilder text) throws FormatException {
    if (closesItself) {
      closesItself = false;
      return false;
    }
    while (true) {
      int open = find("<", at);
      append(at, open, text, true);
      at = open;
      char kind = charAt(open + 1);
      if (kind == '/') {
        at = find(">", open) + 1;
        if (!xml.startsWith(element, open + 2) || !endsName(charAt(open + 2 + element.length()))) {
          throw corrupt("a closing tag does not match");
        }
        return false;
      } else if (kind == '?') {
        at = find("?>", open) + 2;
      } else if (kind != '!') {
        enter();
        return true;
      } else if (xml.startsWith(CDATA, open)) {
        at = find("]]>", open) + 3;
        append(open + CDATA.length(), at - 3, text, false);
      } else if (xml.startsWith("<!--", open)) {
        at = find("-->", open) + 3;
      } else {
        find(">", open);
        throw corrupt("it declares a document type or an entity");
      }
    }
  }

  private void enter() throws FormatException {
    int i = at + 1;
    while (!endsName(charAt(i))) {
      i++;
    }
    name = xml.substring(at + 1, i);
    attributesStart = i;
    for (char c = charAt(i); c != '>'; c = charAt(++i)) {
      if (c == '"' || c == '\'') {
        i = find(c == '"' ? "\"" : "'", i + 1);
      }
    }
    attributesEnd = i;
    closesItself = xml.charAt(i - 1) == '/';
    at = i + 1;
  }

  private static boolean endsName(char c) {
    return c <= ' ' || c == '>' || c == '/' || c == '=';
  }

  private void append(int start, int end, @Nullable StringBuilder text, boolean hasReferences)
      throws FormatException {
    if (text == null) {
      return;
    }
    String raw = xml.substring(start, end).replace("\r\n", "\n");
    int done = 0;
    for (int i = hasReferences ? raw.indexOf('&') : -1; i >= 0; i = raw.indexOf('&', done)) {
      int semicolon = raw.indexOf(';', i);
      if (semicolon < 0 || semicolon - i > MAX_REFERENCE_CHARS) {
        throw corrupt("it uses an unknown entity");
      }
      text.append(raw, done, i).append(meaningOf(raw.substring(i + 1, semicolon)));
      done = semicolon + 1;
    }
    text.append(done == 0 ? raw : raw.substring(done));
  }

  private String meaningOf(String reference) throws FormatException {
    try {
      if (reference.startsWith("#")) {
        boolean isHex = reference.startsWith("#x");
        int code = Integer.parseInt(reference.substring(isHex ? 2 : 1), isHex ? 16 : 10);
        return Names.toLuau(Character.toString(code));
      }
    } catch (IllegalArgumentException e) {
      throw corrupt("a character's number is not valid");
    }
    return switch (reference) {
      case "lt" -> "<";
      case "gt" -> ">";
      case "amp" -> "&";
      case "quot" -> "\"";
      case "apos" -> "'";
      default -> throw corrupt("it uses an unknown entity");
    };
  }

  private char charAt(int index) throws FormatException {
    if (index >= xml.length()) {
      throw FormatException.truncated();
    }
    return xml.charAt(index);
  }

  private int find(String mark, int from) throws FormatException {
    int found = xml.indexOf(mark, from);
    if (found < 0) {
      throw FormatException.truncated();
    }
    return found;
  }

  FormatException corrupt(String cause) {
    int line = 1;
    for (int i = 0; i < at; i++) {
      line += xml.charAt(i) == '\n' ? 1 : 0;
    }
    return FormatException.corrupt(cause + ", at line " + line);
  }
}
