package dev.saveproof.grammar.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import org.antlr.v4.runtime.Token;

/** Names tokens for messages. Only short, printable ASCII from the source is ever repeated. */
final class Wording {
  private static final int LONGEST_QUOTE = 40;

  private Wording() {}

  static String quote(String code) {
    return "`"
        + (code.length() > LONGEST_QUOTE ? code.substring(0, LONGEST_QUOTE) + "..." : code)
        + "`";
  }

  static String found(Lexeme token) {
    return switch (token.type) {
      case Token.EOF -> "the end of the file";
      case LuauParser.STRING -> "a string";
      case LuauParser.BACKTICK_STRING, LuauParser.BACKTICK_BEGIN -> "a backtick string";
      case LuauParser.BACKTICK_MIDDLE, LuauParser.BACKTICK_END -> "`}`";
      default -> quote(token.getText());
    };
  }

  static String wanted(int type) {
    String literal = LuauParser.VOCABULARY.getLiteralName(type);
    if (literal != null) {
      return quote(literal.substring(1, literal.length() - 1));
    }
    return switch (type) {
      case LuauParser.NAME -> "a name";
      case LuauParser.BACKTICK_END -> "`}`";
      default -> quote(LuauParser.VOCABULARY.getSymbolicName(type).toLowerCase(Locale.ROOT));
    };
  }

  static String strayCharacter(byte[] source, int start, int end) {
    int c = new String(source, start, end - start, UTF_8).codePointAt(0);
    if (c > ' ' && c < 0x7F) {
      return "`" + (char) c + "` has no meaning here in Luau";
    }
    String code = String.format(Locale.ROOT, "U+%04X", c);
    return switch (c) {
      case 0xFFFD -> "this byte is not UTF-8 text, and can only be in a string or a comment";
      case 0x2018, 0x2019, 0x201C, 0x201D ->
          "this is a curly quote (" + code + "); write a straight `\"` or `'`";
      case 0x2013, 0x2014, 0x2212 -> "this is a long dash (" + code + "); write a plain `-`";
      default ->
          Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT
              ? "there is an invisible character here ("
                  + code
                  + "); "
                  + (Character.isSpaceChar(c) ? "write a plain space" : "delete it")
              : "the character " + code + " can only be in a string or a comment";
    };
  }
}
