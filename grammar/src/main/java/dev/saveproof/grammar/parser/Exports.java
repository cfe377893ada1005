package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.Set;

/** The rules for exported values: at the top level, once each, and never beside a return. */
final class Exports {
  private static final String CONFLICT = "a module cannot both `export` values and `return` one";

  private final TokenWindow tokens;
  private final Nesting nesting;
  private final Set<String> names = new HashSet<>();
  private boolean hasReturn;

  Exports(TokenWindow tokens, Nesting nesting) {
    this.tokens = tokens;
    this.nesting = nesting;
  }

  void checkPlace(int start) {
    if (!nesting.isInTopLevelStatement()) {
      throw new SyntaxFailure(
          start, tokens.previousEnd(), "values can only be exported at the top level of a module");
    }
    if (hasReturn) {
      throw new SyntaxFailure(start, tokens.previousEnd(), CONFLICT);
    }
  }

  void add(Local local) {
    if (!names.add(local.name())) {
      throw new SyntaxFailure(
          local.start(), local.end(), Wording.quote(local.name()) + " is already exported");
    }
  }

  void noteReturn(Stat.Return statement) {
    if (!names.isEmpty()) {
      throw new SyntaxFailure(statement, CONFLICT);
    }
    hasReturn = true;
  }
}
