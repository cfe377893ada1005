package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds each expression from the waiting values, just after its last token is matched. */
final class ExpressionBuilder {
  private final TokenWindow tokens;
  private final Scopes scopes;
  private final Values values;
  private final Pile<String> texts = new Pile<>();
  private final IntStack branchStarts = new IntStack();

  ExpressionBuilder(TokenWindow tokens, Scopes scopes, Values values) {
    this.tokens = tokens;
    this.scopes = scopes;
    this.values = values;
  }

  void literal() {
    Lexeme token = tokens.previous;
    int id = values.nextId();
    values.push(
        switch (token.type) {
          case LuauParser.NUMBER -> new Expr.Num(id, token.start, token.end, token.number);
          case LuauParser.INTEGER -> new Expr.Int64(id, token.start, token.end, token.integer);
          case LuauParser.NIL -> new Expr.Nil(id, token.start, token.end);
          case LuauParser.TRUE -> new Expr.Bool(id, token.start, token.end, true);
          case LuauParser.FALSE -> new Expr.Bool(id, token.start, token.end, false);
          case LuauParser.ELLIPSIS -> varargs(id, token);
          default -> new Expr.Str(id, token.start, token.end, token.text);
        });
  }

  private Expr varargs(int id, Lexeme token) {
    if (!scopes.isVariadic()) {
      throw token.failure("`...` can only be used in a function that has `...` as a parameter");
    }
    return new Expr.Varargs(id, token.start, token.end);
  }

  void variable() {
    Lexeme name = tokens.previous;
    Local local = scopes.resolve(name);
    values.push(
        local == null
            ? new Expr.Global(values.nextId(), name.start, name.end, name.word.text)
            : new Expr.LocalRef(values.nextId(), name.start, name.end, local));
  }

  void field() {
    Expr object = values.pop();
    values.push(
        new Expr.Field(values.nextId(), object.start(), end(), object, tokens.previousName()));
  }

  void index() {
    Expr key = values.pop();
    Expr object = values.pop();
    values.push(new Expr.Index(values.nextId(), object.start(), end(), object, key));
  }

  /** Returns the mark under the arguments. Their bracket must share a line with {@code callee}. */
  int beginArguments(int callee) {
    Lexeme first = tokens.current;
    if (first.type == LuauParser.OPEN_PAREN
        && Bytes.hasLineBreak(tokens.source, callee, first.start)) {
      throw first.failure(
          "this `(` could call the line above or start a new statement; join the two lines, or put"
              + " `;` between them");
    }
    return values.mark();
  }

  void call(int mark) {
    List<Expr> arguments = values.take(mark);
    Expr callee = values.pop();
    values.push(new Expr.Call(values.nextId(), callee.start(), end(), callee, arguments));
  }

  void methodCall(String name, int nameStart, int mark) {
    List<Expr> arguments = values.take(mark);
    Expr object = values.pop();
    values.push(
        new Expr.MethodCall(
            values.nextId(), object.start(), end(), object, name, nameStart, arguments));
  }

  /** An instantiation that is called at once leaves no trace. */
  void instantiation() {
    if (!TokenWindow.startsArguments(tokens.type())) {
      cast();
    }
  }

  void cast() {
    group(values.peek().start());
  }

  void group(int start) {
    values.push(new Expr.Group(values.nextId(), start, end(), values.pop()));
  }

  void key() {
    Lexeme name = tokens.previous;
    values.push(new Expr.Str(values.nextId(), name.start, name.end, name.word.text));
  }

  void table(int start, int mark) {
    Expr.Item[] items = new Expr.Item[(values.mark() - mark) / 2];
    for (int i = items.length - 1; i >= 0; i--) {
      Expr value = values.pop();
      items[i] = new Expr.Item(values.popUnlessAbsent(), value);
    }
    values.push(new Expr.Table(values.nextId(), start, end(), List.of(items)));
  }

  void function(int start, @Nullable String name, boolean isMethod, int names, Block body) {
    boolean isVariadic = scopes.isVariadic();
    scopes.leaveFunction();
    List<Local> parameters = scopes.takePending(names);
    values.push(
        new Expr.Function(
            values.nextId(), start, end(), parameters, isMethod, isVariadic, name, body));
  }

  int markBranches() {
    return branchStarts.size();
  }

  void branch() {
    branchStarts.push(tokens.previousStart());
  }

  void ifElse(int mark) {
    while (branchStarts.size() > mark) {
      Expr whenFalse = values.pop();
      Expr whenTrue = values.pop();
      Expr condition = values.pop();
      values.push(
          new Expr.IfElse(
              values.nextId(), branchStarts.pop(), end(), condition, whenTrue, whenFalse));
    }
  }

  void text() {
    texts.push(tokens.previous.text);
  }

  void interpolation(int start, int mark) {
    List<Expr> holes = values.take(mark);
    List<String> around = texts.take(texts.size() - holes.size() - 1);
    values.push(new Expr.Interpolation(values.nextId(), start, end(), around, holes));
  }

  private int end() {
    return tokens.previous.end;
  }
}
