package dev.saveproof.fixes.shutdown;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.session.SerialFlush;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Purposes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Mends {@code unawaited-shutdown-flush} and {@code serial-shutdown-flush}: each player's save gets
 * a thread, and the loop that starts them is followed by a wait until all have ended.
 */
public final class AwaitFlush implements Fix {
  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    for (SerialFlush flush : SerialFlush.all(analysis)) {
      if (Excerpts.head(flush.pass().site()).equals(findings.get(0).span())) {
        NoSafeEdit.unless(
            flush.pass().site().node() instanceof Stat.GenericFor,
            "the loop takes the players one by one from a queue");
        return waysFor(analysis, List.of(flush.write()));
      }
    }
    List<Effect.Request> writes =
        Flush.writes(analysis, Flush.callbackAt(analysis, findings.get(0)));
    return waysFor(analysis, writes);
  }

  /** A flush that waits at last can show that it does not wait for the last leaver. */
  private static List<Supplier<Patch>> waysFor(Analysis analysis, List<Effect.Request> writes) {
    Map<Site, Effect.Request> byHandler = new LinkedHashMap<>();
    for (PlayerSave save : analysis.playerSaves()) {
      for (Effect.Request write : save.writes()) {
        if (write.trigger() == Trigger.LEAVE) {
          byHandler.putIfAbsent(write.context().entry().site(), write);
        }
      }
    }
    List<Effect.Request> onLeave = List.copyOf(byHandler.values());
    List<Effect.Request> nearby = new ArrayList<>(onLeave);
    nearby.removeIf(
        write ->
            !write
                .context()
                .entry()
                .site()
                .unit()
                .equals(writes.get(0).context().entry().site().unit()));
    return List.of(
        () -> patch(new Draft(), writes, List.of()),
        () -> patch(new Draft(), writes, nearby),
        () -> {
          Draft draft = new Draft();
          AwaitLeavers.beside(draft, onLeave);
          return patch(draft, writes, List.of());
        });
  }

  private static Patch patch(
      Draft draft, List<Effect.Request> writes, List<Effect.Request> onLeave) {
    Map<Site, Set<Site>> spawnsByLoop = new LinkedHashMap<>();
    for (Effect.Request write : writes) {
      Context pass = Flush.pass(write);
      NoSafeEdit.unless(pass.isInEntryThread(), "the whole flush runs in a thread of its own");
      Set<Site> spawns = spawnsByLoop.computeIfAbsent(pass.site(), unused -> new LinkedHashSet<>());
      Context thread = write.context().thread();
      if (thread.isWithin(pass)) {
        NoSafeEdit.unless(
            pass.site().unit().equals(thread.site().unit()),
            "the saves run in threads that another script starts");
        spawns.add(thread.site());
      }
    }
    NoSafeEdit.unless(onLeave.isEmpty() || spawnsByLoop.size() == 1, "the flush has several loops");
    spawnsByLoop.forEach((loop, spawns) -> await(draft.in(loop), loop, spawns, onLeave));
    return draft.patch("save all players at once at shutdown, and wait until every save has ended");
  }

  private static void await(
      Editor editor, Site pass, Set<Site> spawns, List<Effect.Request> onLeave) {
    Stat loop = (Stat) pass.node();
    Site first =
        Stream.concat(Stream.of(pass), spawns.stream())
            .min(Comparator.comparingInt(site -> site.node().start()))
            .orElseThrow();
    boolean isLocal = onLeave.isEmpty() && spawns.stream().allMatch(pass::contains);
    String awaited = isLocal ? counterAwaitedAfter(editor, loop) : null;
    if (awaited != null) {
      countEach(editor, loop, spawns, awaited);
      return;
    }
    Stat home = isLocal ? loop : AwaitLeavers.firstUser(first, onLeave);
    String counter = editor.names().variable(home, "pendingSaves", "remaining");
    if (isLocal) {
      editor.before(loop, "local " + counter + " = 0");
    } else {
      AwaitLeavers.declareAndCount(editor, home, counter, onLeave);
    }
    countEach(editor, loop, spawns, counter);
    editor.after(loop, Flush.waitFor(counter));
  }

  /** The count that the next statement already waits on, as after a fix for the last leaver. */
  private static @Nullable String counterAwaitedAfter(Editor editor, Stat loop) {
    List<Stat> rest = editor.tree().after(loop);
    return !rest.isEmpty()
            && rest.get(0) instanceof Stat.While wait
            && wait.condition() instanceof Expr.Binary test
            && test.operator() == BinaryOperator.GREATER
            && test.left() instanceof Expr.LocalRef count
            && test.right() instanceof Expr.Num zero
            && zero.value() == 0
            && wait.body().statements().stream().allMatch(Purposes::isWait)
        ? count.local().name()
        : null;
  }

  private static void countEach(Editor editor, Stat loop, Set<Site> spawns, String counter) {
    if (spawns.isEmpty()) {
      spawnEach(editor, loop, counter);
    }
    spawns.forEach(spawn -> Flush.count(editor, spawn.node(), counter));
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
    NoSafeEdit.unless(
        rest.stream().noneMatch(Purposes::isWait), "the loop pauses between players on purpose");
    editor.wrap(rest, Code.of("$1 += 1\ntask.spawn(function()\n  ...\n  $1 -= 1\nend)", counter));
    // `task.spawn(save(player))` saves first, and then throws for want of a function.
    if (rest.size() == 1
        && rest.get(0) instanceof Stat.CallStatement own
        && own.call() instanceof Expr.Call spawn
        && Nodes.callee(spawn).matches("(task\\.)?spawn|task\\.defer|coroutine\\.wrap")
        && spawn.arguments().size() == 1
        && Syntax.isCall(spawn.arguments().get(0))) {
      editor.replace(spawn.start(), spawn.arguments().get(0).start(), "");
      editor.replace(spawn.arguments().get(0).end(), spawn.end(), "");
    }
  }
}
