package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.tree.Expr;
import org.antlr.v4.runtime.Token;

/** Words the error for a token that the grammar cannot take. */
final class Diagnosis {
  private final TokenWindow tokens;
  private final BlockEnds ends;

  Diagnosis(TokenWindow tokens) {
    this.tokens = tokens;
    ends = new BlockEnds(tokens.source);
  }

  void noteEnd(RuleStart rule) {
    ends.add(blockStart(rule), tokens.current.start);
  }

  /** The rule needs a token of this type, and the current one is something else. */
  SyntaxFailure missing(int type, RuleStart rule) {
    int found = tokens.type();
    if (found == LuauParser.ASSIGN && (type == LuauParser.THEN || type == LuauParser.DO)) {
      return fail("`=` assigns; write `==` to compare");
    }
    return switch (type) {
      case Token.EOF -> strayAtTopLevel();
      case LuauParser.END, LuauParser.UNTIL -> unclosedBlock(type, blockStart(rule));
      case LuauParser.CLOSE_PAREN,
          LuauParser.CLOSE_BRACKET,
          LuauParser.CLOSE_BRACE,
          LuauParser.GREATER ->
          unclosedBracket(type, rule);
      case LuauParser.NAME -> missingName();
      case LuauParser.BACKTICK_END -> expected("`}` after the value in this backtick string");
      case LuauParser.THEN -> expected("`then` after the condition");
      case LuauParser.ELSE -> expected("`else`, which an `if` expression must have");
      default -> expected(Wording.wanted(type));
    };
  }

  /** None of the rule's alternatives starts with the current token. */
  SyntaxFailure noAlternative(RuleStart rule) {
    return switch (rule.getRuleIndex()) {
      case LuauParser.RULE_operand, LuauParser.RULE_table ->
          expected("a value after " + Wording.found(tokens.previous));
      case LuauParser.RULE_suffixedExpression -> expected("a variable or a field");
      case LuauParser.RULE_arguments ->
          expectedOnThisLine("`(` to call the method (write `.` in place of `:` to read a field)");
      case LuauParser.RULE_forLoop -> expected("`=` or `in` after the loop's variable");
      case LuauParser.RULE_exported ->
          expected("`type`, `local`, `const`, `function` or `class` after `export`");
      case LuauParser.RULE_attributedFunction -> expected("a function after the attribute");
      case LuauParser.RULE_genericParameter -> expected("a type pack, such as `...any` or `()`");
      case LuauParser.RULE_simpleType,
          LuauParser.RULE_variadic,
          LuauParser.RULE_returnType,
          LuauParser.RULE_typeListItem,
          LuauParser.RULE_typeArgument,
          LuauParser.RULE_tableType ->
          expected("a type after " + Wording.found(tokens.previous));
      default -> missingName();
    };
  }

  SyntaxFailure incompleteStatement(Expr written) {
    SyntaxFailure slip = new Slips(tokens.source, tokens.current).recognise();
    if (slip != null && !Bytes.hasLineBreak(tokens.source, written.end(), tokens.current.start)) {
      return slip;
    }
    if (tokens.type() == LuauParser.EQUAL) {
      return tokens.current.failure("`==` compares; write `=` to assign");
    }
    String advice =
        switch (written instanceof Expr.Global global ? global.name() : "") {
          case "goto" -> "Luau has no `goto`";
          case "let", "var", "Local" -> "declare a variable with `local`";
          case "elif", "elsif" -> "write `elseif`";
          // Luau's own words, which scripts can see through loadstring.
          default -> "expected assignment or a function call";
        };
    return new SyntaxFailure(written, "Incomplete statement: " + advice);
  }

  /** Follows {@code return}, {@code break} or {@code continue}. */
  void checkBlockEnds(String keyword) {
    switch (tokens.type()) {
      case LuauParser.NAME,
          LuauParser.OPEN_PAREN,
          LuauParser.LOCAL,
          LuauParser.FUNCTION,
          LuauParser.IF,
          LuauParser.DO,
          LuauParser.WHILE,
          LuauParser.FOR,
          LuauParser.REPEAT,
          LuauParser.RETURN,
          LuauParser.BREAK,
          LuauParser.ATTRIBUTE,
          LuauParser.OPEN_ATTRIBUTES ->
          throw fail(
              "nothing can follow `"
                  + keyword
                  + "` in its block; is an `end` missing before this?");
      default -> {}
    }
  }

  SyntaxFailure expected(String what) {
    return fail("expected " + what + ", but found " + Wording.found(tokens.current));
  }

  /** Like {@link #expected}, but blames the line that stops short rather than the next one. */
  SyntaxFailure expectedOnThisLine(String what) {
    return Bytes.hasLineBreak(tokens.source, tokens.previousEnd(), tokens.current.start)
        ? tokens.previous.failure("expected " + what + ", but the line ends here")
        : expected(what);
  }

  private SyntaxFailure missingName() {
    Lexeme token = tokens.current;
    boolean isReserved = token.end > token.start && Bytes.isNameStart(tokens.source[token.start]);
    if (isReserved && !Bytes.hasLineBreak(tokens.source, tokens.previousEnd(), token.start)) {
      return fail(Wording.found(token) + " is a keyword, so it cannot be used as a name");
    }
    return expected("a name after " + Wording.found(tokens.previous));
  }

  private SyntaxFailure strayAtTopLevel() {
    String found = Wording.found(tokens.current);
    return switch (tokens.type()) {
      case LuauParser.END -> {
        int extra = ends.extraEnd();
        String hint = extra < 0 ? "" : "; the extra one may be on line " + line(extra);
        yield fail("this `end` has no block to close" + hint);
      }
      case LuauParser.ELSE, LuauParser.ELSEIF -> fail("this " + found + " has no open `if`");
      case LuauParser.UNTIL -> fail("this `until` has no open `repeat`");
      case LuauParser.CLOSE_PAREN, LuauParser.CLOSE_BRACKET, LuauParser.CLOSE_BRACE ->
          fail("this " + found + " has no bracket to close");
      default -> notAStatement();
    };
  }

  private SyntaxFailure notAStatement() {
    return tokens.type() == LuauParser.ARROW && tokens.previous.type == LuauParser.CLOSE_PAREN
        ? fail("a function's return type comes after `:`, not `->`")
        : expected("a statement");
  }

  private SyntaxFailure unclosedBlock(int closer, int start) {
    if (!isCloser(tokens.type())) {
      return notAStatement();
    }
    int inner = ends.unclosedAfter(start);
    String message =
        "expected "
            + Wording.wanted(closer)
            + " to close "
            + describeBlock(start)
            + ", but found "
            + Wording.found(tokens.current);
    if (inner >= 0) {
      message +=
          ends.followsElse(inner)
              ? "; `else if` on line " + line(inner) + " opens a new block, unlike `elseif`"
              : "; going by the indentation, it is " + describeBlock(inner) + " that has no `end`";
    }
    return fail(message);
  }

  private static boolean isCloser(int type) {
    return switch (type) {
      case Token.EOF,
          LuauParser.END,
          LuauParser.ELSE,
          LuauParser.ELSEIF,
          LuauParser.UNTIL,
          LuauParser.COMMA,
          LuauParser.CLOSE_PAREN,
          LuauParser.CLOSE_BRACKET,
          LuauParser.CLOSE_BRACE ->
          true;
      default -> false;
    };
  }

  private SyntaxFailure unclosedBracket(int closer, RuleStart rule) {
    String opener =
        switch (closer) {
          case LuauParser.CLOSE_PAREN -> "(";
          case LuauParser.CLOSE_BRACKET -> "[";
          case LuauParser.CLOSE_BRACE -> "{";
          default -> "<";
        };
    int index = rule.getRuleIndex();
    boolean takesComma =
        (index == LuauParser.RULE_table || index == LuauParser.RULE_arguments)
            && !isCloser(tokens.type());
    return expected(
        (takesComma ? "`,` or " : "")
            + Wording.wanted(closer)
            + " to close the `"
            + opener
            + "` on line "
            + line(rule.offset));
  }

  private static int blockStart(RuleStart rule) {
    return rule instanceof LuauParser.FunctionBodyContext function ? function.from : rule.offset;
  }

  private String describeBlock(int start) {
    int end = start;
    while (Bytes.isNameStart(Bytes.at(tokens.source, end))) {
      end++;
    }
    return "the "
        + Wording.quote(Bytes.latin1(tokens.source, start, end))
        + " on line "
        + line(start);
  }

  private int line(int offset) {
    return Bytes.line(tokens.source, offset);
  }

  /** An error at the current token or, when the file has run out, at its last one. */
  private SyntaxFailure fail(String message) {
    SyntaxFailure slip = new Slips(tokens.source, tokens.current).recognise();
    if (slip != null) {
      return slip;
    }
    return (tokens.type() == Token.EOF ? tokens.previous : tokens.current).failure(message);
  }
}
