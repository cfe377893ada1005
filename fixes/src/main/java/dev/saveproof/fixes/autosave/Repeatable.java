package dev.saveproof.fixes.autosave;

import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Purposes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;

/** Tells what of a leave save may also run while its player stays. */
final class Repeatable {
  static final String ONLY_ONCE = "the leave save also does what must happen only once";

  private Repeatable() {}

  /**
   * Refuses unless some statements of the leave handler, and the functions on the way from it to
   * the write, do nothing but save.
   *
   * @param skipped the statements that a timer will not run
   */
  static void require(List<Way.Stop> stops, List<Stat> statements, List<Stat> skipped) {
    Way.Stop handler = Nodes.last(stops);
    NoSafeEdit.unless(functionsOf(stops.subList(0, stops.size() - 1)), ONLY_ONCE);
    for (Stat top : statements) {
      for (Stat statement : Nodes.all(top, Stat.class)) {
        boolean onlySaves =
            !(statement instanceof Stat.CallStatement call)
                || Purposes.onlyPreparesSave(call)
                || call.contains(handler.node());
        NoSafeEdit.unless(
            skipped.stream().anyMatch(other -> other.contains(statement))
                || (onlySaves && canRepeat(handler.tree(), statement)),
            ONLY_ONCE);
      }
    }
  }

  /** Whether the functions of these stops can run again. */
  static boolean functionsOf(List<Way.Stop> stops) {
    return stops.stream()
        .allMatch(
            stop ->
                Nodes.all(stop.function(), Stat.class).stream()
                    .allMatch(statement -> canRepeat(stop.tree(), statement)));
  }

  /** The runs of statements with which a function cleans up once it has saved. */
  static List<List<Stat>> cleaningAfter(Way.Stop stop) {
    List<List<Stat>> runs = new ArrayList<>();
    for (Stat statement : Nodes.own(stop.function(), Stat.class)) {
      if (statement.start() >= stop.node().end()
          && (Purposes.cleansUp(statement) || soundsFinal(statement))) {
        List<Stat> before = stop.tree().before(statement);
        if (runs.isEmpty()
            || before.isEmpty()
            || !Nodes.same(Nodes.last(before), Nodes.last(Nodes.last(runs)))) {
          runs.add(new ArrayList<>());
        }
        Nodes.last(runs).add(statement);
      }
    }
    return runs;
  }

  /**
   * Whether a statement neither cleans up, nor adds to something, nor says that the player left.
   */
  private static boolean canRepeat(Tree tree, Stat statement) {
    return !Purposes.cleansUp(statement)
        && !erasesField(statement)
        && !accumulates(tree, statement)
        && !soundsFinal(statement);
  }

  static boolean soundsFinal(Stat statement) {
    String receiver =
        statement instanceof Stat.CallStatement call
            ? Nodes.path(Syntax.objectOf(call.call()))
            : "";
    return (receiver + Nodes.callee(statement))
        .matches("(?i)(?!table\\.).*(remov|clear|unload|leav|kick|reset|unlock|stop).*");
  }

  /** What is taken out of the data so that it can be stored would be missed by the running game. */
  private static boolean erasesField(Stat statement) {
    return statement instanceof Stat.Assign assign
        && assign.values().get(0) instanceof Expr.Nil
        && assign.targets().get(0) instanceof Expr.Field field
        && !field.name().matches("(?i).*(dirty|saving|pending|queue).*");
  }

  private static boolean accumulates(Tree tree, Stat statement) {
    if (statement instanceof Stat.CompoundAssign sum) {
      return tree.outline().variable(sum.target()) == null;
    }
    return statement instanceof Stat.Assign assign
        && assign.targets().get(0) instanceof Expr.Field field
        && assign.values().get(0) instanceof Expr.Binary sum
        && sum.operator() == BinaryOperator.ADD
        && tree.outline().mentions(sum, field.name());
  }
}
