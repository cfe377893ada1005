package dev.saveproof.grammar.parser;

import static dev.saveproof.grammar.parser.LuauParser.AMPERSAND;
import static dev.saveproof.grammar.parser.LuauParser.ARROW;
import static dev.saveproof.grammar.parser.LuauParser.ASSIGN;
import static dev.saveproof.grammar.parser.LuauParser.ATTRIBUTE;
import static dev.saveproof.grammar.parser.LuauParser.BACKTICK_BEGIN;
import static dev.saveproof.grammar.parser.LuauParser.BACKTICK_END;
import static dev.saveproof.grammar.parser.LuauParser.BACKTICK_MIDDLE;
import static dev.saveproof.grammar.parser.LuauParser.BACKTICK_STRING;
import static dev.saveproof.grammar.parser.LuauParser.BROKEN;
import static dev.saveproof.grammar.parser.LuauParser.CARET;
import static dev.saveproof.grammar.parser.LuauParser.CARET_ASSIGN;
import static dev.saveproof.grammar.parser.LuauParser.CLOSE_BRACE;
import static dev.saveproof.grammar.parser.LuauParser.CLOSE_BRACKET;
import static dev.saveproof.grammar.parser.LuauParser.CLOSE_PAREN;
import static dev.saveproof.grammar.parser.LuauParser.COLON;
import static dev.saveproof.grammar.parser.LuauParser.COMMA;
import static dev.saveproof.grammar.parser.LuauParser.CONCAT;
import static dev.saveproof.grammar.parser.LuauParser.CONCAT_ASSIGN;
import static dev.saveproof.grammar.parser.LuauParser.DOT;
import static dev.saveproof.grammar.parser.LuauParser.DOUBLE_COLON;
import static dev.saveproof.grammar.parser.LuauParser.DOUBLE_SLASH;
import static dev.saveproof.grammar.parser.LuauParser.DOUBLE_SLASH_ASSIGN;
import static dev.saveproof.grammar.parser.LuauParser.ELLIPSIS;
import static dev.saveproof.grammar.parser.LuauParser.EQUAL;
import static dev.saveproof.grammar.parser.LuauParser.GREATER;
import static dev.saveproof.grammar.parser.LuauParser.GREATER_EQUAL;
import static dev.saveproof.grammar.parser.LuauParser.HASH;
import static dev.saveproof.grammar.parser.LuauParser.LESS;
import static dev.saveproof.grammar.parser.LuauParser.LESS_EQUAL;
import static dev.saveproof.grammar.parser.LuauParser.MINUS;
import static dev.saveproof.grammar.parser.LuauParser.MINUS_ASSIGN;
import static dev.saveproof.grammar.parser.LuauParser.NOT_EQUAL;
import static dev.saveproof.grammar.parser.LuauParser.OPEN_ATTRIBUTES;
import static dev.saveproof.grammar.parser.LuauParser.OPEN_BRACE;
import static dev.saveproof.grammar.parser.LuauParser.OPEN_BRACKET;
import static dev.saveproof.grammar.parser.LuauParser.OPEN_PAREN;
import static dev.saveproof.grammar.parser.LuauParser.PERCENT;
import static dev.saveproof.grammar.parser.LuauParser.PERCENT_ASSIGN;
import static dev.saveproof.grammar.parser.LuauParser.PIPE;
import static dev.saveproof.grammar.parser.LuauParser.PLUS;
import static dev.saveproof.grammar.parser.LuauParser.PLUS_ASSIGN;
import static dev.saveproof.grammar.parser.LuauParser.QUESTION;
import static dev.saveproof.grammar.parser.LuauParser.SEMICOLON;
import static dev.saveproof.grammar.parser.LuauParser.SLASH;
import static dev.saveproof.grammar.parser.LuauParser.SLASH_ASSIGN;
import static dev.saveproof.grammar.parser.LuauParser.STAR;
import static dev.saveproof.grammar.parser.LuauParser.STAR_ASSIGN;
import static dev.saveproof.grammar.parser.LuauParser.STRING;

import dev.saveproof.grammar.tree.Comment;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenFactory;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/**
 * Splits bytes into tokens. Text that is no token becomes a {@code BROKEN} one, which no rule
 * takes, so that errors surface in source order.
 */
final class Scanner implements TokenSource {
  private static final boolean[] IS_NAME_PART = new boolean[256];

  static {
    for (int c = 0; c < 128; c++) {
      IS_NAME_PART[c] = Bytes.isNameStart(c) || Bytes.isDigit(c);
    }
  }

  final byte[] source;
  final List<Comment> comments = new ArrayList<>();

  /** The latest of a ring of three: the parser's previous token, its current one and the next. */
  private Lexeme token;

  private int position;

  /** For each open hole of a backtick string, how many plain braces are open inside it. */
  private final IntStack holes = new IntStack();

  Scanner(byte[] source) {
    this.source = source;
    token = new Lexeme(this);
    token.next = new Lexeme(this);
    token.next.next = new Lexeme(this);
    token.next.next.next = token;
    position = Bytes.textStart(source);
    if (Bytes.startsWith(source, position, "#!")) {
      position = lineEnd(position);
    }
  }

  /** The token before the first: it is empty and at offset 0. */
  Lexeme beforeFirst() {
    return token;
  }

  @Override
  public Lexeme nextToken() {
    Lexeme next = token.next;
    token = next;
    byte[] bytes = source;
    int start = position;
    while (start < bytes.length) {
      int c = bytes[start];
      if (c == ' ' || (c >= '\t' && c <= '\r')) {
        start++;
      } else if (c == '-' && at(start + 1) == '-') {
        int end = commentEnd(start);
        if (end < 0) {
          next.start = start;
          next.type = unclosedLongBracket(start + 2, "comment");
          next.end = position;
          return next;
        }
        comments.add(new Comment(start, end));
        start = end;
      } else {
        next.start = start;
        next.type = c > '9' && IS_NAME_PART[c] ? word(start) : symbolOrLiteral(c, start);
        next.end = position;
        return next;
      }
    }
    position = start;
    next.start = start;
    next.end = start;
    next.type = Token.EOF;
    return next;
  }

  private int word(int start) {
    byte[] bytes = source;
    boolean[] isNamePart = IS_NAME_PART;
    int hash = 0;
    int end = start;
    while (end < bytes.length) {
      int c = bytes[end] & 0xFF;
      if (!isNamePart[c]) {
        break;
      }
      hash = 31 * hash + c;
      end++;
    }
    position = end;
    Word word = Word.at(bytes, start, end, hash);
    token.word = word;
    return word.type;
  }

  private int symbolOrLiteral(int c, int start) {
    position = start + 1;
    return switch (c) {
      case '(' -> OPEN_PAREN;
      case ')' -> CLOSE_PAREN;
      case ']' -> CLOSE_BRACKET;
      case ',' -> COMMA;
      case ';' -> SEMICOLON;
      case '#' -> HASH;
      case '?' -> QUESTION;
      case '|' -> PIPE;
      case '&' -> AMPERSAND;
      case '=' -> accept('=') ? EQUAL : ASSIGN;
      case '<' -> accept('=') ? LESS_EQUAL : LESS;
      case '>' -> accept('=') ? GREATER_EQUAL : GREATER;
      case '+' -> accept('=') ? PLUS_ASSIGN : PLUS;
      case '*' -> accept('=') ? STAR_ASSIGN : STAR;
      case '%' -> accept('=') ? PERCENT_ASSIGN : PERCENT;
      case '^' -> accept('=') ? CARET_ASSIGN : CARET;
      case ':' -> accept(':') ? DOUBLE_COLON : COLON;
      case '-' -> accept('=') ? MINUS_ASSIGN : accept('>') ? ARROW : MINUS;
      case '~' -> accept('=') ? NOT_EQUAL : stray(start);
      case '/' -> slash();
      case '.' -> dot(start);
      case '[' -> bracket(start);
      case '{' -> openBrace();
      case '}' -> closeBrace();
      case '@' -> attribute();
      case '"', '\'' -> quoted(c);
      case '`' -> backtickPart(BACKTICK_BEGIN, BACKTICK_STRING);
      case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> number(start);
      case 0 -> nul(start);
      default -> stray(start);
    };
  }

  private int slash() {
    if (accept('/')) {
      return accept('=') ? DOUBLE_SLASH_ASSIGN : DOUBLE_SLASH;
    }
    return accept('=') ? SLASH_ASSIGN : SLASH;
  }

  private int dot(int start) {
    if (accept('.')) {
      return accept('.') ? ELLIPSIS : accept('=') ? CONCAT_ASSIGN : CONCAT;
    }
    return Bytes.isDigit(at(position)) ? number(start) : DOT;
  }

  private int attribute() {
    if (accept('[')) {
      return OPEN_ATTRIBUTES;
    }
    word(position);
    return ATTRIBUTE;
  }

  private int number(int start) {
    while (Bytes.isDigit(at(position)) || at(position) == '.' || at(position) == '_') {
      position++;
    }
    if ((accept('e') || accept('E')) && (at(position) == '+' || at(position) == '-')) {
      position++;
    }
    while (IS_NAME_PART[at(position) & 0xFF]) {
      position++;
    }
    return NumberLiterals.read(source, start, position, token);
  }

  private int openBrace() {
    if (holes.size() > 0) {
      holes.push(holes.pop() + 1);
    }
    return OPEN_BRACE;
  }

  private int closeBrace() {
    if (holes.size() > 0) {
      int braces = holes.pop();
      if (braces == 0) {
        return backtickPart(BACKTICK_MIDDLE, BACKTICK_END);
      }
      holes.push(braces - 1);
    }
    return CLOSE_BRACE;
  }

  private int quoted(int quote) {
    int start = position;
    int end = start;
    boolean hasEscapes = false;
    for (int c = at(end); c != quote; c = at(end)) {
      if (c == '\\') {
        hasEscapes = true;
        end = escapeEnd(end);
      } else if (c == '\n' || c == '\r' || c == 0) {
        return unclosedString(end, quote);
      } else {
        end++;
      }
    }
    position = end + 1;
    if (hasEscapes) {
      return StringLiterals.unescape(source, start, end, token) ? STRING : BROKEN;
    }
    token.text = Bytes.latin1(source, start, end);
    return STRING;
  }

  private int backtickPart(int beforeHole, int atEnd) {
    int start = position;
    int end = start;
    for (int c = at(end); c != '`' && c != '{'; c = at(end)) {
      if (c == '\\') {
        end = Bytes.startsWith(source, end, "\\u{") ? end + 3 : escapeEnd(end);
      } else if (c == '\n' || c == '\r' || c == 0) {
        return unclosedString(end, '`');
      } else {
        end++;
      }
    }
    position = end + 1;
    boolean opensHole = source[end] == '{';
    if (opensHole) {
      if (accept('{')) {
        return broken("`{{` is not allowed in a backtick string; write `\\{` for a plain brace");
      }
      holes.push(0);
    }
    if (!StringLiterals.unescape(source, start, end, token)) {
      return BROKEN;
    }
    return opensHole ? beforeHole : atEnd;
  }

  /** Skips as much of an escape as could hide a quote or a line break. */
  private int escapeEnd(int backslash) {
    int c = at(backslash + 1);
    int end = c == 0 ? backslash + 1 : backslash + 2;
    if (c == '\r' && at(end) == '\n') {
      end++;
    }
    while (c == 'z' && Bytes.isSpace(at(end))) {
      end++;
    }
    return end;
  }

  private int unclosedString(int end, int quote) {
    position = end;
    String closer = quote == '`' ? "backtick" : "`" + (char) quote + "`";
    return broken("this string is missing its closing " + closer + " before the end of the line");
  }

  private int bracket(int start) {
    int level = longBracketLevel(start);
    if (level < 0) {
      return accept('=') ? broken("a long string starts with `[[` or `[=[`") : OPEN_BRACKET;
    }
    int end = longBracketEnd(start, level);
    if (end < 0) {
      return unclosedLongBracket(start, "string");
    }
    position = end;
    token.text = StringLiterals.longString(source, start + level + 2, end - level - 2);
    return STRING;
  }

  /** The end of the comment at {@code start}, or -1 if it is never closed. */
  private int commentEnd(int start) {
    int level = at(start + 2) == '[' ? longBracketLevel(start + 2) : -1;
    return level < 0 ? lineEnd(start) : longBracketEnd(start + 2, level);
  }

  private int lineEnd(int start) {
    byte[] bytes = source;
    for (int end = start; end < bytes.length; end++) {
      int c = bytes[end];
      if (c <= '\r' && (c == '\n' || c == '\r' || c == 0)) {
        return end;
      }
    }
    return bytes.length;
  }

  /** The number of equals signs in {@code [==[} or {@code ]==]}, or -1 for a lone bracket. */
  private int longBracketLevel(int start) {
    int end = start + 1;
    while (at(end) == '=') {
      end++;
    }
    return at(end) == source[start] ? end - start - 1 : -1;
  }

  private int longBracketEnd(int start, int level) {
    byte[] bytes = source;
    for (int end = start + level + 2; end < bytes.length && bytes[end] != 0; end++) {
      if (bytes[end] == ']' && longBracketLevel(end) == level) {
        return end + level + 2;
      }
    }
    return -1;
  }

  private int unclosedLongBracket(int start, String kind) {
    int level = longBracketLevel(start);
    position = start + level + 2;
    String closer = Wording.quote("]" + "=".repeat(level) + "]");
    return broken("this " + kind + " is missing its closing " + closer);
  }

  /** Luau stops reading at a zero byte. Padding is harmless, but dropped code must be told. */
  private int nul(int start) {
    for (int i = start; i < source.length; i++) {
      if (source[i] != 0 && !Bytes.isSpace(source[i])) {
        return broken("Luau ignores everything after this zero byte; remove it");
      }
    }
    position = start;
    return Token.EOF;
  }

  private int stray(int start) {
    while (source[start] < 0 && position < start + 4 && (at(position) & 0xC0) == 0x80) {
      position++;
    }
    return broken(Wording.strayCharacter(source, start, position));
  }

  private int broken(String message) {
    token.text = message;
    return BROKEN;
  }

  private boolean accept(char c) {
    if (at(position) != c) {
      return false;
    }
    position++;
    return true;
  }

  private int at(int offset) {
    return offset < source.length ? source[offset] : 0;
  }

  @Override
  public int getLine() {
    return Bytes.line(source, position);
  }

  @Override
  public int getCharPositionInLine() {
    return position - Bytes.lineStart(source, position);
  }

  @Override
  public @Nullable CharStream getInputStream() {
    return null;
  }

  @Override
  public String getSourceName() {
    return CharStream.UNKNOWN_SOURCE_NAME;
  }

  @Override
  public void setTokenFactory(TokenFactory<?> factory) {
    throw new UnsupportedOperationException("tokens are reused, not made");
  }

  @Override
  public TokenFactory<?> getTokenFactory() {
    throw new UnsupportedOperationException("tokens are reused, not made");
  }
}
