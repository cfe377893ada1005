package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Keeps the keys that failed in a table of the script that has the load and all the writes. */
record KeyMark(MarkedLoad marked) {
  Patch patch() {
    NoSafeEdit.unless(
        marked.loading().loads().size() == 1, "there are several loads, and no player to mark");
    Effect.Request load = marked.loading().loads().get(0);
    Attempt attempt = marked.loading().ownAttempt(load);
    Draft draft = new Draft();
    Editor editor = draft.in(load.site());
    Tree tree = editor.tree();
    List<Effect.Request> all = new ArrayList<>(marked.writes());
    all.add(load);
    for (Effect.Request request : all) {
      NoSafeEdit.unless(
          request.site().unit().equals(tree.unit()) && attempt.tree().equals(tree),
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
        !marked.kicks()
            ? ""
            : player == null
                ? Keys.kick(editor, load, attempt.whole())
                : PlayerRef.kick(player.text(), editor.style());
    if (attempt.isUnprotected()) {
      MarkedLoad.markAfter(
          editor,
          MarkedLoad.protect(editor, List.of(attempt), Code.lines(mark.set(key, "true"), kick)),
          List.of(attempt),
          mark.set(key, "nil"));
    } else {
      new Outcome(draft, attempt).record(mark, key, kick);
    }
    marked.guard(
        draft,
        mark,
        List.of(attempt),
        false,
        (stop, at) -> {
          Effect.Request write =
              marked.writes().stream()
                  .filter(one -> stop.site().contains(one.site()))
                  .findFirst()
                  .orElseThrow();
          try {
            return Keys.subject(editor, write, at);
          } catch (NoSafeEdit e) {
            return null;
          }
        });
    return draft.patch(marked.summary(mark));
  }
}
