package dev.saveproof.runtime.rewrite;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;

/**
 * Makes the functions around some lines head straight for them: conditions go their way, and
 * nothing before them returns, throws or loops for ever. The statements at those lines, and
 * whatever follows the last, stay as they are.
 */
record Steering(Insertions text, Shields shields, List<Integer> aims) {
  void through(Expr.Function function) {
    through(function.body(), function);
  }

  private void through(Block block, Expr.Function function) {
    int end = block.statements().stream().filter(this::hasAim).mapToInt(Stat::end).max().orElse(0);
    for (Stat statement : block.statements()) {
      if (hasAim(statement)) {
        enter(statement, function);
      } else if (statement.end() < end) {
        shields.getPast(statement, function);
      }
    }
  }

  private void enter(Stat statement, Expr.Function function) {
    if (statement instanceof Stat.If branch) {
      choose(branch);
    } else if (statement instanceof Stat.GenericFor loop
        && loop.values().stream().noneMatch(this::hasAim)) {
      shields.enter(loop, function);
    } else if (statement instanceof Stat.LocalFunction declaration) {
      keep(statement, declaration.local().name());
    } else if (statement instanceof Stat.GlobalFunction declaration
        && declaration.target() instanceof Expr.Global global) {
      keep(statement, global.name());
    }
    Block.within(statement).forEach(block -> through(block, function));
    Parts.functions(statement).forEach(this::through);
  }

  /** A function that nothing holds could not be found in memory, to be called. */
  private void keep(Stat declaration, String name) {
    text.wrap(declaration, "", "do rawset(_G, " + name + ", " + name + ") end");
  }

  /** Takes the branch with the foremost aim. A condition that has an aim is still worked out. */
  private void choose(Stat.If branch) {
    int aim = aims.stream().filter(line -> text.covers(branch, line)).findFirst().orElseThrow();
    for (Stat.Clause clause : branch.clauses()) {
      Expr condition = clause.condition();
      boolean isInBody =
          clause.body().statements().stream().anyMatch(statement -> text.covers(statement, aim));
      if (isInBody) {
        boolean isNeeded = hasAim(condition);
        text.wrap(condition, isNeeded ? "(" : "true or (", isNeeded ? ") or true" : ")");
      }
      if (isInBody || text.covers(condition, aim)) {
        return;
      }
      text.wrap(condition, "false and (", ")");
    }
  }

  private boolean hasAim(Node node) {
    return aims.stream().anyMatch(line -> text.covers(node, line));
  }
}
