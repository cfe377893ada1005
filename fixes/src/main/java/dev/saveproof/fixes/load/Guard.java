package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Purposes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Skips a write unless the player's load has worked. */
final class Guard {
  private static final String COMMENT = "-- Saving now would overwrite data that was never loaded";

  private final Editor editor;
  private final Tree tree;
  private final Expr.Function function;
  private final List<Way.Stop> stops = new ArrayList<>();

  Guard(Editor editor, Expr.Function function) {
    this.editor = editor;
    this.function = function;
    tree = editor.tree();
  }

  /** Adds a call of this function that leads to a write. */
  void add(Way.Stop stop) {
    if (stops.stream().noneMatch(known -> known.site().equals(stop.site()))) {
      stops.add(stop);
    }
  }

  /**
   * A function that only saves gets an early return. One that also cleans up, or does anything
   * else, has just its writes put under a condition.
   *
   * @param subject names the player or the key at a statement before a stop; null where it cannot
   */
  void apply(Mark mark, boolean loadsToo, BiFunction<Way.Stop, Stat, @Nullable String> subject) {
    stops.sort(Comparator.comparingInt(stop -> stop.node().start()));
    Way.Stop first = stops.get(0);
    if (!loadsToo && onlySaves()) {
      for (Stat start : function.body().statements()) {
        String name = subject.apply(first, start);
        boolean holdsWrite = start.contains(first.node());
        boolean isShared =
            name != null
                && stops.stream()
                    .allMatch(
                        stop ->
                            name.equals(subject.apply(stop, start))
                                || mark.kind() == Mark.Kind.FAILED_KEYS);
        if (name != null && isShared && (holdsWrite || !isOwnGuard(start))) {
          String guard =
              Code.ifThen(mark.mustNotSave(name), COMMENT, Exits.giveUp(editor, function));
          editor.before(
              start,
              guard + (editor.followsBlankLine(start) || tree.before(start).isEmpty() ? "\n" : ""));
          return;
        } else if (holdsWrite) {
          break;
        }
      }
    }
    int end = 0;
    for (Way.Stop stop : stops) {
      if (stop.node().start() >= end) {
        Stat start = stop.statement();
        for (Stat outer : tree.statementsAround(start)) {
          boolean isRetry =
              Syntax.isLoop(outer)
                  && !(outer instanceof Stat.GenericFor)
                  && Nodes.own(outer, Stat.class).stream().anyMatch(Nodes::isJump);
          start =
              (isRetry || outer instanceof Stat.Repeat) && subject.apply(stop, outer) != null
                  ? outer
                  : start;
        }
        String name =
            NoSafeEdit.unlessPresent(
                subject.apply(stop, start), "a write has neither the player nor the key at hand");
        List<Stat> run = tree.withDependents(start);
        editor.wrap(run, Code.ifThen(mark.maySave(name), "..."));
        end = Nodes.last(run).end();
      }
    }
  }

  private boolean isOwnGuard(Stat statement) {
    return statement instanceof Stat.If branch
        && branch.clauses().size() == 1
        && branch.otherwise() == null
        && branch.clauses().get(0).body().last() instanceof Stat.Return;
  }

  private boolean onlySaves() {
    boolean isHandler =
        stops.stream()
            .anyMatch(
                stop ->
                    stop.isThreadBody()
                        && stop.context().entry().trigger() != Trigger.EXPORT
                        && stop.context().isInEntryThread());
    for (Stat top : function.body().statements()) {
      for (Stat statement : Nodes.all(top, Stat.class)) {
        if (stops.stream().noneMatch(stop -> stop.statement().contains(statement))
            && (Purposes.cleansUp(statement) || (isHandler && hasOtherBusiness(statement)))) {
          return false;
        }
      }
    }
    return !tree.outline().isMain(function);
  }

  private static boolean hasOtherBusiness(Stat statement) {
    return statement instanceof Stat.CallStatement call && !Purposes.onlyPreparesSave(call);
  }
}
