package dev.saveproof.fixes.request;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Branches;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Purposes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Mends {@code unprotected-call}. Where a caller relies on the error, as it would otherwise take a
 * failed read for an empty one, the {@code pcall} goes around its call instead of the request.
 */
public final class ProtectRequests implements Fix {
  /** Where the {@code pcall} of a write goes, in the order in which to try it. */
  private enum Level {
    /** Around the call of a caller that returns afterwards, and otherwise around the request. */
    USUAL,
    /** Around the request, also where a caller goes on to return without a value. */
    INNER,
    /** Also around the call of a caller that then drops the data, which a failure still keeps. */
    OUTER
  }

  private record Trail(
      Effect.Request request, List<Way.Stop> stops, boolean isProtected, Level level) {}

  @Override
  public boolean belongTogether(Analysis analysis, Finding first, Finding other) {
    if (!first.span().file().equals(other.span().file())) {
      return false;
    }
    return Nodes.same(functionOf(analysis, first), functionOf(analysis, other));
  }

  private static Expr.Function functionOf(Analysis analysis, Finding finding) {
    return Way.to(Fix.requestsAt(analysis, finding).get(0)).get(0).function();
  }

  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    return Stream.of(Level.values())
        .<Supplier<Patch>>map(level -> () -> patch(analysis, findings, level))
        .toList();
  }

  private static Patch patch(Analysis analysis, List<Finding> findings, Level level) {
    Map<Site, Protection.Target> targets = new LinkedHashMap<>();
    for (Finding finding : findings) {
      List<Trail> paths = new ArrayList<>();
      for (Effect.Request request : Fix.requestsAt(analysis, finding)) {
        paths.add(new Trail(request, Way.to(request), analysis.isProtected(request), level));
      }
      Effect.Request shortest = paths.get(0).request;
      NoSafeEdit.unless(
          !shortest.context().thread().site().equals(shortest.site()),
          "the request is itself the body of a new thread");
      choose(analysis, paths, 0, targets);
    }
    Draft draft = new Draft();
    Map<Editor, List<Protection.Target>> byFile = new LinkedHashMap<>();
    targets.forEach(
        (site, target) ->
            byFile.computeIfAbsent(draft.in(site), unused -> new ArrayList<>()).add(target));
    byFile.forEach(Protection::apply);
    String what =
        findings.size() == 1
            ? "`" + targets.values().iterator().next().request().operation().method() + "`"
            : findings.size() + " requests";
    return draft.patch("catch and log a failure of " + what);
  }

  /** Picks the calls to protect for paths that agree up to a depth. */
  private static void choose(
      Analysis analysis, List<Trail> paths, int depth, Map<Site, Protection.Target> targets) {
    List<Trail> open = paths.stream().filter(path -> !path.isProtected).toList();
    if (open.isEmpty()) {
      return;
    }
    Trail path = open.get(0);
    Way.Stop stop = path.stops.get(depth);
    if (open.stream().anyMatch(one -> isLast(one, depth))
        || paths.stream().noneMatch(one -> needsError(one, depth))) {
      NoSafeEdit.unless(
          open.stream().noneMatch(one -> handsOnRead(one, depth)),
          "the function returns what it reads, and its callers would take a failure for no data");
      targets.putIfAbsent(
          stop.site(),
          new Protection.Target(
              (Expr) stop.node(),
              path.request,
              kick(analysis, open, depth),
              path.level == Level.OUTER
                  && stop.tree().rest(stop.statement()).stream()
                      .anyMatch(ProtectRequests::dropsData)));
      return;
    }
    Map<Site, List<Trail>> byCaller = new LinkedHashMap<>();
    for (Trail one : paths) {
      if (!isLast(one, depth)) {
        byCaller
            .computeIfAbsent(one.stops.get(depth + 1).site(), unused -> new ArrayList<>())
            .add(one);
      }
    }
    byCaller.values().forEach(own -> choose(analysis, own, depth + 1, targets));
    // The survey lists one of several alike calls in a function, and stands for the rest by it.
    Flow flow = analysis.world().flow();
    for (Site caller : flow.callers(flow.owner(stop.site()))) {
      boolean hasTwin =
          byCaller.keySet().stream()
              .anyMatch(
                  known ->
                      targets.containsKey(known)
                          && flow.owner(known).equals(flow.owner(caller))
                          && Nodes.callee(known.node()).equals(Nodes.callee(caller.node())));
      if (hasTwin && !byCaller.containsKey(caller)) {
        targets.putIfAbsent(caller, new Protection.Target((Expr) caller.node(), path.request, ""));
      }
    }
  }

  private static boolean isLast(Trail path, int depth) {
    return path.stops.size() == depth + 1
        || path.stops.get(depth).isThreadBody()
        || path.stops.get(depth).tree().outline().isTopLevel(path.stops.get(depth).node());
  }

  /** Whether the code above a depth would go wrong if the error no longer reached it. */
  private static boolean needsError(Trail path, int depth) {
    if (path.isProtected || path.request.trigger() == Trigger.RECEIPT) {
      return true;
    } else if (Aftermath.isRanking(path.request) || givesUpElsewhere(path.stops.get(depth))) {
      return false;
    }
    // Nothing builds on a leaderboard that did not get drawn.
    boolean reads =
        !path.request.operation().changesStore()
            && !Set.of(Operation.GET_SORTED, Operation.NEXT_PAGE)
                .contains(path.request.operation());
    for (int i = depth; !isLast(path, i); i++) {
      Way.Stop caller = path.stops.get(i + 1);
      List<Stat> rest = caller.tree().rest(caller.statement());
      if (!(caller.tree().parent(caller.node()) instanceof Stat.CallStatement)
          || rest.stream()
              .anyMatch(next -> reads ? !Purposes.isWait(next) : buildsOnWrite(next, path.level))) {
        return true;
      }
    }
    return false;
  }

  private static boolean buildsOnWrite(Stat next, Level level) {
    return switch (level) {
      case USUAL -> next instanceof Stat.Return;
      case INNER -> next instanceof Stat.Return exit && !exit.values().isEmpty();
      case OUTER -> next instanceof Stat.Return || dropsData(next);
    };
  }

  private static boolean dropsData(Stat statement) {
    return statement instanceof Stat.Assign assign && assign.values().get(0) instanceof Expr.Nil;
  }

  /** Whether a function already returns nothing when some other protected call fails. */
  private static boolean givesUpElsewhere(Way.Stop stop) {
    Tree tree = stop.tree();
    for (Stat earlier : stop.function().body().statements()) {
      for (Expr.Call call : Nodes.own(earlier, Expr.Call.class)) {
        Variable success = Nodes.callee(call).equals("pcall") ? tree.result(call, 0) : null;
        Block block =
            success == null
                ? null
                : new Branches(tree, success).onFailure(tree.after(tree.statement(call)));
        if (block != null
            && block.last() instanceof Stat.Return exit
            && exit.values().stream().limit(1).allMatch(Syntax::isScalar)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a read's value goes to callers that are not in sight. */
  private static boolean handsOnRead(Trail path, int depth) {
    Way.Stop stop = path.stops.get(depth);
    Tree tree = stop.tree();
    return path.request.operation() == Operation.GET
        && path.request.trigger() == Trigger.EXPORT
        && stop.context().isInEntryThread()
        && Exits.firstResults(tree, stop.function()).stream()
            .flatMap(result -> tree.sources(result).stream())
            .anyMatch(source -> source.contains(stop.node()));
  }

  /** A player whose save did not load must not play on, as nothing would be saved. */
  private static String kick(Analysis analysis, List<Trail> paths, int depth) {
    Trail path = paths.get(0);
    Way.Stop stop = path.stops.get(depth);
    boolean isLoad =
        paths.stream().allMatch(one -> one.request.trigger() == Trigger.JOIN)
            && analysis.playerSaves().stream()
                .anyMatch(save -> save.loads().get(0).site().equals(path.request.site()));
    PlayerRef player = isLoad ? PlayerRef.at(stop) : null;
    return player == null ? "" : PlayerRef.kick(player.text(), new Draft().in(stop.site()).style());
  }
}
