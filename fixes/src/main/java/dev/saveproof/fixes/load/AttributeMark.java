package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.save.FailedLoad;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Branches;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Stat;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Keeps the outcome of a load in an attribute of the player. */
record AttributeMark(MarkedLoad marked) {
  Patch patch(Mark.Kind kind, boolean guardsCallers) {
    List<Attempt> attempts = marked.loading().attemptsWithPlayer();
    Draft draft = new Draft();
    Editor editor = draft.in(attempts.get(0).stop().site());
    Mark mark = Mark.attribute(marked.analysis(), kind, marked.loading().saves(), editor.style());
    NoSafeEdit.unless(
        kind != Mark.Kind.LOADED || marked.loading().isOnEveryJoin(), "some players skip the load");
    NoSafeEdit.unless(
        !marked.loading().isCachedForGood(),
        "the defaults would outlast the player, and be saved after a rejoin");
    String player = Objects.requireNonNull(PlayerRef.at(attempts.get(0).stop())).text();
    String kick = marked.kicks() ? PlayerRef.kick(player, editor.style()) : "";
    if (kind == Mark.Kind.PENDING) {
      NoSafeEdit.unless(attempts.size() == 1, "there are several loads");
      editor.justBefore(attempts.get(0).start(), mark.set(player, "true"));
    }
    if (attempts.stream().allMatch(Attempt::isUnprotected)) {
      String onFailure = Code.lines(kind == Mark.Kind.FAILED ? mark.set(player, "true") : "", kick);
      Stat last = MarkedLoad.protect(editor, attempts, onFailure);
      if (kind != Mark.Kind.FAILED) {
        MarkedLoad.markAfter(
            editor, last, attempts, mark.set(player, String.valueOf(kind == Mark.Kind.LOADED)));
      }
    } else if (kind == Mark.Kind.LOADED && attempts.size() > 1) {
      markAfterAll(draft, attempts, kick, mark.set(player, "true"));
    } else {
      for (Attempt attempt : attempts) {
        String own = Objects.requireNonNull(PlayerRef.at(attempt.stop())).text();
        Editor ownEditor = draft.in(attempt.stop().site());
        String ownKick = marked.kicks() ? PlayerRef.kick(own, ownEditor.style()) : "";
        if (attempt.isUnprotected()) {
          MarkedLoad.protect(
              ownEditor, List.of(attempt), Code.lines(mark.set(own, "true"), ownKick));
        } else {
          new Outcome(draft, attempt).record(mark, own, ownKick);
        }
      }
    }
    marked.guard(
        draft,
        mark,
        attempts,
        guardsCallers,
        (stop, at) -> {
          PlayerRef found = PlayerRef.at(stop);
          return found != null && stop.tree().visible(at).containsValue(found.root())
              ? found.text()
              : null;
        });
    return draft.patch(marked.summary(mark));
  }

  /** Gives up at the first of several loads that fails, so that one mark can stand for them all. */
  private void markAfterAll(Draft draft, List<Attempt> attempts, String kick, String marking) {
    String reason = "there are several loads";
    NoSafeEdit.unless(
        marked.loading().saves().stream()
            .anyMatch(
                save ->
                    marked.analysis().saves().afterEarlyLeave(save)
                        instanceof FailedLoad.Overwrite),
        reason);
    Attempt last =
        Collections.max(attempts, Comparator.comparingInt(attempt -> attempt.whole().start()));
    Editor editor = draft.in(last.stop().site());
    Tree tree = editor.tree();
    NoSafeEdit.unless(
        attempts.stream()
            .allMatch(
                attempt ->
                    attempt.tree().equals(tree)
                        && tree.block(attempt.whole()).start() == tree.block(last.whole()).start()),
        reason);
    List<Attempt> unprotected = attempts.stream().filter(Attempt::isUnprotected).toList();
    Stat end = unprotected.isEmpty() ? last.whole() : MarkedLoad.protect(editor, unprotected, kick);
    for (Attempt attempt : attempts) {
      if (!attempt.isUnprotected()) {
        Outcome outcome = new Outcome(draft, attempt);
        NoSafeEdit.unless(outcome.isKnownAtEnd(), reason);
        Block own = outcome.failureBlock();
        boolean returns = own != null && own.last() instanceof Stat.Return;
        outcome.onFailure(
            Code.lines(kick, returns ? "" : Exits.giveUp(editor, attempt.stop().function())));
        Stat decided =
            own == null || own.statements().isEmpty()
                ? attempt.whole()
                : tree.statementIn(tree.block(attempt.whole()), own.statements().get(0));
        end = decided.start() > end.start() ? decided : end;
      }
    }
    Variable success = last.success();
    NoSafeEdit.unless(
        tree.jumpsOutOf(tree.run(last.whole(), end)).stream()
            .allMatch(exit -> success != null && !new Branches(tree, success).canRun(exit, true)),
        reason);
    editor.after(end, marking);
  }
}
