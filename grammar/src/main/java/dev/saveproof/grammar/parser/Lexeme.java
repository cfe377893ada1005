package dev.saveproof.grammar.parser;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/** A token. The scanner reuses a few of these in turn, so copy out whatever must last. */
final class Lexeme implements Token {
  int type;
  int start;
  int end;

  /** For a name, keyword or attribute. */
  Word word = Word.NONE;

  /** A string's value, or what is wrong with a {@code BROKEN} token. */
  String text = "";

  double number;
  long integer;

  /** The token that is scanned after this one. */
  Lexeme next = this;

  private final Scanner scanner;

  Lexeme(Scanner scanner) {
    this.scanner = scanner;
  }

  SyntaxFailure failure(String message) {
    return new SyntaxFailure(start, end, message);
  }

  @Override
  public String getText() {
    return Bytes.latin1(scanner.source, start, end);
  }

  @Override
  public int getType() {
    return type;
  }

  @Override
  public int getLine() {
    return Bytes.line(scanner.source, start);
  }

  @Override
  public int getCharPositionInLine() {
    return start - Bytes.lineStart(scanner.source, start);
  }

  @Override
  public int getChannel() {
    return DEFAULT_CHANNEL;
  }

  @Override
  public int getTokenIndex() {
    return -1;
  }

  @Override
  public int getStartIndex() {
    return start;
  }

  @Override
  public int getStopIndex() {
    return end - 1;
  }

  @Override
  public TokenSource getTokenSource() {
    return scanner;
  }

  @Override
  public @Nullable CharStream getInputStream() {
    return null;
  }
}
