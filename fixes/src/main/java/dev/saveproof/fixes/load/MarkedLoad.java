package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.fixes.request.Protection;
import dev.saveproof.fixes.source.Branches;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the patches share that have a load leave a {@link Mark}, and each write respect it.
 *
 * @param kicks whether the patch has to add the kick
 */
record MarkedLoad(Analysis analysis, Loading loading, List<Effect.Request> writes, boolean kicks) {
  void guard(
      Draft draft,
      Mark mark,
      List<Attempt> attempts,
      boolean guardsCallers,
      BiFunction<Way.Stop, Stat, @Nullable String> subject) {
    Map<Site, Guard> guards = new LinkedHashMap<>();
    for (Effect.Request write : writes) {
      Way.Stop stop = loading.helpers().ownStop(write);
      if (mark.kind() == Mark.Kind.FAILED_KEYS && !stop.site().contains(write.site())) {
        // The write waits in a queue as a function, and only that function knows the key.
        stop =
            Way.to(write).stream()
                .takeWhile(one -> one.site().contains(write.site()))
                .reduce((inner, outer) -> outer)
                .orElseThrow();
      } else if (guardsCallers) {
        stop =
            Way.to(write).stream()
                .filter(one -> Helpers.hasPlayer(one) && !Helpers.isArgumentOfHelper(one))
                .findFirst()
                .orElse(null);
        if (stop == null && write.trigger() == Trigger.EXPORT) {
          continue;
        }
      }
      Way.Stop found =
          NoSafeEdit.unlessPresent(stop, "a write has neither the player nor the key at hand");
      if (!attempts.stream()
          .filter(attempt -> attempt.load().addresses().stream().anyMatch(write::canReach))
          .allMatch(attempt -> rulesOut(attempt, found))) {
        guards
            .computeIfAbsent(
                new Site(found.site().unit(), found.function()),
                site -> new Guard(draft.in(site), found.function()))
            .add(found);
      }
    }
    guards.forEach(
        (function, guard) ->
            guard.apply(
                mark,
                attempts.stream().anyMatch(attempt -> function.contains(attempt.stop().site())),
                subject));
  }

  /** Whether a write in the loading function cannot follow a failure. */
  private static boolean rulesOut(Attempt attempt, Way.Stop write) {
    Variable success = attempt.success();
    return write.tree().equals(attempt.tree())
        && Nodes.same(write.function(), attempt.stop().function())
        && (attempt.isUnprotected()
            || write.node().start() <= attempt.stop().node().start()
            || (success != null
                && !new Branches(attempt.tree(), success).canRun(write.node(), false)));
  }

  String summary(Mark mark) {
    return (kicks ? "kick a player whose load fails, and " : "")
        + (mark.kind() == Mark.Kind.LOADED
            ? "save only once `" + mark.name() + "` is set"
            : "skip the saves that `" + mark.name() + "` rules out");
  }

  static Stat protect(Editor editor, List<Attempt> attempts, String onFailure) {
    NoSafeEdit.unless(
        attempts.stream().allMatch(attempt -> attempt.tree().equals(editor.tree())),
        "the loads are in several scripts");
    return Protection.apply(
        editor,
        attempts.stream()
            .map(
                attempt ->
                    new Protection.Target((Expr) attempt.stop().node(), attempt.load(), onFailure))
            .toList());
  }

  static void markAfter(Editor editor, Stat last, List<Attempt> attempts, String code) {
    Tree tree = editor.tree();
    NoSafeEdit.unless(
        !(last instanceof Stat.Return)
            && !(last instanceof Stat.If)
            && tree.loopAround(last) == null
            && tree.block(last).contains(attempts.get(0).statement()),
        "no one statement follows all the loads");
    editor.after(last, code);
  }
}
