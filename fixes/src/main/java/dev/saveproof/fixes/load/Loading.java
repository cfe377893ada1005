package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.FailedLoad;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.transform.Transforms;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The player saves that one function loads, with those of their reads and writes that matter. */
final class Loading {
  private final Analysis analysis;
  private final Helpers helpers;
  private final List<PlayerSave> saves;
  private final List<Effect.Request> loads = new ArrayList<>();
  private final List<Effect.Request> writes = new ArrayList<>();

  Loading(Analysis analysis, List<PlayerSave> saves) {
    this.analysis = analysis;
    this.saves = saves;
    helpers = new Helpers(analysis);
    for (PlayerSave save : saves) {
      Effect.Request first = save.loads().get(0);
      for (Effect.Request load : save.loads()) {
        boolean isKnown = loads.stream().anyMatch(known -> isSameCall(known, load));
        if (!isKnown && (load.equals(first) || isSecondRead(first, load))) {
          loads.add(load);
        }
      }
      writes.addAll(save.writes());
    }
    writes.removeIf(this::isAmendment);
  }

  /** Whether the loads that two findings stand at are made by one function. */
  static boolean haveOneHost(Analysis analysis, Finding first, Finding other) {
    Helpers helpers = new Helpers(analysis);
    return helpers
        .host(Fix.requestsAt(analysis, first).get(0))
        .equals(helpers.host(Fix.requestsAt(analysis, other).get(0)));
  }

  /** The saves that a fault overwrites, and at whose loads the findings stand. */
  static List<PlayerSave> reportedSaves(
      Analysis analysis, List<Finding> findings, Function<PlayerSave, FailedLoad> fault) {
    return analysis.playerSaves().stream()
        .filter(
            save ->
                fault.apply(save) instanceof FailedLoad.Overwrite overwrite
                    && findings.stream()
                        .anyMatch(one -> one.span().equals(Excerpts.request(overwrite.load()))))
        .toList();
  }

  /** An update of an absent player's record, which builds on what is stored and not on memory. */
  private boolean isAmendment(Effect.Request write) {
    return write.operation() == Operation.UPDATE
        && !Helpers.hasPlayer(helpers.ownStop(write))
        && write.trigger() != Trigger.LEAVE
        && write.trigger() != Trigger.CLOSE
        && analysis.timers().timerOf(write) == null
        && Transforms.of(analysis).all().stream()
            .anyMatch(one -> one.request().site().equals(write.site()) && one.usesStored());
  }

  /** A retry of what another write's function has queued, and so has already let through. */
  private boolean drainsQueue(Effect.Request write) {
    Way.Stop stop = helpers.ownStop(write);
    Tree tree = stop.tree();
    Variable queue =
        tree.loopAround(stop.node()) instanceof Stat.GenericFor loop
            ? tree.outline().variable(PlayerRef.iterated(loop))
            : null;
    if (queue == null || !(queue.definition() instanceof Expr.Table)) {
      return false;
    }
    List<Node> fills = new ArrayList<>();
    for (Expr read : queue.reads()) {
      if (tree.statement(read) instanceof Stat.Assign assign
          && Nodes.same(assign.targets().get(0), tree.parent(read))
          && !(assign.values().get(0) instanceof Expr.Nil)) {
        fills.add(assign);
      }
    }
    List<Way.Stop> others =
        saves.stream()
            .flatMap(save -> save.writes().stream())
            .map(helpers::ownStop)
            .filter(other -> other.tree().equals(tree) && !other.site().equals(stop.site()))
            .toList();
    return !fills.isEmpty()
        && fills.stream()
            .allMatch(
                fill ->
                    others.stream()
                        .anyMatch(
                            other ->
                                Nodes.same(other.function(), tree.function(fill))
                                    && other.node().start() < fill.start()));
  }

  private boolean isSameCall(Effect.Request first, Effect.Request second) {
    return helpers.ownStop(first).site().equals(helpers.ownStop(second).site());
  }

  /** A read beside the first whose value is used too, so that its failure matters as much. */
  private boolean isSecondRead(Effect.Request first, Effect.Request other) {
    return other.operation() == Operation.GET
        && helpers.host(first).equals(helpers.host(other))
        && !(Tree.of(other.site()).parent(other.site().node()) instanceof Stat.CallStatement);
  }

  List<Effect.Request> loads() {
    return loads;
  }

  List<PlayerSave> saves() {
    return saves;
  }

  Helpers helpers() {
    return helpers;
  }

  List<Effect.Request> writes() {
    return writes;
  }

  /** The writes, without the retries of what one of them has queued. */
  List<Effect.Request> firstWrites() {
    return writes.stream().filter(write -> !drainsQueue(write)).toList();
  }

  List<Attempt> attemptsWithPlayer() {
    return loads.stream()
        .map(
            load ->
                Attempt.of(
                    analysis, load, stop -> Helpers.hasPlayer(stop) && !helpers.isShared(stop)))
        .toList();
  }

  Attempt ownAttempt(Effect.Request load) {
    return Attempt.of(analysis, load, helpers::isOwn);
  }

  /** Whether every player who may be saved passes through these loads, and does so just once. */
  boolean isOnEveryJoin() {
    for (PlayerSave save : saves) {
      for (Effect.Request read : analysis.requests()) {
        boolean isOurs = loads.stream().anyMatch(load -> isSameCall(load, read));
        boolean isOtherLoad =
            !isOurs
                && read.operation() == Operation.GET
                && read.canReach(save.address())
                && read.trigger() == Trigger.START;
        if (isOtherLoad
            || (isOurs
                && !Set.of(Trigger.JOIN, Trigger.START, Trigger.EXPORT).contains(read.trigger()))) {
          return false;
        }
      }
    }
    Effect.Request load = loads.get(0);
    List<Effect> effects = analysis.effects();
    return writes.stream()
            .noneMatch(
                write ->
                    write.context().entry().equals(load.context().entry())
                        && effects.indexOf(write) < effects.indexOf(load))
        && load.trigger() == Trigger.JOIN
        && Way.to(load).stream().noneMatch(Loading::canBeSkipped);
  }

  /**
   * Whether the load is skipped for an id in a cache, which its script never takes anything from.
   */
  boolean isCachedForGood() {
    for (Way.Stop stop : Way.to(loads.get(0))) {
      Tree tree = stop.tree();
      for (Expr part : conditionsOf(stop)) {
        if (part instanceof Expr.Index entry
            && !PlayerRef.soundsLikePlayer(Nodes.path(entry.key()))
            && !Nodes.path(entry.object()).isEmpty()
            && !isEverCleared(tree, Nodes.path(entry.object()))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isEverCleared(Tree tree, String table) {
    String name = table.replaceFirst(".*\\.", "");
    return Nodes.all(tree.outline().main(), Stat.Assign.class).stream()
        .anyMatch(
            assign ->
                assign.values().get(0) instanceof Expr.Nil
                    && Nodes.path(Syntax.objectOf(assign.targets().get(0))).endsWith(name));
  }

  /** Whether a call is skipped for some players, as when their data is still in a cache. */
  private static boolean canBeSkipped(Way.Stop stop) {
    return conditionsOf(stop).stream().anyMatch(part -> canDifferByPlayer(stop.tree(), part));
  }

  /** All the parts of the conditions that decide whether a call is reached. */
  private static List<Expr> conditionsOf(Way.Stop stop) {
    return stop.tree().conditions(stop.node()).stream()
        .flatMap(condition -> stop.tree().sources(condition).stream())
        .filter(source -> !(source instanceof Expr.Table))
        .flatMap(source -> Nodes.all(source, Expr.class).stream())
        .toList();
  }

  /** An entry of a table, or what a call or a field tells of anything but the player's presence. */
  private static boolean canDifferByPlayer(Tree tree, Expr part) {
    boolean asks = Syntax.isCall(part) || part instanceof Expr.Field;
    String member = String.valueOf(tree.outline().memberName(part));
    return part instanceof Expr.Index
        || (asks
            && !member.matches("Parent|IsDescendantOf|IsA|[uU]serId")
            && !Nodes.callee(part).matches("type(of)?|tostring")
            && tree.variables(part).stream()
                .anyMatch(
                    variable ->
                        !tree.outline().isMain(variable.owner())
                            && !variable.name().equals("self")));
  }
}
