package dev.saveproof.fixes.shutdown;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Stat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Mends {@code unawaited-shutdown-flush} and {@code serial-shutdown-flush}: each player's save gets
 * a thread, and the loop that starts them is followed by a wait until all have ended.
 */
public final class AwaitFlush implements Fix {
  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    List<Effect.Request> writes =
        Flush.writes(analysis, Flush.callbackAt(analysis, findings.get(0)));
    return List.of(() -> patch(writes));
  }

  private static Patch patch(List<Effect.Request> writes) {
    Map<Site, Set<Site>> spawnsByLoop = new LinkedHashMap<>();
    for (Effect.Request write : writes) {
      Context pass = Flush.pass(write);
      NoSafeEdit.unless(
          pass.thread().kind() == Context.Kind.ENTRY,
          "the whole flush runs in a thread of its own");
      Set<Site> spawns = spawnsByLoop.computeIfAbsent(pass.site(), unused -> new LinkedHashSet<>());
      Context thread = write.context().thread();
      if (thread.isWithin(pass)) {
        NoSafeEdit.unless(
            pass.site().contains(thread.site()), "the saves run in threads that a helper starts");
        spawns.add(thread.site());
      }
    }
    Draft draft = new Draft();
    spawnsByLoop.forEach((loop, spawns) -> await(draft.in(loop), (Stat) loop.node(), spawns));
    return draft.patch("save all players at once at shutdown, and wait until every save has ended");
  }

  private static void await(Editor editor, Stat loop, Set<Site> spawns) {
    String counter = editor.names().variable(loop, "pendingSaves", "remaining");
    editor.before(loop, "local " + counter + " = 0");
    if (spawns.isEmpty()) {
      spawnEach(editor, loop, counter);
    }
    spawns.forEach(spawn -> Flush.count(editor, spawn.node(), counter));
    editor.after(loop, Flush.waitFor(counter));
  }

  private static void spawnEach(Editor editor, Stat loop, String counter) {
    Tree tree = editor.tree();
    List<Stat> body = Nodes.body(loop).statements();
    int start = 0;
    for (int i = 0; i < body.size(); i++) {
      start = tree.canEnclose(List.of(body.get(i))) ? start : i + 1;
    }
    List<Stat> rest = body.subList(start, body.size());
    NoSafeEdit.unless(!rest.isEmpty(), "the loop's body jumps out after it saves");
    editor.wrap(rest, Code.of("$1 += 1\ntask.spawn(function()\n  ...\n  $1 -= 1\nend)", counter));
  }
}
