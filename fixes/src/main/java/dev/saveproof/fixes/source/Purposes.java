package dev.saveproof.fixes.source;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a statement is for, as far as its names tell. */
public final class Purposes {
  private Purposes() {}

  public static boolean isWait(@Nullable Node node) {
    return Set.of("task.wait", "wait", "Wait").contains(Nodes.callee(node));
  }

  public static boolean isLog(@Nullable Node node) {
    return Set.of("print", "warn").contains(Nodes.callee(node));
  }

  /** Whether a statement lets go of something: clears an entry, destroys, disconnects, releases. */
  public static boolean cleansUp(Stat statement) {
    return Nodes.callee(statement)
            .matches("(?i).*(destroy|disconnect|cleanup|release|endsession).*")
        || (statement instanceof Stat.Assign assign
            && assign.values().get(0) instanceof Expr.Nil
            && assign.targets().get(0) instanceof Expr.Index entry
            && !Nodes.path(entry.object()).matches("(?i).*(dirty|saving|pending|queue).*"));
  }

  /**
   * Whether a call is one that a save is made of: a log line, a wait, a table's upkeep, a write.
   */
  public static boolean onlyPreparesSave(Stat.CallStatement call) {
    return isLog(call)
        || isWait(call)
        || Nodes.callee(call).matches("table\\.\\w+|pcall|error|:(Set|Update)Async");
  }
}
