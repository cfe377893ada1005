package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Expr;
import java.util.List;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/**
 * What the grammar's actions work with. It also strips ANTLR's rule and token steps of the parse
 * tree, listeners and error recovery, none of which is used.
 */
abstract class ParserBase extends Parser {
  final TokenWindow tokens;
  final Nesting nesting;
  final Scopes scopes;
  final Values values;
  final Operators operators;
  final ExpressionBuilder expressions;
  final Exports exports;
  final StatementBuilder statements;
  final ClassBuilder classes;
  final Attributes attributes;
  final TypeChecks types;
  private final Diagnosis diagnosis;

  /** How many more rules may be open at once, each of which takes a frame of the Java stack. */
  private int rulesLeft;

  ParserBase(TokenStream input) {
    super(input);
    tokens = (TokenWindow) input;
    diagnosis = new Diagnosis(tokens);
    nesting = new Nesting(tokens);
    scopes = new Scopes(tokens);
    values = new Values(scopes);
    operators = new Operators(tokens, nesting, values);
    expressions = new ExpressionBuilder(tokens, scopes, values);
    exports = new Exports(tokens, nesting);
    statements = new StatementBuilder(tokens, scopes, values, exports, diagnosis);
    classes = new ClassBuilder(tokens, nesting, scopes, values, statements);
    attributes = new Attributes(tokens);
    types = new TypeChecks(tokens, diagnosis);
  }

  /** Follows the generated constructor, which installs ANTLR's own predictor. */
  final void prepare(int maxRules) {
    rulesLeft = maxRules;
    setInterpreter(new GreedyPredictor(this, tokens));
    setErrorHandler(new StopAtFirstError());
  }

  final Chunk tree() {
    Expr.Function main =
        new Expr.Function(
            values.nextId(),
            0,
            tokens.source.length,
            List.of(),
            false,
            true,
            null,
            statements.popBlock());
    return new Chunk(
        main, List.copyOf(tokens.scanner.comments), values.nodeCount(), scopes.localCount());
  }

  final int ruleStart() {
    return ((RuleStart) _ctx).offset;
  }

  /** Fails unless the current token has this type, and leaves it to be matched later. */
  final void expect(int type) {
    if (tokens.current.type != type) {
      throw diagnosis.missing(type, (RuleStart) _ctx);
    }
  }

  final void expectSeparator() {
    int type = tokens.current.type;
    if (type != LuauParser.COMMA && type != LuauParser.SEMICOLON) {
      expect(LuauParser.CLOSE_BRACE);
    }
  }

  @Override
  public final Token match(int type) {
    expect(type);
    if (type == LuauParser.END) {
      diagnosis.noteEnd((RuleStart) _ctx);
    }
    return consume();
  }

  @Override
  public final Token consume() {
    tokens.consume();
    return tokens.previous;
  }

  @Override
  public final void enterRule(ParserRuleContext context, int state, int rule) {
    if (--rulesLeft < 0) {
      throw Nesting.tooDeep(tokens.current.start, tokens.current.end);
    }
    ((RuleStart) context).offset = tokens.current.start;
    _ctx = context;
  }

  @Override
  public final void enterOuterAlt(ParserRuleContext context, int alternative) {}

  @Override
  public final void exitRule() {
    rulesLeft++;
    _ctx = (ParserRuleContext) _ctx.parent;
  }

  private final class StopAtFirstError extends DefaultErrorStrategy {
    @Override
    public void sync(Parser parser) {}

    @Override
    public void reportMatch(Parser parser) {}

    @Override
    public Token recoverInline(Parser parser) {
      throw diagnosis.noAlternative((RuleStart) _ctx);
    }

    @Override
    public void reportError(Parser parser, RecognitionException exception) {
      throw diagnosis.noAlternative((RuleStart) _ctx);
    }
  }
}
