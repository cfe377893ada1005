package dev.saveproof.core.report;

import java.util.HexFormat;

/** Makes a game's text safe to print, and says how many columns it takes. */
public final class TerminalText {
  private static final String TAB = "    ";

  /** The first and last code point of each block that terminals draw two columns wide. */
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x231A, 0x231B, 0x23E9, 0x23EC, 0x23F0, 0x23F0, 0x23F3, 0x23F3, 0x2614, 0x2615,
    0x26A1, 0x26A1, 0x26AA, 0x26AB, 0x26D4, 0x26D4, 0x2705, 0x2705, 0x2728, 0x2728, 0x274C, 0x274C,
    0x2753, 0x2755, 0x2757, 0x2757, 0x2795, 0x2797, 0x2B1B, 0x2B1C, 0x2B50, 0x2B50, 0x2B55, 0x2B55,
    0x2E80, 0x303E, 0x3041, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F, 0xFF01, 0xFF60,
    0xFFE0, 0xFFE6, 0x1F300, 0x1F64F, 0x1F680, 0x1F6FF, 0x1F7E0, 0x1F7EB, 0x1F90C, 0x1F9FF, 0x1FA70,
    0x1FAFF, 0x20000, 0x3FFFD
  };

  private TerminalText() {}

  /**
   * Turns tabs into spaces, and spells out what could move the cursor, reorder a line, or be taken
   * for a command by GitHub's or Azure's runner wherever it stands in a line of the log.
   */
  public static String safe(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (c == '\t') {
        out.append(TAB);
      } else if (isInvisible(c) || (c == '#' && isInCommand(text, i - 2))) {
        String digits = HexFormat.of().withUpperCase().toHexDigits(c, c > 0xFFFF ? 6 : 4);
        out.append("<U+").append(digits).append('>');
      } else {
        out.appendCodePoint(c);
      }
    }
    return out.toString();
  }

  private static boolean isInCommand(String text, int start) {
    return text.startsWith("##[", start) || text.startsWith("##vso[", start);
  }

  /** The columns that safe text takes. */
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      width += width(c);
    }
    return width;
  }

  private static int width(int c) {
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK) {
      return 0;
    }
    for (int i = 0; i < WIDE.length && c >= WIDE[i]; i += 2) {
      if (c <= WIDE[i + 1]) {
        return 2;
      }
    }
    return 1;
  }

  private static boolean isInvisible(int c) {
    int type = Character.getType(c);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR
        || type == Character.SURROGATE;
  }
}
