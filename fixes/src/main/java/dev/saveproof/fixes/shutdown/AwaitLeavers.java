package dev.saveproof.fixes.shutdown;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.CloseCallback;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.session.CutOffSave;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Mends {@code shutdown-misses-pending-save}: leave saves are counted, and the close waits. */
public final class AwaitLeavers implements Fix {
  private static final String COMMENT = "-- The saves in flight, which a closing server waits for";

  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    CloseCallback callback = Flush.callbackAt(analysis, findings.get(0));
    Map<Site, Effect.Request> byHandler = new LinkedHashMap<>();
    for (PlayerSave save : analysis.playerSaves()) {
      CutOffSave cutOff = CutOffSave.of(analysis, save);
      if (cutOff != null && cutOff.callback().entry().equals(callback.entry())) {
        byHandler.putIfAbsent(cutOff.write().context().entry().site(), cutOff.write());
      }
    }
    List<Effect.Request> writes = List.copyOf(byHandler.values());
    NoSafeEdit.unless(!writes.isEmpty(), "the leave save is not in sight");
    List<Supplier<Patch>> ways = new ArrayList<>();
    for (CloseCallback own : analysis.shutdown().all()) {
      if (own.blocker() == null && !Flush.writes(analysis, own).isEmpty()) {
        ways.add(() -> inCallback(own, writes));
      }
    }
    ways.add(
        () -> {
          Draft draft = new Draft();
          beside(draft, writes);
          return draft.patch("have the shutdown wait for the saves of players who have left");
        });
    return ways;
  }

  /** Has the game's own callback wait, on the counter that it has if it has one. */
  private static Patch inCallback(CloseCallback callback, List<Effect.Request> writes) {
    Site site = callback.entry().function().site();
    Draft draft = new Draft();
    Editor editor = draft.in(site);
    Tree tree = editor.tree();
    Block body = Nodes.body(site.node());
    NoSafeEdit.unless(
        tree.jumpsOutOf(body.statements()).stream()
            .allMatch(exit -> tree.outline().mentions(tree.statementIn(body, exit), "IsStudio")),
        "the callback can return early");
    Stat top = firstUser(site, writes);
    Stat.Declare own = counterOf(tree, body);
    String counter;
    if (own == null) {
      counter = editor.names().variable(top, "pendingSaves", "leaveSaves");
      editor.append(body, Flush.waitFor(counter));
    } else {
      counter = own.locals().get(0).name();
      editor.remove(own);
    }
    declareAndCount(editor, top, counter, writes);
    return draft.patch("have the shutdown also wait for the saves of players who have left");
  }

  /** The top-level statement above which a count is in scope for a flush and the leave handlers. */
  static Stat firstUser(Site flush, List<Effect.Request> leaveWrites) {
    List<Site> users = new ArrayList<>(List.of(flush));
    for (Effect.Request write : leaveWrites) {
      users.add(write.context().entry().function().site());
      users.add(write.context().entry().site());
    }
    NoSafeEdit.unless(
        users.stream().allMatch(user -> user.unit().equals(flush.unit())),
        "the callback and the leave handler are in different scripts");
    return Tree.of(flush)
        .topStatement(
            Collections.min(users, Comparator.comparingInt(user -> user.node().start())).node());
  }

  static void declareAndCount(
      Editor editor, Stat top, String counter, List<Effect.Request> leaveWrites) {
    editor.paragraphBefore(top, COMMENT + "\nlocal " + counter + " = 0");
    leaveWrites.forEach(write -> count(editor, write, counter));
  }

  /** The callback's own count of its saves, if it starts at 0 and no other name is like it. */
  private static Stat.@Nullable Declare counterOf(Tree tree, Block body) {
    for (Stat statement : body.statements()) {
      if (statement instanceof Stat.While wait
          && wait.condition() instanceof Expr.Binary test
          && test.operator() == BinaryOperator.GREATER) {
        Variable count = tree.outline().variable(test.left());
        if (count != null
            && !count.writes().isEmpty()
            && count.writes().get(0).statement() instanceof Stat.Declare declare
            && body.contains(declare)
            && declare.locals().size() == 1
            && count.writes().get(0).value() instanceof Expr.Num zero
            && zero.value() == 0
            && count.writes().stream()
                .skip(1)
                .allMatch(write -> write.statement() instanceof Stat.CompoundAssign)
            && tree.variables(tree.outline().main()).stream()
                    .filter(other -> other.name().equals(count.name()))
                    .count()
                == 1) {
          return declare;
        }
      }
    }
    return null;
  }

  /** Binds a further callback beside each leave handler. */
  static void beside(Draft draft, List<Effect.Request> writes) {
    for (Effect.Request write : writes) {
      Entry handler = write.context().entry();
      Editor editor = draft.in(handler.site());
      Tree tree = editor.tree();
      Stat connection = tree.statement(handler.site().node());
      boolean isHere = handler.function().unit().equals(tree.unit());
      Stat top =
          tree.topStatement(
              isHere && handler.function().syntax().start() < connection.start()
                  ? handler.function().syntax()
                  : connection);
      NoSafeEdit.unless(
          handler.origin() == null || handler.origin().entry().trigger() != Trigger.JOIN,
          "each player has a leave handler of their own");
      String counter = editor.names().variable(top, "pendingSaves", "leaveSaves");
      declareAndCount(editor, top, counter, List.of(write));
      editor.after(
          connection, Code.of("\ngame:BindToClose(function()\n  $1\nend)", Flush.waitFor(counter)));
    }
  }

  /** Counts the statement of the handler that saves or, where that has exits, the whole handler. */
  private static void count(Editor editor, Effect.Request write, String counter) {
    Tree tree = editor.tree();
    Site handler = write.context().entry().function().site();
    Context thread = write.context().thread();
    if (thread.kind() != Context.Kind.ENTRY) {
      NoSafeEdit.unless(
          thread.site().unit().equals(tree.unit()) && handler.contains(thread.site()),
          "the leave save runs in a thread that a helper starts");
      Flush.count(editor, thread.site().node(), counter);
      return;
    }
    Way.Stop stop = Nodes.last(Way.to(write));
    Stat saving =
        stop.tree().statementsAround(stop.node()).stream()
            .filter(Syntax::isLoop)
            .reduce((inner, outer) -> outer)
            .orElse(stop.statement());
    if (stop.tree().equals(tree)
        && tree.jumpsOutOf(List.of(saving)).isEmpty()
        && write.context().isProtected()) {
      editor.before(saving, counter + " += 1");
      editor.after(saving, counter + " -= 1");
      return;
    }
    LeaveHandler leave = LeaveHandler.of(write);
    String name = editor.names().function(leave.statement(), "saveOnExit", "finalSave");
    String player = leave.playerName(editor, leave.statement());
    leave.reconnect(
        editor,
        name,
        original ->
            Code.of(
                "local function $1($2$3)\n  $4\nend",
                name,
                player,
                editor.style().typed("Player"),
                leave.counted(editor, original, player, counter)));
  }
}
