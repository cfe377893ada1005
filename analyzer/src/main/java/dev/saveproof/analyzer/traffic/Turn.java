package dev.saveproof.analyzer.traffic;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.origin.Globals;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Scope;
import dev.saveproof.analyzer.origin.Tables;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** One turn of a timer, as a walk in which every request succeeds saw it. */
final class Turn {
  static final double FRAME_SECONDS = 1.0 / 60;

  private final Origins origins;
  private final Context timer;
  private final List<Effect> effects;
  private final Set<Site> repeated = new HashSet<>();
  private final Map<Term, Boolean> overPlayers = new HashMap<>();
  private double seconds;
  private double secondsPerPlayer;
  private boolean isJittered;

  Turn(Origins origins, Context timer, List<Effect> effects) {
    this.origins = origins;
    this.timer = timer;
    this.effects = effects;
    for (Effect effect : effects) {
      if (effect instanceof Effect.Repeat) {
        repeated.add(effect.site());
      }
    }
    Set<Object> waits = new HashSet<>();
    for (Effect effect : effects) {
      if (effect instanceof Effect.Yield wait) {
        isJittered |= Marks.has(wait.marks(), Marks.RANDOM);
        // A walk goes round a loop or a recursion more than once.
        if (holdsUpTimer(wait)
            && waits.add(
                timer.kind() == Context.Kind.CALL ? wait.site() : wayOf(wait, timer.depth()))) {
          add(wait);
        }
      }
    }
    seconds = secondsPerPlayer > 0 ? seconds : Math.max(seconds, FRAME_SECONDS);
  }

  /** Equal for the effects that come about through the same calls, below some depth. */
  static List<Object> wayOf(Effect effect, int depth) {
    List<Object> way = sitesOf(effect.context(), depth);
    way.add(effect.site());
    if (effect instanceof Effect.Request request) {
      Address address = request.addresses().get(0);
      way.add(
          address.name() + address.scope() + address.key().replaceAll("[0-9]+", Patterns.UNKNOWN));
    }
    return way;
  }

  private static List<Object> sitesOf(Context context, int depth) {
    List<Object> sites = new ArrayList<>();
    for (Context link = context; link != null && link.depth() >= depth; link = link.parent()) {
      sites.add(link.site());
    }
    return sites;
  }

  private List<Context> linksBelowTimer(Effect effect) {
    List<Context> chain = effect.context().chain();
    return chain.subList(Math.min(chain.size(), timer.depth() + 1), chain.size());
  }

  private boolean holdsUpTimer(Effect.Yield wait) {
    if (!wait.isPause()) {
      return false;
    }
    return switch (timer.kind()) {
      case ENTRY -> false; // The next frame comes whatever the handler does.
      case CALL -> true;
      default -> wait.context().thread().depth() <= timer.depth();
    };
  }

  private void add(Effect.Yield wait) {
    double total = wait.isSleep() ? Math.max(wait.seconds(), FRAME_SECONDS) : Double.NaN;
    boolean isPerPlayer = false;
    for (Context link : linksBelowTimer(wait)) {
      if (link.kind() == Context.Kind.LOOP) {
        // A wait for the budget or for a save in flight is the exception, not the rhythm.
        total *= isRare(link) ? 0 : Double.NaN;
      } else if (link.kind() == Context.Kind.EACH && isOverPlayers(link)) {
        isPerPlayer = true;
      } else if (link.kind() == Context.Kind.EACH) {
        total *= turnsOf(link);
      }
    }
    if (isPerPlayer && !Double.isNaN(total)) {
      secondsPerPlayer += total;
    } else {
      seconds += total;
    }
  }

  private boolean isRare(Context loop) {
    if (!(loop.site().node() instanceof Stat.While polling)) {
      return false;
    }
    return Guard.parts(termOf(loop).at(polling.condition()), true).get(0).ordering() == null
        && !(polling.condition() instanceof Expr.Bool);
  }

  private static Term termOf(Context link) {
    return new Term(link.site(), 0, Scope.of(link));
  }

  /** How often a {@code for} loop goes round; NaN if that is not constant. */
  private double turnsOf(Context link) {
    Term loop = termOf(link);
    if (loop.node() instanceof Stat.NumericFor numeric) {
      Expr step = numeric.step();
      double span = origins.number(loop.at(numeric.to())) - origins.number(loop.at(numeric.from()));
      return repeated.contains(link.site())
          ? Math.floor(span / (step == null ? 1 : origins.number(loop.at(step)))) + 1
          : 1;
    }
    List<Origin> tables = origins.of(Tables.source(loop));
    if (tables.size() != 1 || !(tables.get(0).written() instanceof Expr.Table table)) {
      return Double.NaN;
    }
    return origins.tables().items(tables.get(0)).size() == table.items().size()
        ? table.items().size()
        : Double.NaN;
  }

  /** Whether a loop goes through the players, or through a table with an entry for each. */
  private boolean isOverPlayers(Context link) {
    return overPlayers.computeIfAbsent(termOf(link), this::isOverPlayers);
  }

  private boolean isOverPlayers(Term loop) {
    if (loop.node() instanceof Stat.NumericFor numeric) {
      for (Origin bound : origins.ingredients(loop.at(numeric.to()))) {
        if (isPlayerList(bound)) {
          return true;
        }
      }
      return false;
    }
    for (Origin source : origins.of(Tables.source(loop))) {
      if (isPlayerList(source)) {
        return true;
      }
      for (Tables.Item item : origins.tables().items(source)) {
        Term part = item.key() == null ? item.value() : item.key();
        for (Origin key :
            part == null || item.name() != null ? List.<Origin>of() : origins.ingredients(part)) {
          if (key.kind() == Origin.Kind.PLAYER
              || key.isUserId()
              || (key.base() != null && key.base().kind() == Origin.Kind.PLAYER)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Whether a loop goes through pending work, which its own function then clears. */
  private boolean isEmptiedByTurn(Context link) {
    Term loop = termOf(link);
    if (!(loop.node() instanceof Stat.GenericFor)) {
      return false;
    }
    Site around = loop.at(Objects.requireNonNull(loop.outline().parent(loop.node()))).site();
    for (Origin table : origins.of(Tables.source(loop))) {
      if (table.isTable()
          && (around.contains(table.site()) || loop.outline().mentions(around.node(), "clear"))) {
        return true;
      }
      for (Tables.Item item : origins.tables().items(table)) {
        if (item.value() != null
            && item.value().node() instanceof Expr.Nil
            && around.contains(item.site().site())) {
          return true;
        }
      }
    }
    return false;
  }

  static boolean isPlayerList(Origin origin) {
    return origin.kind() == Origin.Kind.METHOD
        && (Method.named(origin.name()) == Method.ALL_PLAYERS
            || (origin.name().equals("GetChildren")
                && origin
                    .term()
                    .outline()
                    .mentions(
                        Globals.definitionOf(
                            origin.term().outline(),
                            ((Expr.MethodCall) origin.term().node()).object()),
                        "Players")));
  }

  private boolean isStartedForEachPlayer(Context start) {
    for (Context link = start;
        link != null;
        link = link.parent() == null ? link.entry().origin() : link.parent()) {
      Trigger trigger = link.entry().trigger();
      if (trigger == Trigger.JOIN
          || trigger == Trigger.CHARACTER
          || (link.kind() == Context.Kind.EACH && isOverPlayers(link))) {
        return true;
      }
    }
    return false;
  }

  List<Recurring> requests() {
    List<Recurring> found = new ArrayList<>();
    Set<Object> seen = new HashSet<>();
    for (Effect effect : effects) {
      if (effect instanceof Effect.Request request
          && seen.add(
              timer.kind() == Context.Kind.CALL
                  ? wayOf(request, request.context().depth())
                  : wayOf(request, timer.depth()))) {
        found.add(recurring(request));
      }
    }
    return found;
  }

  private Recurring recurring(Effect.Request request) {
    Context own = request.context().chain().get(timer.depth());
    if (Double.isNaN(seconds) || !Steadiness.lasts(origins, own, request, effects)) {
      return new Recurring(request, own, Double.NaN, 0, 1, false, Recurring.When.SOMETIMES, false);
    }
    Gate gate = new Gate(origins, Guard.below(own, request));
    boolean isInPass = false;
    boolean isSteady = true;
    int copies = 1;
    Recurring.When when = gate.when();
    for (Context link : linksBelowTimer(request)) {
      if (link.kind() == Context.Kind.EACH && isOverPlayers(link)) {
        isInPass = true;
        when =
            isEmptiedByTurn(link) && when == Recurring.When.ALWAYS
                ? Recurring.When.AFTER_CHANGES
                : when;
      } else if (link.kind() == Context.Kind.EACH) {
        double turns = turnsOf(link);
        // A loop over a constant table is walked entry by entry, and so counted already.
        boolean isCounted =
            link.site().node() instanceof Stat.NumericFor
                && Marks.has(request.keyMarks(), link.loopMark());
        copies *= isCounted && turns > 1 ? (int) turns : 1;
        isSteady &= !Double.isNaN(turns) || !Marks.has(request.keyMarks(), link.loopMark());
      }
    }
    boolean isOwnTimer =
        isStartedForEachPlayer(own)
            || (!isInPass
                && request.addresses().get(0).namesPlayer()
                && request.trigger() != Trigger.START
                && request.trigger() != Trigger.FRAME);
    return new Recurring(
        request,
        own,
        isSteady ? gate.period(seconds) : Double.NaN,
        gate.isTimed() ? 0 : secondsPerPlayer,
        copies,
        isInPass || isOwnTimer,
        when,
        !isJittered
            && !isOwnTimer
            && !(isInPass && gate.isPerPlayer())
            && !gate.isRandom()
            && Steadiness.startsWithServer(origins, own));
  }
}
