package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.fixes.source.Branches;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the code at an {@link Attempt} act on how the load went. */
final class Outcome {

  private final Editor editor;
  private final Tree tree;
  private final Attempt attempt;
  private final String success;

  /** Gives the attempt a variable for its success, if it has none. */
  Outcome(Draft draft, Attempt attempt) {

    this.attempt = attempt;
    editor = draft.in(attempt.stop().site());
    tree = editor.tree();
    Variable own = attempt.success();
    if (attempt.helper() != null) {
      success = HelperReport.add(draft, attempt, attempt.helper());
    } else {
      success = own == null ? nameSuccess(editor, attempt) : own.name();
    }
  }

  private static String nameSuccess(Editor editor, Attempt attempt) {
    Stat statement = attempt.statement();
    NoSafeEdit.unless(
        editor.tree().parent(attempt.stop().node()) instanceof Stat.CallStatement,
        "the outcome of the load is used up in an expression");
    String name = editor.names().pcallResult(statement, 0, "success", "ok", "loaded");
    editor.insertIn(statement, statement.start(), "local " + name + " = ");
    return name;
  }

  /** Whether one test after the last try can tell the outcome. */
  boolean isKnownAtEnd() {
    Stat loop = attempt.retries();
    Variable own = attempt.success();
    return attempt.recursion() == null
        && (loop == null
            || (own != null
                && tree.visible(loop).containsValue(own)
                && failingReturns(loop).isEmpty()));
  }

  /** Stores the outcome, and runs some code on a final failure. */
  void record(Mark mark, String subject, String onFailure) {
    if (attempt.recursion() != null) {
      editor.after(attempt.statement(), mark.record(subject, success));
      afterLastRecursion(attempt.recursion(), onFailure);
    } else if (!isKnownAtEnd()) {
      editor.after(attempt.statement(), mark.record(subject, success));
      afterLastTry(Objects.requireNonNull(attempt.retries()), mark.mustNotSave(subject), onFailure);
    } else if (mark.kind() == Mark.Kind.FAILED) {
      onFailure(Code.lines(mark.set(subject, "true"), onFailure));
    } else {
      editor.after(attempt.whole(), mark.record(subject, success));
      onFailure(onFailure);
    }
  }

  /** Runs some code where a function that retries by calling itself gives up. */
  private void afterLastRecursion(Expr call, String code) {
    String reason = "it is not clear where the load gives up retrying";
    NoSafeEdit.unless(Nodes.same(tree.function(call), attempt.stop().function()), reason);
    Branches branches = new Branches(tree, NoSafeEdit.unlessPresent(attempt.success(), reason));
    Stat retry = tree.statement(call);
    Block failure = failureBlock();
    boolean isOnEveryFailure =
        (failure != null && failure.start() == tree.block(retry).start())
            || tree.block(retry).contains(attempt.statement());
    if (code.isEmpty()) {
      return;
    } else if (isOnEveryFailure) {
      List<Stat> exits = new ArrayList<>(tree.jumpsOutOf(tree.before(retry)));
      exits.removeIf(
          exit -> exit.start() < attempt.statement().start() || branches.canRun(exit, true));
      exits.forEach(exit -> editor.before(exit, code));
    } else if (tree.parent(retry) instanceof Stat.If test) {
      Block other =
          Block.within(test).stream()
              .filter(
                  block ->
                      !block.contains(retry)
                          && !block.statements().isEmpty()
                          && !branches.canRun(block.statements().get(0), true))
              .findFirst()
              .orElse(null);
      if (other != null) {
        editor.append(other, code);
      } else {
        NoSafeEdit.unless(tree.block(retry).last() instanceof Stat.Return, reason);
        editor.after(
            test, branches.canRun(test, true) ? Code.ifThen("not " + success, code) : code);
      }
    } else {
      throw new NoSafeEdit(reason);
    }
  }

  private void afterLastTry(Stat loop, String hasFailed, String code) {
    if (code.isEmpty()) {
      return;
    }
    failingReturns(loop).forEach(exit -> editor.before(exit, code));
    Variable own = attempt.success();
    List<Stat> breaks = new ArrayList<>(tree.jumpsOutOf(Nodes.body(loop).statements()));
    breaks.removeIf(jump -> !(jump instanceof Stat.Break));
    if (breaks.isEmpty()
        && loop instanceof Stat.While endless
        && endless.condition() instanceof Expr.Bool) {
      return;
    }
    Block onSuccess =
        own == null ? null : new Branches(tree, own).onSuccess(tree.after(attempt.statement()));
    boolean successReturns =
        onSuccess != null && breaks.isEmpty() && onSuccess.last() instanceof Stat.Return;
    editor.after(loop, successReturns ? code : Code.ifThen(hasFailed, code));
  }

  private List<Stat> failingReturns(Stat loop) {
    Variable own = attempt.success();
    List<Stat> exits = new ArrayList<>(tree.jumpsOutOf(List.of(loop)));
    exits.removeIf(
        exit ->
            own == null
                || exit.start() < attempt.statement().start()
                || new Branches(tree, own).canRun(exit, true));
    return exits;
  }

  /** The block that the game already has for a failure. */
  @Nullable Block failureBlock() {
    Variable own = attempt.success();
    return own == null ? null : new Branches(tree, own).onFailure(tree.after(attempt.whole()));
  }

  /** Runs some code on a final failure, which {@link #isKnownAtEnd}. */
  void onFailure(String code) {
    Block block = failureBlock();
    if (code.isEmpty()) {
      return;
    } else if (block == null) {
      editor.after(attempt.whole(), Code.ifThen("not " + success, log(), code));
    } else if (tree.jumpsOutOf(block.statements()).size() > (Nodes.isJump(block.last()) ? 1 : 0)
        || Nodes.callee(block.last()).equals("error")) {
      editor.before(block.statements().get(0), code);
    } else {
      editor.append(block, code);
    }
  }

  /** A log line for the error, unless the game or its helper has one. */
  private String log() {
    Variable error = tree.result(attempt.stop().node(), 1);
    if (error == null
        || attempt.retries() != null
        || !Nodes.callee(attempt.stop().node()).equals("pcall")
        || error.reads().stream()
            .anyMatch(read -> Nodes.callee(tree.statement(read)).equals("warn"))) {
      return "";
    }
    return "warn(" + editor.style().quote("Failed to load data:") + ", " + error.name() + ")";
  }
}
