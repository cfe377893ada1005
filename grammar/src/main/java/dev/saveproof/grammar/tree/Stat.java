package dev.saveproof.grammar.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. */
public sealed interface Stat extends Node {
  <R> R accept(Visitor<R> visitor);

  /** Has no default methods, so that a new kind of node breaks every walk that ignores it. */
  interface Visitor<R> {
    R visitDeclare(Declare node);

    R visitLocalFunction(LocalFunction node);

    R visitGlobalFunction(GlobalFunction node);

    R visitAssign(Assign node);

    R visitCompoundAssign(CompoundAssign node);

    R visitCallStatement(CallStatement node);

    R visitDo(Do node);

    R visitIf(If node);

    R visitWhile(While node);

    R visitRepeat(Repeat node);

    R visitNumericFor(NumericFor node);

    R visitGenericFor(GenericFor node);

    R visitReturn(Return node);

    R visitBreak(Break node);

    R visitContinue(Continue node);

    R visitTypeDeclaration(TypeDeclaration node);

    R visitClassDeclaration(ClassDeclaration node);
  }

  /** Local or constant names. */
  record Declare(
      int id, int start, int end, List<Local> locals, List<Expr> values, boolean isExported)
      implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitDeclare(this);
    }
  }

  record LocalFunction(
      int id, int start, int end, Local local, Expr.Function function, boolean isExported)
      implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLocalFunction(this);
    }
  }

  /** {@code function a.b:c() end}, which assigns to a variable or a field. */
  record GlobalFunction(int id, int start, int end, Expr target, Expr.Function function)
      implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitGlobalFunction(this);
    }
  }

  record Assign(int id, int start, int end, List<Expr> targets, List<Expr> values) implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAssign(this);
    }
  }

  record CompoundAssign(
      int id, int start, int end, BinaryOperator operator, Expr target, Expr value)
      implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCompoundAssign(this);
    }
  }

  record CallStatement(int id, int start, int end, Expr call) implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCallStatement(this);
    }
  }

  record Do(int id, int start, int end, Block body) implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitDo(this);
    }
  }

  record If(int id, int start, int end, List<Clause> clauses, @Nullable Block otherwise)
      implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitIf(this);
    }
  }

  record While(int id, int start, int end, Expr condition, Block body) implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitWhile(this);
    }
  }

  record Repeat(int id, int start, int end, Block body, Expr condition) implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitRepeat(this);
    }
  }

  record NumericFor(
      int id,
      int start,
      int end,
      Local variable,
      Expr from,
      Expr to,
      @Nullable Expr step,
      Block body)
      implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitNumericFor(this);
    }
  }

  record GenericFor(
      int id, int start, int end, List<Local> variables, List<Expr> values, Block body)
      implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitGenericFor(this);
    }
  }

  record Return(int id, int start, int end, List<Expr> values) implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitReturn(this);
    }
  }

  record Break(int id, int start, int end) implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBreak(this);
    }
  }

  record Continue(int id, int start, int end) implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitContinue(this);
    }
  }

  /** A type alias, type function or {@code declare}: nothing happens at run time. */
  record TypeDeclaration(int id, int start, int end) implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTypeDeclaration(this);
    }
  }

  record ClassDeclaration(
      int id,
      int start,
      int end,
      Local local,
      @Nullable Expr parent,
      List<String> fields,
      List<Expr.Function> functions,
      boolean isExported)
      implements Stat {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitClassDeclaration(this);
    }
  }

  /** An {@code if} or {@code elseif} with its body. */
  record Clause(Expr condition, Block body) {}
}
