package dev.saveproof.core.report;

import java.util.List;

/** A piece of markup. A string becomes part of one only by being escaped. */
final class Html {
  private final String markup;

  private Html(String markup) {
    this.markup = markup;
  }

  /**
   * An element.
   *
   * @param tag its name and any attributes, which never come from a game
   * @param children text, markup, or lists of either
   */
  static Html of(String tag, Object... children) {
    StringBuilder out = new StringBuilder("<" + tag + ">");
    for (Object child : children) {
      append(out, child);
    }
    return new Html(out.append("</").append(tag.split(" ", 2)[0]).append('>').toString());
  }

  /** A message, in which names stand between backticks. */
  static Html prose(String message) {
    StringBuilder out = new StringBuilder();
    String[] parts = message.split("`", -1);
    for (int i = 0; i < parts.length; i++) {
      boolean isUnpaired = i % 2 == 1 && i + 1 == parts.length;
      append(out, isUnpaired ? "`" + parts[i] : i % 2 == 1 ? of("code", parts[i]) : parts[i]);
    }
    return new Html(out.toString());
  }

  /** Text with paths in it, which wrap after a slash. */
  static Html paths(String text) {
    StringBuilder out = new StringBuilder();
    append(out, text);
    return new Html(out.toString().replace("/", "/<wbr>"));
  }

  /** Text that keeps its line ends, for a {@code pre} element. */
  static Html lines(String text) {
    StringBuilder out = new StringBuilder();
    text.lines().forEach(line -> append(out, List.of(line, new Html("\n"))));
    return new Html(out.toString());
  }

  private static void append(StringBuilder out, Object child) {
    if (child instanceof Html html) {
      out.append(html.markup);
    } else if (child instanceof Iterable<?> children) {
      children.forEach(each -> append(out, each));
    } else {
      String text = TerminalText.safe(child.toString());
      for (int c : text.codePoints().toArray()) {
        // Numbered references for all but ASCII survive a shell that re-encodes redirected output.
        if (c == '<' || c == '>' || c == '&' || c == '"' || c > 0x7E) {
          out.append("&#").append(c).append(';');
        } else {
          out.append((char) c);
        }
      }
    }
  }

  @Override
  public String toString() {
    return markup;
  }
}
