package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** What becomes of the two results of a protected call: its status, and its value or error. */
final class Results {
  private final Outline outline;
  private final Node call;

  Results(Site call) {
    outline = call.outline();
    this.call = Blocks.withCasts(outline, call.node());
  }

  /**
   * Whether anything looks at the status or the error.
   *
   * @param hasValue whether a success has a second result too, so that testing that tells nothing
   */
  boolean showFailure(boolean hasValue) {
    Node user = outline.parent(call);
    if (user instanceof Stat.CallStatement) {
      return false;
    }
    if (user instanceof Expr.Call select
        && Builtin.calledByName(select) == Builtin.SELECT
        && select.arguments().get(0) instanceof Expr.Num from
        && from.value() == 2) {
      return isLogged(select)
          || (!hasValue && !(outline.parent(select) instanceof Stat.CallStatement));
    }
    List<Expr> values =
        user instanceof Stat.Declare declare
            ? declare.values()
            : user instanceof Stat.Assign assign ? assign.values() : List.of();
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i).id() == call.id()) {
        Stat statement = (Stat) Objects.requireNonNull(user);
        return isRead(statement, i, false)
            || (i == values.size() - 1
                && Syntax.isCall(call)
                && isRead(statement, i + 1, hasValue));
      }
    }
    return true;
  }

  /** Whether what a statement gives one of its targets is read, or else logged. */
  private boolean isRead(Stat statement, int target, boolean mustBeLogged) {
    Variable variable;
    if (statement instanceof Stat.Declare declare && target < declare.locals().size()) {
      variable = outline.variable(declare.locals().get(target));
    } else if (statement instanceof Stat.Assign assign && target < assign.targets().size()) {
      variable = outline.variable(assign.targets().get(target));
    } else {
      return false;
    }
    if (variable == null) {
      return !mustBeLogged;
    }
    // The reads that follow come first, since one of them is nearly always the test.
    List<Expr> reads = new ArrayList<>(variable.reads());
    int earlier = 0;
    while (earlier < reads.size() && reads.get(earlier).start() < statement.end()) {
      earlier++;
    }
    Collections.rotate(reads, -earlier);
    for (Expr read : reads) {
      if (reaches(statement, variable, read) && (!mustBeLogged || isLogged(read))) {
        return true;
      }
    }
    return false;
  }

  private boolean isLogged(Expr read) {
    for (Node user = outline.parent(read); user instanceof Expr; user = outline.parent(user)) {
      Builtin builtin = Builtin.calledByName(user);
      if (builtin == Builtin.LOG || builtin == Builtin.ERROR) {
        return true;
      } else if (user instanceof Expr.Field || user instanceof Expr.Function) {
        return false;
      }
    }
    return false;
  }

  /** Whether a read can see what a statement has assigned. */
  private boolean reaches(Stat statement, Variable variable, Expr read) {
    boolean isEarlier = read.start() < statement.end();
    if (isEarlier
        && outline.owner(read).id() == outline.owner(statement).id()
        && outline.owner(read).id() == variable.owner().id()
        && !isInLoopWith(statement, read)) {
      return false;
    }
    for (Write other : variable.writes()) {
      Node write = other.statement();
      Block block =
          write instanceof Stat && write.end() <= read.start()
              ? Blocks.around(Objects.requireNonNull(outline.parent(write)), write)
              : null;
      if (block != null
          && write.id() != statement.id()
          && read.start() < block.end()
          && (write.start() >= statement.end()
              || statement.start() >= block.end()
              || statement.start() < block.start())) {
        return false;
      }
    }
    return true;
  }

  private boolean isInLoopWith(Stat statement, Expr read) {
    for (Node outer = outline.parent(statement); outer != null; outer = outline.parent(outer)) {
      if (outer.start() <= read.start() && Syntax.isLoop(outer)) {
        return true;
      }
    }
    return false;
  }
}
