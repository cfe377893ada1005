package dev.saveproof.core.report;

/** Puts a game's text into one line of GitHub's Markdown, where it stays text. */
final class Markdown {
  /** What starts markup, a link, a mention, an emoji or a formula. */
  private static final String SPECIAL = "\\`*_[]<>|&~$#@!:";

  private Markdown() {}

  /** Safe in a table's cell too. */
  static String text(String text) {
    StringBuilder out = new StringBuilder();
    for (char c : TerminalText.safe(text).toCharArray()) {
      out.append(SPECIAL.indexOf(c) >= 0 ? "\\" : "").append(c);
      // An escape does not keep GitHub from linking an address or a mention. A word joiner does.
      out.append(c == '@' ? "&#8288;" : "");
    }
    return out.toString().replace("www.", "www\\.");
  }

  /** A message, in which names stand between backticks. */
  static String prose(String message) {
    StringBuilder out = new StringBuilder();
    String[] parts = message.split("`", -1);
    for (int i = 0; i < parts.length; i++) {
      boolean isName = i % 2 == 1 && i + 1 < parts.length && !parts[i].isEmpty();
      out.append(isName ? code(parts[i]) : text(parts[i]));
    }
    return out.toString();
  }

  static String code(String text) {
    String safe = TerminalText.safe(text);
    int longest = 0;
    for (int i = 0, run = 0; i < safe.length(); i++) {
      run = safe.charAt(i) == '`' ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    String fence = "`".repeat(longest + 1);
    String gap = longest == 0 ? "" : " ";
    return fence + gap + safe + gap + fence;
  }
}
