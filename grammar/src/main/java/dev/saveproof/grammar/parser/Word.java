package dev.saveproof.grammar.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A name or keyword. Words are shared between files and threads, so a repeat allocates nothing. */
final class Word {
  private static final int CACHE_SIZE = 1 << 15;
  private static final int LONGEST_CACHED = 64;

  /**
   * Two slots for each hash. It needs no lock: words are immutable, and a lost write only costs a
   * second copy of a word. Hence words are compared by their text.
   */
  private static final @Nullable Word[] CACHE = new Word[CACHE_SIZE];

  static final Word NONE = named("");
  static final Word SELF = named("self");

  final String text;
  final int hash;

  /** The token type: a reserved word's own, or {@code NAME}. */
  final int type;

  /** The token type where the grammar takes this name as a keyword, or else {@code NAME}. */
  final int contextualType;

  private final byte[] bytes;

  private Word(byte[] bytes, int hash) {
    this.bytes = bytes;
    this.hash = hash;
    text = new String(bytes, ISO_8859_1);
    type = reservedType(text);
    contextualType = contextualType(text);
  }

  /** The word at the given bytes, whose {@link String#hashCode} is {@code hash}. */
  static Word at(byte[] source, int start, int end, int hash) {
    int slot = (hash ^ (hash >>> 15)) & (CACHE_SIZE - 1);
    Word first = CACHE[slot];
    if (first != null && first.hash == hash && first.isAt(source, start, end)) {
      return first;
    }
    Word second = CACHE[slot ^ 1];
    if (second != null && second.hash == hash && second.isAt(source, start, end)) {
      return second;
    }
    Word word = new Word(Arrays.copyOfRange(source, start, end), hash);
    if (end - start <= LONGEST_CACHED) {
      CACHE[first == null ? slot : slot ^ 1] = word;
    }
    return word;
  }

  private static Word named(String text) {
    return at(text.getBytes(ISO_8859_1), 0, text.length(), text.hashCode());
  }

  private boolean isAt(byte[] source, int start, int end) {
    byte[] own = bytes;
    if (own.length != end - start) {
      return false;
    }
    for (int i = 0; i < own.length; i++) {
      if (own[i] != source[start + i]) {
        return false;
      }
    }
    return true;
  }

  private static int reservedType(String text) {
    return switch (text) {
      case "and" -> LuauParser.AND;
      case "break" -> LuauParser.BREAK;
      case "do" -> LuauParser.DO;
      case "else" -> LuauParser.ELSE;
      case "elseif" -> LuauParser.ELSEIF;
      case "end" -> LuauParser.END;
      case "false" -> LuauParser.FALSE;
      case "for" -> LuauParser.FOR;
      case "function" -> LuauParser.FUNCTION;
      case "if" -> LuauParser.IF;
      case "in" -> LuauParser.IN;
      case "local" -> LuauParser.LOCAL;
      case "nil" -> LuauParser.NIL;
      case "not" -> LuauParser.NOT;
      case "or" -> LuauParser.OR;
      case "repeat" -> LuauParser.REPEAT;
      case "return" -> LuauParser.RETURN;
      case "then" -> LuauParser.THEN;
      case "true" -> LuauParser.TRUE;
      case "until" -> LuauParser.UNTIL;
      case "while" -> LuauParser.WHILE;
      default -> LuauParser.NAME;
    };
  }

  private static int contextualType(String text) {
    return switch (text) {
      case "class" -> LuauParser.CLASS;
      case "const" -> LuauParser.CONST;
      case "continue" -> LuauParser.CONTINUE;
      case "declare" -> LuauParser.DECLARE;
      case "export" -> LuauParser.EXPORT;
      case "extends" -> LuauParser.EXTENDS;
      case "extern" -> LuauParser.EXTERN;
      case "open" -> LuauParser.OPEN;
      case "public" -> LuauParser.PUBLIC;
      case "read", "write" -> LuauParser.ACCESS;
      case "type" -> LuauParser.TYPE;
      case "typeof" -> LuauParser.TYPEOF;
      case "with" -> LuauParser.WITH;
      default -> LuauParser.NAME;
    };
  }
}
