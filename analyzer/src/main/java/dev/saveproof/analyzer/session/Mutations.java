package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds code that changes a table after start-up has made it. */
final class Mutations {
  private static final int MAX_DEPTH = 4;

  private Mutations() {}

  /**
   * A change to the table or to one that it is made with. Null for a table of functions too, which
   * is no data.
   */
  static @Nullable Site of(Flow flow, TableThing table) {
    return of(flow, table, 0);
  }

  private static @Nullable Site of(Flow flow, TableThing table, int depth) {
    List<FieldWrite> writes = new ArrayList<>();
    for (String key : List.copyOf(table.writtenKeys())) {
      writes.addAll(table.writes(key));
    }
    if (writes.stream().anyMatch(write -> write.value() instanceof Expr.Function)) {
      return null;
    }
    for (FieldWrite write : writes) {
      Site change = null;
      if (!isInitial(write)) {
        change = copies(write) || isToFreshClone(write.site()) ? null : write.site();
      } else if (depth < MAX_DEPTH && write.value() instanceof Expr.Table made) {
        TableThing inner = flow.table(write.site().unit(), made);
        change = inner == null ? null : of(flow, inner, depth + 1);
      }
      if (change != null) {
        return change;
      }
    }
    return removal(flow, table);
  }

  private static @Nullable Site removal(Flow flow, TableThing table) {
    for (Site use : flow.program().uses("remove")) {
      if (use.parent() instanceof Expr.Call call && !call.arguments().isEmpty()) {
        Site site = new Site(use.unit(), call);
        if (!isToFreshClone(site)
            && flow.things(use.unit(), call.arguments().get(0)).contains(table)) {
          return site;
        }
      }
    }
    return null;
  }

  private static boolean isInitial(FieldWrite write) {
    Outline outline = write.site().outline();
    return outline.parent(write.site().node()) instanceof Expr.Table
        || (outline.isTopLevel(write.site().node()) && !Causes.isRepeated(write.site()));
  }

  /** {@code copy[key] = ...} in a loop over keys. */
  private static boolean copies(FieldWrite write) {
    Expr key = write.key();
    Outline outline = write.site().outline();
    Variable variable = key == null ? null : outline.variable(key);
    Write first = variable == null || variable.isProvided() ? null : variable.writes().get(0);
    return first != null
        && first.statement() instanceof Stat.GenericFor
        && first.position() == 0
        && outline.parent(write.site().node()) instanceof Stat.Assign;
  }

  /** The flow analysis takes a clone for its original. */
  private static boolean isToFreshClone(Site change) {
    Outline outline = change.outline();
    Expr changed =
        change.node() instanceof Expr.Call call
            ? call.arguments().get(0)
            : Syntax.objectOf(change.node());
    Variable variable = changed == null ? null : outline.variable(changed);
    return variable != null
        && variable.definition() instanceof Expr.Call made
        && "clone".equals(outline.memberName(made.callee()));
  }
}
