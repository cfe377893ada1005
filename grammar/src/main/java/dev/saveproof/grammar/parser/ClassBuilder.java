package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds class declarations. They stand only at the top level, so one is open at a time. */
final class ClassBuilder {
  private final TokenWindow tokens;
  private final Nesting nesting;
  private final Scopes scopes;
  private final Values values;
  private final StatementBuilder statements;
  private final Set<String> classNames = new HashSet<>();
  private final Set<String> memberNames = new HashSet<>();
  private final Pile<String> fields = new Pile<>();
  private final Pile<Expr.Function> methods = new Pile<>();
  private @Nullable Expr parent;
  private int methodNameStart;

  ClassBuilder(
      TokenWindow tokens,
      Nesting nesting,
      Scopes scopes,
      Values values,
      StatementBuilder statements) {
    this.tokens = tokens;
    this.nesting = nesting;
    this.scopes = scopes;
    this.values = values;
    this.statements = statements;
  }

  void begin() {
    Lexeme name = tokens.previous;
    if (!nesting.isInTopLevelStatement()) {
      throw name.failure("a class can only be declared at the top level of a module");
    }
    if (!classNames.add(name.word.text)) {
      throw name.failure("the class " + Wording.quote(name.word.text) + " is already declared");
    }
    scopes.addPending(name.start, name.word, null);
    memberNames.clear();
  }

  /** Follows the parent, which cannot see the new name. */
  void declare(Declaring declaring) {
    parent = values.mark() > 0 ? values.pop() : null;
    values.endStatement();
    scopes.declarePending(scopes.markPending() - 1, declaring.isConstant);
  }

  void field() {
    String name = addMember();
    if (name.startsWith("__")) {
      throw tokens.previous.failure("the name of a field cannot start with `__`");
    }
    fields.push(name);
  }

  void methodName() {
    String name = addMember();
    if (name.startsWith("__") && !isAllowedMetamethod(name)) {
      throw tokens.previous.failure("a class cannot define " + Wording.quote(name));
    }
    methodNameStart = tokens.previousStart();
  }

  void method() {
    Expr.Function method = (Expr.Function) values.pop();
    values.endStatement();
    List<Local> parameters = method.parameters();
    Local self =
        !parameters.isEmpty() && parameters.get(0).name().equals("self") ? parameters.get(0) : null;
    if (self != null && tokens.source[Bytes.skipBlanks(tokens.source, self.end())] == ':') {
      throw new SyntaxFailure(self.start(), self.end(), "`self` cannot have a type in a class");
    }
    if (self == null && "__init".equals(method.name())) {
      throw new SyntaxFailure(
          methodNameStart,
          methodNameStart + "__init".length(),
          "the first parameter of `__init` must be `self`");
    }
    methods.push(method);
  }

  void tagMember() {
    tokens.tag(LuauParser.PUBLIC);
    if (tokens.type() == LuauParser.NAME) {
      throw tokens.current.failure("a class holds only `public` fields and functions");
    }
  }

  void finish(int start, Declaring declaring) {
    statements.add(
        new Stat.ClassDeclaration(
            values.nextId(),
            start,
            tokens.previousEnd(),
            statements.takeName(declaring),
            parent,
            fields.take(0),
            methods.take(0),
            declaring.isExported));
  }

  private String addMember() {
    String name = tokens.previousName();
    if (name.equals("new")) {
      throw tokens.previous.failure("a class cannot define `new`; its constructor is `__init`");
    }
    if (!memberNames.add(name)) {
      throw tokens.previous.failure("this class already has " + Wording.quote(name));
    }
    return name;
  }

  private static boolean isAllowedMetamethod(String name) {
    return switch (name) {
      case "__add",
          "__sub",
          "__mul",
          "__div",
          "__idiv",
          "__mod",
          "__pow",
          "__unm",
          "__concat",
          "__eq",
          "__lt",
          "__le",
          "__len",
          "__iter",
          "__call",
          "__tostring",
          "__init" ->
          true;
      default -> false;
    };
  }
}
