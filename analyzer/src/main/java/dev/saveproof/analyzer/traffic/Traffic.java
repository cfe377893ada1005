package dev.saveproof.analyzer.traffic;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The requests that a game's timers make, and those whose rate no constant fixes. */
public final class Traffic {
  /** Why a request has no rate. */
  public enum Reason {
    /** It is made once for each join, leave or respawn. */
    PER_VISIT,
    /** It is made once, as a server starts or closes. */
    PER_SERVER,
    /** Players or the game's events decide how often it is made. */
    ON_DEMAND,
    /** Its timer has no constant period, or may stop at any time. */
    IRREGULAR_TIMER
  }

  public record Uncounted(Effect.Request request, Reason reason) {}

  private final Analysis analysis;
  private final List<Recurring> recurring = new ArrayList<>();
  private final List<Uncounted> uncounted = new ArrayList<>();
  private final Map<List<Object>, List<Recurring>> timers = new LinkedHashMap<>();
  private final Set<List<Object>> seen = new HashSet<>();

  private Traffic(Analysis analysis) {
    this.analysis = analysis;
    Set<List<Effect>> walks = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Effect.Request request : analysis.requests()) {
      Context timer = analysis.timers().timerOf(request);
      if (timer == null) {
        addUncounted(request, reasonOf(request.trigger()));
      } else if (analysis.reachability().blocker(request.context()) == null) {
        List<Effect> effects = analysis.timers().walk(timer, request);
        if (walks.add(effects)) {
          add(timer, effects);
        }
      }
    }
  }

  public static Traffic of(Analysis analysis) {
    return analysis.facts(Traffic.class, Traffic::new);
  }

  /** The least seconds between a loop's requests, when it skips turns that take so long each. */
  public static double leastPeriod(
      Analysis analysis, Context loop, Effect.Request request, double turnSeconds) {
    double gated = new Gate(Origins.of(analysis), Guard.below(loop, request)).period(turnSeconds);
    return gated > turnSeconds ? gated : turnSeconds;
  }

  private void add(Context timer, List<Effect> effects) {
    List<Recurring> own = new ArrayList<>();
    for (Recurring found : new Turn(Origins.of(analysis), timer, effects).requests()) {
      if (endsVisit(found.request(), timer, effects)) {
        addUncounted(found.request(), Reason.PER_VISIT);
      } else if (Double.isNaN(found.seconds()) || Budget.of(found.request()).isEmpty()) {
        addUncounted(found.request(), Reason.IRREGULAR_TIMER);
      } else if (seen.add(Turn.wayOf(found.request(), timer.depth()))) {
        own.add(found);
      }
    }
    recurring.addAll(own);
    if (!own.isEmpty()) {
      timers
          .computeIfAbsent(List.of(timer.site(), own.get(0).seconds()), unused -> new ArrayList<>())
          .addAll(own);
    }
  }

  /** Whether the block that makes a request also kicks, so that it runs once for a player. */
  private static boolean endsVisit(Effect.Request request, Context timer, List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Kick) {
        Outline outline = effect.site().outline();
        Node statement = Objects.requireNonNull(outline.parent(effect.site().node()));
        Block block = Blocks.around(Objects.requireNonNull(outline.parent(statement)), statement);
        for (Term step : Guard.stepsBelow(timer, request)) {
          if (block != null && step.outline() == outline && block.contains(step.node())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private void addUncounted(Effect.Request request, Reason reason) {
    if (seen.add(List.of(request.site(), reason))) {
      uncounted.add(new Uncounted(request, reason));
    }
  }

  private static Reason reasonOf(Trigger trigger) {
    return switch (trigger) {
      case JOIN, LEAVE, CHARACTER -> Reason.PER_VISIT;
      case START, CLOSE -> Reason.PER_SERVER;
      default -> Reason.ON_DEMAND;
    };
  }

  /** The requests of timers with a constant period. */
  public List<Recurring> recurring() {
    return recurring;
  }

  /** Every other request, once for each reason. */
  public List<Uncounted> uncounted() {
    return uncounted;
  }

  /** What some timers ask of a budget in a minute, if each makes every request that it can. */
  public static double perMinute(List<Recurring> requests, Budget budget, int players) {
    double sum = 0;
    for (Recurring one : requests) {
      sum += Budget.of(one.request()).contains(budget) ? one.perMinute(players) : 0;
    }
    return sum;
  }

  /** The recurring requests, timer by timer. */
  public Collection<List<Recurring>> byTimer() {
    return timers.values();
  }

  /** Whether the game replaces the default budgets with its own. */
  public boolean setsOwnLimits() {
    return !analysis.world().flow().program().uses("SetRateLimitForRequestType").isEmpty();
  }

  /** Whether each player who joins, leaves or respawns has a request made. */
  public boolean isMadeForEachPlayer(Effect.Request request) {
    return reasonOf(request.trigger()) == Reason.PER_VISIT
        && Guard.areRoutine(
            Origins.of(analysis), Guard.below(request.context().chain().get(0), request));
  }
}
