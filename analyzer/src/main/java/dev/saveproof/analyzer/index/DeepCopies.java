package dev.saveproof.analyzer.index;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises a function that copies a table and all tables in it, and does nothing else. */
public final class DeepCopies {
  private static final int MAX_NODES = 100;
  private static final List<String> BUILTINS =
      List.of("type", "typeof", "pairs", "setmetatable", "getmetatable", "clone");

  private final Outline outline;
  private final String name;
  private final Local original;
  private @Nullable Expr constructor;
  private int recursions;
  private int loops;

  private DeepCopies(Outline outline, String name, Local original) {
    this.outline = outline;
    this.name = name;
    this.original = original;
  }

  /**
   * What makes the copies, if the function is such a one. A second parameter may list those made.
   */
  public static @Nullable Expr constructorOf(
      Outline outline, Expr.Function function, @Nullable String name) {
    int first = function.isMethod() ? 1 : 0;
    int count = function.parameters().size() - first;
    // A merge takes two tables too, and does not make the second itself.
    boolean keepsList =
        count == 2 && outline.variable(function.parameters().get(first + 1)).writes().size() > 1;
    if (name == null || !(count == 1 || keepsList) || outline.sizeOf(function) > MAX_NODES) {
      return null;
    }
    DeepCopies reader = new DeepCopies(outline, name, function.parameters().get(first));
    boolean isCopier =
        reader.onlyCopies(function.body())
            && reader.recursions > 0
            && reader.loops == 1
            && !outline.routine(function).returns().isEmpty();
    return isCopier ? reader.constructor : null;
  }

  private boolean onlyCopies(Block block) {
    for (Stat statement : block.statements()) {
      if (!onlyCopies(statement)) {
        return false;
      }
    }
    return true;
  }

  private boolean onlyCopies(Stat statement) {
    boolean isPlain = false;
    if (statement instanceof Stat.Declare declare) {
      isPlain = arePlain(declare.values());
    } else if (statement instanceof Stat.Return result) {
      isPlain = arePlain(result.values());
    } else if (statement instanceof Stat.Assign assign && assign.targets().size() == 1) {
      isPlain = isTarget(assign.targets().get(0)) && arePlain(assign.values());
    } else if (statement instanceof Stat.CallStatement call) {
      isPlain = isPlain(call.call());
    } else if (statement instanceof Stat.GenericFor loop) {
      loops++;
      isPlain = arePlain(loop.values());
    } else if (statement instanceof Stat.If branch && branch.clauses().size() == 1) {
      isPlain = isPlain(branch.clauses().get(0).condition());
    }
    for (Block block : Block.within(statement)) {
      isPlain = isPlain && onlyCopies(block);
    }
    return isPlain;
  }

  private boolean isTarget(Expr target) {
    if (target instanceof Expr.Index index) {
      return index.object() instanceof Expr.LocalRef table
          && table.local().id() != original.id()
          && isInside(table)
          && isPlain(index.key());
    }
    return target instanceof Expr.LocalRef variable && isInside(variable);
  }

  private boolean isInside(Expr.LocalRef variable) {
    return outline.variable(variable.local()).owner().id() == outline.owner(variable).id();
  }

  private boolean arePlain(List<Expr> exprs) {
    for (Expr expr : exprs) {
      if (!isPlain(expr)) {
        return false;
      }
    }
    return true;
  }

  private boolean isPlain(Expr grouped) {
    Expr expr = Expr.ungrouped(grouped);
    if (expr instanceof Expr.Table table) {
      constructor = outline.parent(grouped) instanceof Stat ? table : constructor;
      return table.items().isEmpty();
    }
    if (expr instanceof Expr.Binary binary) {
      return isPlain(binary.left()) && isPlain(binary.right());
    }
    if (expr instanceof Expr.IfElse choice) {
      return arePlain(List.of(choice.condition(), choice.whenTrue(), choice.whenFalse()));
    }
    if (expr instanceof Expr.Index index) {
      return index.key() instanceof Expr.LocalRef key
          && key.local().id() == original.id()
          && isPlain(index.object());
    }
    if (Syntax.isCall(expr)) {
      Expr callee = expr instanceof Expr.Call call ? call.callee() : expr;
      Variable variable = outline.variable(callee);
      String called =
          String.valueOf(variable == null ? outline.memberName(callee) : variable.name());
      recursions += called.equals(name) ? 1 : 0;
      constructor = called.equals("clone") && !called.equals(name) ? expr : constructor;
      return (called.equals(name) || BUILTINS.contains(called)) && arePlain(Syntax.arguments(expr));
    }
    return (expr instanceof Expr.LocalRef variable && isInside(variable))
        || expr instanceof Expr.Nil
        || (expr instanceof Expr.Global global && global.name().equals("next"))
        || (expr instanceof Expr.Str text && text.value().equals("table"));
  }
}
