package dev.saveproof.fixes.shutdown;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.save.CloseCallback;
import dev.saveproof.analyzer.save.Timers;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The pieces of a flush that counts its saves and waits for them. */
final class Flush {
  private Flush() {}

  static String waitFor(String counter) {
    return Code.of("while $1 > 0 do\n  task.wait()\nend", counter);
  }

  /** Counts a thread from its start to its end. */
  static void count(Editor editor, Node spawn, String counter) {
    Tree tree = editor.tree();
    Stat statement = tree.statement(spawn);
    boolean isWrapped =
        spawn instanceof Expr.Call outer && Nodes.callee(outer.callee()).equals("coroutine.wrap");
    NoSafeEdit.unless(
        isWrapped || Nodes.callee(spawn).matches("(task\\.)?spawn|task\\.defer"),
        "the saves are started in a way that gives no sign of their end");
    Expr.Call call = (Expr.Call) spawn;
    List<Expr> arguments = new ArrayList<>(call.arguments());
    if (isWrapped) {
      arguments.addAll(0, ((Expr.Call) call.callee()).arguments());
    }
    editor.justBefore(statement, counter + " += 1");
    if (arguments.get(0) instanceof Expr.Function body && !body.body().statements().isEmpty()) {
      for (Stat.Return exit : tree.outline().routine(body).returns()) {
        NoSafeEdit.unless(exit.values().isEmpty(), "the saving thread returns a value");
        editor.before(exit, counter + " -= 1");
      }
      if (!(body.body().last() instanceof Stat.Return)) {
        editor.append(body.body(), counter + " -= 1");
      }
      return;
    }
    String passed = arguments.stream().skip(1).map(editor::copy).collect(Collectors.joining(", "));
    editor.replaceIn(
        statement,
        call.start(),
        call.end(),
        Code.of(
            "task.spawn(function()\n  $1($2)\n  $3 -= 1\nend)",
            editor.operand(arguments.get(0)),
            passed,
            counter));
  }

  /** The callback that a finding stands at or in. */
  static CloseCallback callbackAt(Analysis analysis, Finding finding) {
    List<Span> spans = new ArrayList<>(List.of(finding.span()));
    finding.trace().forEach(step -> spans.add(step.span()));
    for (Span span : spans) {
      for (CloseCallback callback : analysis.shutdown().all()) {
        if (callback.entry().site().span().contains(span)
            || callback.entry().function().site().span().contains(span)) {
          return callback;
        }
      }
    }
    throw new NoSafeEdit("the `BindToClose` callback is not in sight");
  }

  /** The first write of each player save in a callback. */
  static List<Effect.Request> writes(Analysis analysis, CloseCallback callback) {
    return analysis.playerSaves().stream().map(callback::writeOf).filter(Objects::nonNull).toList();
  }

  /** The outermost loop that a write takes its key from. */
  static Context pass(Effect.Request write) {
    return NoSafeEdit.unlessPresent(Timers.passOf(write), "no loop over the players is in sight");
  }
}
