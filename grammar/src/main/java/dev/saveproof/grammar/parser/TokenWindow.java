package dev.saveproof.grammar.parser;

import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/**
 * The previous token, the current one and the next. The {@code tag} methods give the current token
 * the type that it has at one place in the grammar, so that the parser never has to look further.
 */
final class TokenWindow implements TokenStream {
  final byte[] source;
  final Scanner scanner;
  Lexeme previous;
  Lexeme current;
  private int index;

  TokenWindow(Scanner scanner) {
    this.scanner = scanner;
    source = scanner.source;
    previous = scanner.beforeFirst();
    current = scanner.nextToken();
    scanner.nextToken();
  }

  @Override
  public void consume() {
    previous = current;
    current = current.next;
    index++;
    scanner.nextToken();
  }

  int type() {
    return current.type;
  }

  int nextType() {
    return current.next.type;
  }

  /** The current token's word, if it turns out to be a name. */
  Word word() {
    return current.word;
  }

  @Nullable String name() {
    return current.type == LuauParser.NAME ? current.word.text : null;
  }

  int previousStart() {
    return previous.start;
  }

  int previousEnd() {
    return previous.end;
  }

  String previousName() {
    return previous.word.text;
  }

  /** Tags a name that spells the contextual {@code keyword}. */
  void tag(int keyword) {
    if (current.type == LuauParser.NAME && current.word.contextualType == keyword) {
      current.type = keyword;
    }
  }

  /** Tags a name that spells any contextual keyword. */
  void tagKeyword() {
    tag(current.word.contextualType);
  }

  /** A statement's first name is a keyword unless it goes on as a call or an assignment. */
  void tagStatementKeyword() {
    switch (current.word.contextualType) {
      case LuauParser.CONTINUE,
          LuauParser.CONST,
          LuauParser.EXPORT,
          LuauParser.TYPE,
          LuauParser.CLASS,
          LuauParser.OPEN,
          LuauParser.DECLARE -> {
        if (!continuesVariable(nextType())) {
          tagKeyword();
        }
      }
      default -> {}
    }
  }

  private static boolean continuesVariable(int type) {
    return switch (type) {
      case LuauParser.DOT,
          LuauParser.COLON,
          LuauParser.OPEN_BRACKET,
          LuauParser.LESS,
          LuauParser.COMMA,
          LuauParser.ASSIGN ->
          true;
      default -> startsArguments(type) || Operators.isCompoundAssignment(type);
    };
  }

  static boolean startsArguments(int type) {
    return type == LuauParser.OPEN_PAREN
        || type == LuauParser.OPEN_BRACE
        || type == LuauParser.STRING;
  }

  void tagKey() {
    tagBefore(LuauParser.NAME, LuauParser.ASSIGN, LuauParser.KEY);
  }

  void tagLabel() {
    tagBefore(LuauParser.NAME, LuauParser.COLON, LuauParser.LABEL);
  }

  void tagPackName() {
    tagBefore(LuauParser.NAME, LuauParser.ELLIPSIS, LuauParser.PACK_NAME);
  }

  void tagInstantiation() {
    tagBefore(LuauParser.LESS, LuauParser.LESS, LuauParser.INSTANTIATE);
  }

  void tagTypeof() {
    if (nextType() != LuauParser.DOT) {
      tag(LuauParser.TYPEOF);
    }
  }

  void tagAccess() {
    if (nextType() != LuauParser.COLON) {
      tag(LuauParser.ACCESS);
    }
  }

  void tagDeclaredType() {
    if (nextType() != LuauParser.COLON) {
      tag(LuauParser.CLASS);
    }
    tag(LuauParser.EXTERN);
  }

  private void tagBefore(int type, int nextType, int tagged) {
    if (current.type == type && current.next.type == nextType) {
      current.type = tagged;
    }
  }

  @Override
  public int LA(int distance) {
    return distance == 1 ? current.type : LT(distance).type;
  }

  @Override
  public Lexeme LT(int distance) {
    return switch (distance) {
      case -1 -> previous;
      case 1 -> current;
      case 2 -> current.next;
      default -> throw outsideWindow();
    };
  }

  @Override
  public int index() {
    return index;
  }

  @Override
  public TokenSource getTokenSource() {
    return scanner;
  }

  @Override
  public String getSourceName() {
    return scanner.getSourceName();
  }

  @Override
  public Token get(int index) {
    throw outsideWindow();
  }

  @Override
  public int mark() {
    throw outsideWindow();
  }

  @Override
  public void release(int marker) {
    throw outsideWindow();
  }

  @Override
  public void seek(int index) {
    throw outsideWindow();
  }

  @Override
  public int size() {
    throw outsideWindow();
  }

  @Override
  public String getText() {
    throw outsideWindow();
  }

  @Override
  public String getText(Interval interval) {
    throw outsideWindow();
  }

  @Override
  public String getText(RuleContext context) {
    throw outsideWindow();
  }

  @Override
  public String getText(Token start, Token stop) {
    throw outsideWindow();
  }

  private static UnsupportedOperationException outsideWindow() {
    return new UnsupportedOperationException("only three tokens are kept");
  }
}
