package dev.saveproof.grammar.parser;

import org.jspecify.annotations.Nullable;

/** The rules for type annotations that go beyond their grammar. */
final class TypeChecks {
  private static final int UNION = 1;
  private static final int INTERSECTION = 2;

  private final TokenWindow tokens;
  private final Diagnosis diagnosis;

  /** The index of the token that starts a declared global's type, or that of a field of it. */
  private int declaredType = -1;

  TypeChecks(TokenWindow tokens, Diagnosis diagnosis) {
    this.tokens = tokens;
    this.diagnosis = diagnosis;
  }

  /** What a list of types in parentheses holds, which decides what may follow it. */
  enum Shape {
    EMPTY,
    SINGLE,
    SINGLE_AND_TAIL,
    PACK,
    NAMED;

    Shape withType() {
      return this == NAMED ? NAMED : this == EMPTY ? SINGLE : PACK;
    }

    Shape withTail() {
      return this == NAMED ? NAMED : this == SINGLE ? SINGLE_AND_TAIL : PACK;
    }
  }

  /** The name, if the type just matched is {@code Name} or {@code Name?}. */
  @Nullable String plainName(int firstIndex, @Nullable String firstName) {
    int length = tokens.index() - firstIndex;
    boolean isPlain = length == 1 || (length == 2 && tokens.previous.type == LuauParser.QUESTION);
    return isPlain ? firstName : null;
  }

  static int operatorBit(int type) {
    if (type == LuauParser.AMPERSAND) {
      return INTERSECTION;
    }
    return type == LuauParser.PIPE || type == LuauParser.QUESTION ? UNION : 0;
  }

  /** Adds the current operator to those {@code seen} in this type. */
  int checkUnmixed(int seen) {
    int all = seen | operatorBit(tokens.type());
    if (all == (UNION | INTERSECTION)) {
      throw tokens.current.failure("a type needs parentheses to mix `&` with `|` or `?`");
    }
    return all;
  }

  void checkArrowUnlessSingle(Shape shape) {
    if (shape != Shape.SINGLE && tokens.type() != LuauParser.ARROW) {
      throw diagnosis.expectedOnThisLine("`->` and the return type of this function type");
    }
  }

  void checkUnnamed(Shape shape) {
    if (shape == Shape.NAMED) {
      throw tokens.current.failure("the types in a type pack cannot have names");
    }
  }

  /** Tags the {@code )} of returned types, unless they are parameters or one type in brackets. */
  void tagPackEnd(Shape shape) {
    if (shape != Shape.SINGLE_AND_TAIL) {
      tagArgumentPackEnd(shape);
    }
  }

  void tagArgumentPackEnd(Shape shape) {
    if (shape != Shape.SINGLE && tokens.nextType() != LuauParser.ARROW) {
      checkUnnamed(shape);
      tokens.current.type = LuauParser.PACK_END;
    }
  }

  void allowAttributesHere() {
    declaredType = tokens.index();
  }

  void checkAttributesAllowed() {
    if (tokens.index() != declaredType) {
      throw tokens.current.failure("a type can have an attribute only after `declare`");
    }
  }

  void checkSelf() {
    if (!tokens.previousName().equals("self")) {
      throw tokens.previous.failure("the first parameter of a declared method must be `self`");
    }
  }

  Generics generics(boolean mayHaveDefaults) {
    return new Generics(mayHaveDefaults);
  }

  Fields fields() {
    return new Fields();
  }

  /** One list of generic parameters: types come before packs, and defaults last. */
  final class Generics {
    private final boolean mayHaveDefaults;
    private boolean sawPack;
    private boolean sawDefault;

    private Generics(boolean mayHaveDefaults) {
      this.mayHaveDefaults = mayHaveDefaults;
    }

    /** Follows a parameter's name. */
    void check() {
      boolean isPack = tokens.type() == LuauParser.ELLIPSIS;
      boolean hasDefault = (isPack ? tokens.nextType() : tokens.type()) == LuauParser.ASSIGN;
      if (sawPack && !isPack) {
        throw tokens.previous.failure("generic types must come before generic packs");
      }
      if (hasDefault && !mayHaveDefaults) {
        throw tokens.previous.failure("only the generics of a `type` can have defaults");
      }
      if (sawDefault && !hasDefault) {
        throw tokens.previous.failure("this generic needs a default, as the one before has one");
      }
      sawPack = isPack;
      sawDefault = hasDefault;
    }
  }

  /** One table type: a lone element type, or fields with at most one indexer. */
  final class Fields {
    private final boolean isDeclared = tokens.index() == declaredType;
    private boolean isEmpty = true;
    private boolean hasIndexer;

    /** Follows the colon. */
    void property() {
      isEmpty = false;
      if (isDeclared) {
        allowAttributesHere();
      }
    }

    void element() {
      if (!isEmpty) {
        throw diagnosis.expected("a field, written `name: Type`");
      }
    }

    /** Follows the {@code [}. */
    void indexer() {
      isEmpty = false;
      if (tokens.type() == LuauParser.STRING && tokens.nextType() == LuauParser.CLOSE_BRACKET) {
        if (tokens.current.text.indexOf(0) >= 0) {
          throw tokens.previous.failure("the name of a field cannot hold a zero byte");
        }
      } else if (hasIndexer) {
        throw tokens.previous.failure("a table type can have only one `[Key]: Value` indexer");
      } else {
        hasIndexer = true;
      }
    }
  }
}
