package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;

/** Keeps the outcome of a load in the object whose methods load and write the save. */
record FieldMark(MarkedLoad marked) {
  Patch patch() {
    String reason = "the load and the writes are not methods of one object";
    Effect.Request load = marked.loading().loads().get(0);
    Attempt attempt = marked.loading().ownAttempt(load);
    List<Way.Stop> stops = new ArrayList<>(List.of(attempt.stop()));
    marked.writes().forEach(write -> stops.add(marked.loading().helpers().ownStop(write)));
    NoSafeEdit.unless(
        marked.loading().loads().size() == 1
            && !attempt.isUnprotected()
            && stops.stream()
                .allMatch(stop -> stop.tree().equals(attempt.tree()) && isAboutSelf(stop)),
        reason);
    Draft draft = new Draft();
    Editor editor = draft.in(attempt.stop().site());
    String name = editor.names().inner(attempt.whole(), "loadFailed");
    NoSafeEdit.unless(editor.tree().outline().uses(name).isEmpty(), reason);
    Mark mark = new Mark(Mark.Kind.FAILED_FIELD, name, editor.style());
    PlayerRef player = PlayerRef.at(attempt.stop());
    new Outcome(draft, attempt)
        .record(
            mark,
            "self",
            marked.kicks() && player != null ? PlayerRef.kick(player.text(), editor.style()) : "");
    if (marked.kicks() && player == null) {
      kickInCaller(draft, load, mark);
    }
    marked.guard(draft, mark, List.of(attempt), false, (stop, at) -> "self");
    return draft.patch(marked.summary(mark));
  }

  /** Whether a method's call is told nothing but the object, so that the object is one player's. */
  private static boolean isAboutSelf(Way.Stop stop) {
    Tree tree = stop.tree();
    List<Local> parameters = stop.function().parameters();
    return !parameters.isEmpty()
        && parameters.get(0).name().equals("self")
        && !(tree.loopAround(stop.node()) instanceof Stat.GenericFor)
        && tree.sources(stop.node()).stream()
            .flatMap(source -> tree.variables(source).stream())
            .noneMatch(
                used ->
                    parameters.stream()
                        .skip(1)
                        .anyMatch(own -> tree.outline().variable(own).equals(used)));
  }

  private static void kickInCaller(Draft draft, Effect.Request load, Mark mark) {
    for (Way.Stop stop : Way.to(load)) {
      PlayerRef player = PlayerRef.at(stop);
      if (player != null
          && stop.node() instanceof Expr.MethodCall call
          && !Nodes.isJump(stop.statement())
          && Block.within(stop.statement()).isEmpty()) {
        Editor editor = draft.in(stop.site());
        editor.after(
            stop.statement(),
            Code.ifThen(
                mark.mustNotSave(editor.copy(call.object())),
                PlayerRef.kick(player.text(), editor.style())));
        return;
      }
    }
    throw new NoSafeEdit("no caller of the load has the player at hand");
  }
}
