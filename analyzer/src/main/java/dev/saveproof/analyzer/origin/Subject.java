package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A variable or a member, and the ways in which other expressions of its file use it. */
final class Subject {
  private static final int MAX_DEPTH = 6;

  /** These tell a value's type, size or form, and not whether the server knows it. */
  private static final List<String> MEASURES =
      List.of(
          "type",
          "typeof",
          "tostring",
          "len",
          "utf8.len",
          "lower",
          "upper",
          "sub",
          "gsub",
          "match",
          "find",
          "print",
          "warn",
          "format",
          "table.find",
          "pairs",
          "ipairs",
          "next");

  final Term read;
  private final Outline outline;
  private final String path;

  Subject(Term read) {
    this.read = read;
    outline = read.outline();
    path = pathOf((Expr) read.node(), 0);
  }

  /** The same for all the ways to write one variable or member. */
  private String pathOf(Expr expr, int depth) {
    Expr inner = Expr.ungrouped(expr);
    Variable variable = outline.variable(inner);
    if (variable != null) {
      Expr definition = variable.definition();
      return (definition instanceof Expr.LocalRef || definition instanceof Expr.Field)
              && depth < MAX_DEPTH
          ? pathOf(definition, depth + 1)
          : "v" + variable.id();
    }
    if (inner instanceof Expr.Index index && outline.memberName(index) == null) {
      String key =
          index.key() instanceof Expr.Num num
              ? String.valueOf(num.value())
              : pathOf(index.key(), depth);
      return pathOf(index.object(), depth) + ".[" + key + "]";
    }
    return inner instanceof Expr.Field || inner instanceof Expr.Index
        ? pathOf(Objects.requireNonNull(Syntax.objectOf(inner)), depth)
            + "."
            + outline.memberName(inner)
        : "n" + inner.id();
  }

  /** Whether an expression is the subject, perhaps as a string or in another case. */
  boolean is(Expr expr) {
    if (pathOf(expr, 0).equals(path)) {
      return true;
    }
    Expr inner = Globals.definitionOf(outline, expr);
    return List.of("tostring", "lower", "upper").contains(nameOfCall(inner))
        && isFirstOperandOf(inner);
  }

  /** Whether an expression is a table that the subject is part of. */
  boolean isPartOf(Expr expr) {
    return path.startsWith(pathOf(expr, 0) + ".");
  }

  /** The method or the builtin that an expression calls, without {@code string.}; else empty. */
  String nameOfCall(Expr expr) {
    if (expr instanceof Expr.MethodCall call) {
      return call.name();
    }
    String name = expr instanceof Expr.Call call ? Globals.nameOf(outline, call.callee()) : null;
    return name == null ? "" : name.replace("string.", "");
  }

  boolean isFirstOperandOf(Expr call) {
    Expr first =
        call instanceof Expr.MethodCall method
            ? method.object()
            : Syntax.arguments(call).isEmpty() ? null : Syntax.arguments(call).get(0);
    // A variable that is defined by way of itself is nil there.
    return first != null
        && first.id() != call.id()
        && Globals.definitionOf(outline, first).id() != call.id()
        && is(first);
  }

  /** The reads of the subject's variable inside a node. */
  List<Expr> readsIn(Node node) {
    Variable variable = outline.variable((Expr) read.node());
    List<Expr> reads = new ArrayList<>();
    for (Expr use : variable == null ? List.<Expr>of() : variable.reads()) {
      if (node.contains(use)) {
        reads.add(use);
      }
    }
    return reads;
  }

  /** Whether an expression depends on what the server finds when it looks the subject up. */
  boolean isLookedUpIn(Expr expr) {
    return isLookedUpIn(expr, 0);
  }

  private boolean isLookedUpIn(Expr expr, int depth) {
    Expr inner = Expr.ungrouped(expr);
    if (depth > MAX_DEPTH || is(inner)) {
      return false;
    }
    List<Expr> parts = new ArrayList<>();
    List<Expr> keys = new ArrayList<>();
    Variable variable = outline.variable(inner);
    for (Write write : variable == null ? List.<Write>of() : variable.writes()) {
      if (write.value() != null && !(write.value() instanceof Expr.Function)) {
        parts.add(write.value());
      }
    }
    if (inner instanceof Expr.Binary binary) {
      parts.addAll(List.of(binary.left(), binary.right()));
    } else if (inner instanceof Expr.IfElse choice) {
      parts.addAll(List.of(choice.whenTrue(), choice.whenFalse()));
    } else if (inner instanceof Expr.Unary unary) {
      parts.add(unary.operand());
    } else if (inner instanceof Expr.Function) {
      return !readsIn(inner).isEmpty(); // As in pcall(function() return check(value) end).
    } else if (inner instanceof Expr.Index index) {
      keys.add(index.key());
    } else if (Syntax.isCall(inner) && !MEASURES.contains(nameOfCall(inner))) {
      keys.addAll(Syntax.arguments(inner));
    }
    Expr object = Syntax.objectOf(inner);
    if (object != null) {
      parts.add(object);
    }
    for (Expr key : keys) {
      if (isMadeInto(key, 0)) {
        return true;
      }
    }
    parts.addAll(keys);
    for (Expr part : parts) {
      if (isLookedUpIn(part, depth + 1)) {
        return true;
      }
    }
    return false;
  }

  /** Whether an expression is the subject, or a string that is cut or built from it. */
  private boolean isMadeInto(Expr expr, int depth) {
    Expr inner = Globals.definitionOf(outline, expr);
    if (is(expr)) {
      return true;
    }
    if (inner instanceof Expr.Binary binary && depth < MAX_DEPTH) {
      return isMadeInto(binary.left(), depth + 1) || isMadeInto(binary.right(), depth + 1);
    }
    return Syntax.isCall(inner) && isFirstOperandOf(inner);
  }
}
