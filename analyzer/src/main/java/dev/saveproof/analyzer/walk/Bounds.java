package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Decides which calls a walk follows, so that its cost stays in proportion to the code. Calls that
 * can lead to a request come first; side calls get a small budget each.
 */
final class Bounds {
  /** The work for a whole game: this much, and more for each node of its own scripts. */
  private static final int BASE_WORK = 3_000_000;

  private static final int WORK_PER_NODE = 20;
  private static final int MAX_SIDE_STEPS = 4_000;

  /** Once a walk is this long, a side call gets only enough to read a flag or build a key. */
  static final int LONG_WALK = 6_000;

  private static final int LONG_SET_UP = 16_000;

  /** Once a third of the base work is spent, no one walk into a tangle of modules gets the rest. */
  private static final int MAX_WALK = 30_000;

  private static final int MAX_LATE_SIDE_STEPS = 150;
  private static final int MAX_SIDE_DEPTH = 8;
  private static final int MAX_SKIMMED_SIDE_DEPTH = 3;

  /** In nodes: enough to build a key, open a store or ask whether this is Studio. */
  private static final int SMALL_FUNCTION = 50;

  private static final int MAX_VISITS = 24;
  private static final int MAX_LATE_VISITS = 1;
  private static final int MAX_VISITS_AFTER_FAILURE = 400;
  static final int MAX_RETRIES = 32;
  private static final int MAX_SIDE_RECURSION = 4;
  private static final int MAX_SKIMMED_RECURSION = 3;

  private final Walker walker;
  private final Map<List<Object>, int[]> visits = new HashMap<>();
  private final Map<FunctionThing, int[]> running = new HashMap<>();

  private final Map<Site, Integer> failuresAtLastTurn = new HashMap<>();
  private int sideStart;

  Bounds(Walker walker) {
    this.walker = walker;
  }

  void reset() {
    visits.clear();
  }

  private boolean isExhausted() {
    return walker.world.flow.isExhausted()
        || walker.world.work > BASE_WORK + WORK_PER_NODE * walker.world.flow.program().nodeCount();
  }

  private boolean isLate(int steps) {
    return steps > (walker.plan.setsUp() ? LONG_SET_UP : LONG_WALK);
  }

  boolean isOverBudget() {
    boolean isTight =
        walker.transform == null && (isLate(sideStart) || walker.skims() || walker.plan.glances());
    int budget = isTight ? MAX_LATE_SIDE_STEPS : MAX_SIDE_STEPS;
    return isExhausted()
        || (walker.frame.sideDepth() > 0 && !seeksYields() && walker.steps - sideStart > budget);
  }

  /** The survey follows every call of a transform, since any of them may yield. */
  private boolean seeksYields() {
    return walker.transform != null && walker.plan.skims();
  }

  boolean allow(FunctionThing function, Values arguments, Site site) {
    if (!walker.isAlive) {
      return false;
    }
    boolean isRelevant = walker.world.relevance.includes(function);
    if (walker.isQuiet() || (!isRelevant && !seeksYields())) {
      return allowSideCall(function, site);
    }
    if (isExhausted()) {
      walker.world.giveUp(site);
      walker.emit(new Effect.Gap(walker.context, site));
      return false;
    }
    if (!walker.plan.skims() && walker.steps > MAX_WALK && walker.world.work > BASE_WORK / 3) {
      walker.emit(new Effect.Gap(walker.context, site));
      return false;
    }
    if (walker.skims()
        && depthOf(function) >= MAX_SKIMMED_RECURSION
        && arguments.functions().isEmpty()) {
      walker.cuts++;
      return false;
    }
    if (depthOf(function) > 0 && !allowRecursion(function, arguments, site)) {
      return false;
    }
    // Past a few visits with and without protection, another says nothing new.
    List<Object> visit = visit(site, function, arguments);
    if (walker.transform != null) {
      visit.add(Objects.requireNonNull(walker.context.inThread(Context.Kind.TRANSFORM)));
    }
    int[] counts = visits.computeIfAbsent(visit, unused -> new int[2]);
    int count = ++counts[walker.context.isProtected() ? 1 : 0];
    if (!walker.hasFailed()) {
      boolean isLate = !walker.skims() && isLate(walker.steps);
      boolean isAllowed =
          count
              <= (isLate || (walker.plan.skims() && walker.transform != null)
                  ? MAX_LATE_VISITS
                  : MAX_VISITS);
      walker.cuts += isAllowed ? 0 : 1;
      return isAllowed;
    }
    if (count > MAX_VISITS_AFTER_FAILURE) {
      walker.emit(new Effect.Gap(walker.context, site));
      walker.threads.stop();
    }
    return walker.isAlive;
  }

  /** What tells calls apart: a helper that is given another function is another call. */
  private static List<Object> visit(Site site, FunctionThing function, Values arguments) {
    List<Object> visit = new ArrayList<>(List.of(site, function));
    visit.addAll(arguments.functions());
    return visit;
  }

  private int depthOf(FunctionThing function) {
    int[] depth = running.get(function);
    return depth == null ? 0 : depth[0];
  }

  /** The side depth of a call of this function from where the walk stands. */
  int sideDepthOf(FunctionThing function) {
    return walker.isQuiet() || !walker.world.relevance.includes(function)
        ? walker.frame.sideDepth() + 1
        : 0;
  }

  private boolean allowSideCall(FunctionThing function, Site site) {
    int sideDepth = walker.frame.sideDepth();
    boolean isSmall = function.unit().outline().sizeOf(function.syntax()) < SMALL_FUNCTION;
    if (walker.plan.seeksWaits()
        && !isSmall
        && !function.unit().outline().mentions(function.syntax(), "wait")) {
      return false;
    }
    if (walker.skims()) {
      boolean isUnused = site.unit().outline().parent(site.node()) instanceof Stat.CallStatement;
      return !isUnused
          && (isSmall || (sideDepth == 0 && !isTested(site)))
          && sideDepth < MAX_SKIMMED_SIDE_DEPTH
          && depthOf(function) == 0
          && !isOverBudget();
    }
    return sideDepth < MAX_SIDE_DEPTH && depthOf(function) < MAX_SIDE_RECURSION && !isOverBudget();
  }

  /** A call that is already under way is a loop: followed again only to retry a failure. */
  private boolean allowRecursion(FunctionThing function, Values arguments, Site site) {
    walker.spend(walker.context.depth() / 8);
    Context earlier = null;
    int turns = 0;
    for (Context link = walker.context; link != null; link = link.parent()) {
      if (link.function() == function
          && link.site().equals(site)
          && link.start() instanceof Restart.Call call
          && visit(site, function, call.arguments()).equals(visit(site, function, arguments))) {
        earlier = earlier == null ? link : earlier;
        turns++;
      }
    }
    if (earlier == null) {
      return true;
    }
    walker.emit(new Effect.Repeat(earlier, site));
    if (!walker.hasFailed() || walker.failures <= failuresAtLastTurn.getOrDefault(site, 0)) {
      return false;
    }
    failuresAtLastTurn.put(site, walker.failures);
    if (turns >= MAX_RETRIES || (turns > 1 && !counts(earlier, arguments))) {
      walker.threads.stop();
    }
    return walker.isAlive;
  }

  /** Whether a retry can be counting its attempts: in an argument, or in memory. */
  private boolean counts(Context earlier, Values arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      if (earlier.start() instanceof Restart.Call call
          && arguments.get(i).has(Atom.Num.class)
          && arguments.get(i).number() != call.arguments().get(i).number()) {
        return true;
      }
    }
    return walker.memory.hasCountedSince(0) && walker.steps < LONG_SET_UP;
  }

  /** Runs a call that was allowed, counting it against the bounds of those inside it. */
  Values spend(FunctionThing function, Supplier<Values> call) {
    int outerStart = sideStart;
    sideStart = walker.frame.sideDepth() == 0 ? walker.steps : sideStart;
    int[] depth = running.computeIfAbsent(function, unused -> new int[1]);
    depth[0]++;
    Values values = call.get();
    depth[0]--;
    sideStart = outerStart;
    return values;
  }

  /** Whether a call only decides a condition, which a skimming walk can take both ways. */
  private static boolean isTested(Site call) {
    Node user = call.unit().outline().parent(call.node());
    while (user instanceof Expr.Unary
        || user instanceof Expr.Binary
        || user instanceof Expr.Group) {
      user = call.unit().outline().parent(user);
    }
    return user instanceof Stat.If;
  }
}
