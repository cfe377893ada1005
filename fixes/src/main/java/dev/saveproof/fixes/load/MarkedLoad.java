package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.request.Protection;
import dev.saveproof.fixes.source.Branches;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The patches that have a load leave a {@link Mark}, and each write of its save respect it. */
final class MarkedLoad {
  private final Analysis analysis;
  private final Loading loading;
  private final Helpers helpers;
  private final List<Effect.Request> writes;
  private final boolean kicks;

  MarkedLoad(Analysis analysis, Loading loading, List<Effect.Request> writes, boolean kicks) {
    this.analysis = analysis;
    this.loading = loading;
    this.writes = writes;
    this.kicks = kicks;
    helpers = loading.helpers();
  }

  /** Keeps the outcome in an attribute of the player. */
  Patch withAttribute(Mark.Kind kind, boolean guardsCallers) {
    List<Attempt> attempts = loading.attemptsWithPlayer();
    Draft draft = new Draft();
    Editor editor = draft.in(attempts.get(0).stop().site());
    Mark mark = Mark.attribute(analysis, kind, loading.saves(), editor.style());
    NoSafeEdit.unless(
        kind != Mark.Kind.LOADED || loading.isOnEveryJoin(), "some players skip the load");
    NoSafeEdit.unless(
        !loading.isCachedForGood(),
        "the defaults would outlast the player, and be saved after a rejoin");
    String player = Objects.requireNonNull(PlayerRef.at(attempts.get(0).stop())).text();
    String kick = kicks ? PlayerRef.kick(player, editor.style()) : "";
    if (kind == Mark.Kind.PENDING) {
      NoSafeEdit.unless(attempts.size() == 1, "there are several loads");
      editor.justBefore(attempts.get(0).start(), mark.set(player, "true"));
    }
    if (attempts.stream().allMatch(Attempt::isUnprotected)) {
      String onFailure = Code.lines(kind == Mark.Kind.FAILED ? mark.set(player, "true") : "", kick);
      Stat last = protect(editor, attempts, onFailure);
      if (kind != Mark.Kind.FAILED) {
        markAfter(
            editor, last, attempts, mark.set(player, String.valueOf(kind == Mark.Kind.LOADED)));
      }
    } else {
      NoSafeEdit.unless(
          kind == Mark.Kind.FAILED || attempts.size() == 1, "there are several loads");
      for (Attempt attempt : attempts) {
        String own = Objects.requireNonNull(PlayerRef.at(attempt.stop())).text();
        Editor ownEditor = draft.in(attempt.stop().site());
        String ownKick = kicks ? PlayerRef.kick(own, ownEditor.style()) : "";
        if (attempt.isUnprotected()) {
          protect(ownEditor, List.of(attempt), Code.lines(mark.set(own, "true"), ownKick));
        } else {
          new Outcome(draft, attempt).record(mark, own, ownKick);
        }
      }
    }
    guard(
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
    return draft.patch(summary(mark));
  }

  private static Stat protect(Editor editor, List<Attempt> attempts, String onFailure) {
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

  private static void markAfter(Editor editor, Stat last, List<Attempt> attempts, String code) {
    Tree tree = editor.tree();
    NoSafeEdit.unless(
        !(last instanceof Stat.Return)
            && !(last instanceof Stat.If)
            && tree.loopAround(last) == null
            && Nodes.contains(tree.block(last), attempts.get(0).statement()),
        "no one statement follows all the loads");
    editor.after(last, code);
  }

  /** Keeps the keys that failed in a table of the script that has the load and all the writes. */
  Patch withKeys() {
    NoSafeEdit.unless(
        loading.loads().size() == 1, "there are several loads, and no player to mark");
    Effect.Request load = loading.loads().get(0);
    Attempt attempt =
        Attempt.of(
            analysis, load, stop -> !helpers.isShared(stop) && !Helpers.isArgumentOfHelper(stop));
    Draft draft = new Draft();
    Editor editor = draft.in(load.site());
    Tree tree = editor.tree();
    List<Effect.Request> all = new ArrayList<>(writes);
    all.add(load);
    for (Effect.Request request : all) {
      NoSafeEdit.unless(
          request.site().unit().equals(tree.unit()),
          "the load and the writes share neither a `Player` nor a script that knows the key");
    }
    Stat top =
        tree.topStatement(
            all.stream()
                .map(request -> request.site().node())
                .min(Comparator.comparingInt(Node::start))
                .orElseThrow());
    Mark mark =
        new Mark(
            Mark.Kind.FAILED_KEYS,
            editor.names().variable(top, "loadFailed", "failedLoads"),
            editor.style());
    editor.paragraphBefore(
        top,
        Code.of(
            "-- The keys whose last load failed\nlocal $1$2 = {}",
            mark.name(),
            editor.style().typed("{ [any]: boolean? }")));
    String key = Keys.subject(editor, load, attempt.whole());
    PlayerRef player = PlayerRef.at(attempt.stop());
    String kick =
        !kicks
            ? ""
            : player == null
                ? Keys.kick(editor, load, attempt.whole())
                : PlayerRef.kick(player.text(), editor.style());
    if (attempt.isUnprotected()) {
      markAfter(
          editor,
          protect(editor, List.of(attempt), Code.lines(mark.set(key, "true"), kick)),
          List.of(attempt),
          mark.set(key, "nil"));
    } else {
      new Outcome(draft, attempt).record(mark, key, kick);
    }
    guard(
        draft,
        mark,
        List.of(attempt),
        false,
        (stop, at) -> {
          Effect.Request write =
              writes.stream()
                  .filter(one -> stop.site().contains(one.site()))
                  .findFirst()
                  .orElseThrow();
          try {
            return Keys.subject(editor, write, at);
          } catch (NoSafeEdit e) {
            return null;
          }
        });
    return draft.patch(summary(mark));
  }

  private void guard(
      Draft draft,
      Mark mark,
      List<Attempt> attempts,
      boolean guardsCallers,
      BiFunction<Way.Stop, Stat, @Nullable String> subject) {
    Map<Site, Guard> guards = new LinkedHashMap<>();
    for (Effect.Request write : writes) {
      Way.Stop stop = helpers.ownStop(write);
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

  private String summary(Mark mark) {
    return (kicks ? "kick a player whose load fails, and " : "")
        + (mark.kind() == Mark.Kind.LOADED
            ? "save only once `" + mark.name() + "` is set"
            : "skip the saves that `" + mark.name() + "` rules out");
  }
}
