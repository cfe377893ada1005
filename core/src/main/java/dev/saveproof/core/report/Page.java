package dev.saveproof.core.report;

/** A text report in the making. Everything on it has passed through {@link TerminalText#safe}. */
final class Page {
  final ReportStyle style;
  private final StringBuilder out = new StringBuilder();

  Page(ReportStyle style) {
    this.style = style;
  }

  Page add(String text) {
    return add(Ink.PLAIN, text);
  }

  Page add(Ink ink, String text) {
    if (style.colour() && ink != Ink.PLAIN && !text.isEmpty()) {
      out.append("\033[").append(ink.code).append('m');
      out.append(TerminalText.safe(text)).append("\033[0m");
    } else {
      out.append(TerminalText.safe(text));
    }
    return this;
  }

  /** In a GitHub log, a line whose first word is {@code ::name} would be a command. */
  Page endLine() {
    int first = out.lastIndexOf("\n") + 1;
    while (first < out.length() && Character.isSpaceChar(out.charAt(first))) {
      first++;
    }
    if (first + 2 < out.length()
        && out.charAt(first) == ':'
        && out.charAt(first + 1) == ':'
        && Character.isLetter(out.charAt(first + 2))) {
      out.replace(first, first + 1, "<U+003A>");
    }
    out.append('\n');
    return this;
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
