package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.tree.Expr;
import java.util.List;

/** The rules for attributes: known names, once each, with literal arguments. */
final class Attributes {
  private static final List<String> NAMES =
      List.of("native", "checked", "deprecated", "debugnoinline");

  private final TokenWindow tokens;

  Attributes(TokenWindow tokens) {
    this.tokens = tokens;
  }

  /** Adds the attribute just matched to {@code seen}, which has a bit for each. */
  int add(int seen) {
    String name = tokens.previousName();
    int index = NAMES.indexOf(name);
    if (index < 0) {
      throw tokens.previous.failure(
          Wording.quote("@" + name)
              + " is not an attribute; Luau has `@native`, `@checked` and `@deprecated`");
    }
    if ((seen & (1 << index)) != 0) {
      throw tokens.previous.failure("this function already has `@" + name + "`");
    }
    return seen | (1 << index);
  }

  void checkArguments(String name, List<Expr> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      Expr argument = arguments.get(i);
      if (!isLiteral(argument)) {
        throw new SyntaxFailure(argument, "an attribute takes only literal values");
      }
      if (name.equals("deprecated") && (i > 0 || !isDeprecation(argument))) {
        throw new SyntaxFailure(
            argument, "`@deprecated` takes one table, with strings for `use` and `reason`");
      }
    }
  }

  private boolean isLiteral(Expr value) {
    if (value instanceof Expr.Table table) {
      for (Expr.Item item : table.items()) {
        if ((item.key() != null && !isBareName(item.key())) || !isLiteral(item.value())) {
          return false;
        }
      }
      return true;
    }
    return value instanceof Expr.Nil
        || value instanceof Expr.Bool
        || value instanceof Expr.Num
        || value instanceof Expr.Str;
  }

  private boolean isBareName(Expr key) {
    return key instanceof Expr.Str && Bytes.isNameStart(tokens.source[key.start()]);
  }

  private static boolean isDeprecation(Expr value) {
    if (!(value instanceof Expr.Table table)) {
      return false;
    }
    for (Expr.Item item : table.items()) {
      if (!(item.key() instanceof Expr.Str key
          && (key.value().equals("use") || key.value().equals("reason"))
          && item.value() instanceof Expr.Str)) {
        return false;
      }
    }
    return true;
  }
}
