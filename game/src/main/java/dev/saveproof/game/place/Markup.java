package dev.saveproof.game.place;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saveproof.game.disk.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the tags of Roblox's XML, held with one char for each byte. A script's text may
 * have control characters and stray bytes, which a conforming parser must refuse. There are no
 * document types, and so no entities but XML's own five.
 */
final class Markup {
  private static final String CDATA = "<![CDATA[";
  private static final int MAX_REFERENCE_CHARS = 12;

  private final byte[] bytes;
  private final String xml;
  private int at;
  private String name = "";
  private int attributesStart;
  private int attributesEnd;
  private boolean closesItself;

  /** Takes the file both ways: single bytes are read faster from an array than from a string. */
  Markup(byte[] bytes, String xml) {
    this.bytes = bytes;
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
    List<String> pieces = new ArrayList<>();
    if (advance(name, pieces)) {
      throw corrupt("a tag stands where text should");
    }
    return pieces.size() == 1 ? pieces.get(0) : String.join("", pieces);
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
      byte c = bytes[i];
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

  private boolean advance(String element, @Nullable List<String> text) throws FormatException {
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

  private void append(int start, int end, @Nullable List<String> text, boolean hasReferences)
      throws FormatException {
    if (text == null || start == end) {
      return;
    }
    byte[] decoded = new byte[end - start]; // No reference is shorter than what it stands for.
    int length = 0;
    for (int i = start; i < end; i++) {
      if (bytes[i] == '&' && hasReferences) {
        int semicolon = xml.indexOf(';', i);
        if (semicolon < 0 || semicolon >= end || semicolon - i > MAX_REFERENCE_CHARS) {
          throw corrupt("it uses an unknown entity");
        }
        String meaning = meaningOf(xml.substring(i + 1, semicolon));
        for (int k = 0; k < meaning.length(); k++) {
          decoded[length++] = (byte) meaning.charAt(k);
        }
        i = semicolon;
      } else if (bytes[i] != '\r' || i + 1 == end || bytes[i + 1] != '\n') {
        decoded[length++] = bytes[i];
      }
    }
    text.add(new String(decoded, 0, length, ISO_8859_1));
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
    if (index >= bytes.length) {
      throw FormatException.truncated();
    }
    return (char) (bytes[index] & 0xFF);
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
