package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that makes a value, found by going back through variables, calls and tables.
 *
 * @param name of the function, method, member, global or signal; otherwise empty
 * @param base what a member is read from
 * @param trail the reads that the value passes through, the last one first
 * @param isPicked whether it is one of several named entries, of which a computed key picks one
 */
public record Origin(
    Kind kind,
    Term term,
    String name,
    @Nullable Origin base,
    @Nullable Trail trail,
    boolean isPicked) {
  /** What makes the value. */
  public enum Kind {
    /** A literal, a constructor, a function or an operator. */
    WRITTEN,
    /** A call of a function that the engine provides, such as {@code os.time}. */
    BUILTIN,
    /** A call of a method that is not the game's. */
    METHOD,
    /** A member or an item of something that is no table of the game's. */
    MEMBER,
    GLOBAL,
    /** One with a name is only taken for a player, because its variable is called so. */
    PLAYER,
    /** What a client passes to a remote, or a part of it. */
    CLIENT,
    /** What some other signal or an unknown caller passes. */
    PARAMETER,
    /** What a request has read, or a part of it. */
    LOADED,
    /** The first result of {@code pcall}. */
    STATUS,
    /** The variable of a numeric loop, or the key in a loop over a list. */
    INDEX,
    /** An argument that is not given. */
    ABSENT,
    UNKNOWN
  }

  /** A read of a variable or a member, and the reads before it. */
  public record Trail(Term read, @Nullable Trail earlier) {}

  static Origin of(Kind kind, Term term) {
    return of(kind, term, "");
  }

  static Origin of(Kind kind, Term term, String name) {
    return new Origin(kind, term, name, null, null, false);
  }

  Origin through(Term read) {
    return new Origin(kind, term, name, base, new Trail(read, trail), isPicked);
  }

  Origin picked() {
    return new Origin(kind, term, name, base, trail, true);
  }

  public Site site() {
    return term.site();
  }

  public boolean is(Kind wanted, String wantedName) {
    return kind == wanted && name.equals(wantedName);
  }

  /** The literal, constructor, function or operation, if that is what it is. */
  public @Nullable Node written() {
    return kind == Kind.WRITTEN ? term.node() : null;
  }

  public boolean isTable() {
    return written() instanceof Expr.Table;
  }

  /** The operator that makes it, in an expression or an assignment such as {@code +=}. */
  public @Nullable BinaryOperator operator() {
    if (written() instanceof Stat.CompoundAssign assign) {
      return assign.operator();
    }
    return written() instanceof Expr.Binary binary ? binary.operator() : null;
  }

  /** The reads that the value passes through, in the order in which it does. */
  public List<Term> reads() {
    List<Term> reads = new ArrayList<>();
    for (Trail step = trail; step != null; step = step.earlier()) {
      reads.add(step.read());
    }
    Collections.reverse(reads);
    return reads;
  }

  /** The variables among {@link #reads}. */
  public List<Variable> variables() {
    List<Variable> variables = new ArrayList<>();
    for (Term read : reads()) {
      Variable variable = read.outline().variable((Expr) read.node());
      if (variable != null) {
        variables.add(variable);
      }
    }
    return variables;
  }

  /** Whether a variable on its way is declared to have a type. */
  public boolean isDeclared(String type) {
    for (Variable variable : variables()) {
      if (type.equals(variable.typeName())) {
        return true;
      }
    }
    return false;
  }

  /** Whether code asks for the type of a variable on its way, and so may treat it apart. */
  public boolean isTypeTested() {
    for (Term read : reads()) {
      Variable variable = read.outline().variable((Expr) read.node());
      for (Expr use : variable == null ? List.<Expr>of() : variable.reads()) {
        if (Syntax.isCallOf(Blocks.userOf(read.outline(), use), "type", "typeof")) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether it is a player's id, or some number that the game takes for one. */
  public boolean isUserId() {
    return kind != Kind.BUILTIN
        && kind != Kind.METHOD
        && kind != Kind.LOADED
        && kind != Kind.CLIENT
        && (name.equals("UserId")
            || name.equals("userId")
            || name.equals("PlayerId")
            || (name.equals("Id") && base != null && base.name.equals("User")));
  }

  public boolean isClock() {
    return (kind == Kind.BUILTIN && Builtin.named(name) == Builtin.CLOCK)
        || (kind == Kind.METHOD && Method.named(name) == Method.CLOCK);
  }

  /** Whether it is a time, or how long a wait or a frame took. */
  public boolean isTime() {
    return isClock()
        || (kind == Kind.BUILTIN && Builtin.named(name) == Builtin.SLEEP)
        || (kind == Kind.PARAMETER && Trigger.ofMember(name) == Trigger.FRAME);
  }

  public boolean isRandom() {
    return (kind == Kind.BUILTIN && Builtin.named(name) == Builtin.RANDOM)
        || is(Kind.METHOD, "GenerateGUID");
  }

  public boolean isJobId() {
    return is(Kind.MEMBER, "JobId");
  }
}
