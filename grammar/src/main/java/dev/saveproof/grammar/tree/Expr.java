package dev.saveproof.grammar.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. */
public sealed interface Expr extends Node {
  <R> R accept(Visitor<R> visitor);

  /** What stands inside any {@link Group}s around an expression. */
  static Expr ungrouped(Expr expr) {
    Expr inner = expr;
    while (inner instanceof Group group) {
      inner = group.inner();
    }
    return inner;
  }

  /** Has no default methods, so that a new kind of node breaks every walk that ignores it. */
  interface Visitor<R> {
    R visitNil(Nil node);

    R visitBool(Bool node);

    R visitNum(Num node);

    R visitInt64(Int64 node);

    R visitStr(Str node);

    R visitInterpolation(Interpolation node);

    R visitVarargs(Varargs node);

    R visitLocalRef(LocalRef node);

    R visitGlobal(Global node);

    R visitField(Field node);

    R visitIndex(Index node);

    R visitCall(Call node);

    R visitMethodCall(MethodCall node);

    R visitFunction(Function node);

    R visitTable(Table node);

    R visitUnary(Unary node);

    R visitBinary(Binary node);

    R visitIfElse(IfElse node);

    R visitGroup(Group node);
  }

  record Nil(int id, int start, int end) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitNil(this);
    }
  }

  record Bool(int id, int start, int end, boolean value) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBool(this);
    }
  }

  record Num(int id, int start, int end, double value) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitNum(this);
    }
  }

  /** A 64-bit integer such as {@code 1i}. */
  record Int64(int id, int start, int end, long value) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitInt64(this);
    }
  }

  /** A string with its escapes resolved. Each char of the value is one byte (Latin-1). */
  record Str(int id, int start, int end, String value) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitStr(this);
    }
  }

  /** A backtick string. There is one more text than values; texts are bytes as in {@link Str}. */
  record Interpolation(int id, int start, int end, List<String> texts, List<Expr> values)
      implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitInterpolation(this);
    }
  }

  record Varargs(int id, int start, int end) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitVarargs(this);
    }
  }

  record LocalRef(int id, int start, int end, Local local) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLocalRef(this);
    }
  }

  record Global(int id, int start, int end, String name) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitGlobal(this);
    }
  }

  /** {@code object.name}; the name ends where the node does. */
  record Field(int id, int start, int end, Expr object, String name) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitField(this);
    }
  }

  record Index(int id, int start, int end, Expr object, Expr key) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitIndex(this);
    }
  }

  record Call(int id, int start, int end, Expr callee, List<Expr> arguments) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCall(this);
    }
  }

  /** {@code object:name(arguments)}. */
  record MethodCall(
      int id, int start, int end, Expr object, String name, int nameStart, List<Expr> arguments)
      implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitMethodCall(this);
    }
  }

  /**
   * A function. A method has {@code self} as its first parameter. The name is the last part of a
   * declared name, and the span of a declared function starts at its {@code function} keyword.
   */
  record Function(
      int id,
      int start,
      int end,
      List<Local> parameters,
      boolean isMethod,
      boolean isVariadic,
      @Nullable String name,
      Block body)
      implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitFunction(this);
    }
  }

  record Table(int id, int start, int end, List<Item> items) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTable(this);
    }
  }

  record Unary(int id, int start, int end, UnaryOperator operator, Expr operand) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitUnary(this);
    }
  }

  record Binary(int id, int start, int end, BinaryOperator operator, Expr left, Expr right)
      implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBinary(this);
    }
  }

  /** An if-expression; {@code elseif} nests in {@code whenFalse}. */
  record IfElse(int id, int start, int end, Expr condition, Expr whenTrue, Expr whenFalse)
      implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitIfElse(this);
    }
  }

  /** Parentheses, a cast or a bare instantiation: the first value of {@code inner}. */
  record Group(int id, int start, int end, Expr inner) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitGroup(this);
    }
  }

  /** A table entry. {@code name = value} has a {@link Str} key; a positional one has none. */
  record Item(@Nullable Expr key, Expr value) {}
}
