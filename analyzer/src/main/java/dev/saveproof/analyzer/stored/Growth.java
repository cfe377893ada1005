package dev.saveproof.analyzer.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.origin.Globals;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Scope;
import dev.saveproof.analyzer.origin.Signals;
import dev.saveproof.analyzer.origin.Tables;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import dev.saveproof.grammar.tree.UnaryOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stored lists that get longer as time passes or with each visit, and never shorter. */
public final class Growth {
  /**
   * One such list.
   *
   * @param cause the timer, or the connection of the handler for joins
   */
  public record Append(Site cause, boolean isOnTimer, Site site, Site write) {}

  private static final int MAX_CALLS = 5;
  private static final int MAX_CALLERS = 16;

  private final Origins origins;
  private final Flow flow;
  private final Contents.Table list;
  private final Tables.Item item;

  /** The calls that {@link #climb} has gone out through, innermost first. */
  private final List<Site> calls = new ArrayList<>();

  private Growth(Origins origins, Contents.Table list, Tables.Item item) {
    this.origins = origins;
    this.list = list;
    this.item = item;
    flow = origins.flow();
  }

  public static List<Append> all(Analysis analysis) {
    Contents contents = Contents.of(analysis);
    List<Append> found = new ArrayList<>();
    for (Contents.Table list : contents.tables()) {
      for (Tables.Item item : list.items()) {
        Growth growth = new Growth(contents.origins, list, item);
        Append append =
            (isAppend(item) || growth.isKeyedByClock()) && growth.isKept(Scope.ANY)
                ? growth.climb(item.site().site(), List.of())
                : null;
        if (append != null && !growth.isTrimmed() && !growth.isReplacedInStore(analysis)) {
          found.add(append);
          break;
        }
      }
    }
    return found;
  }

  /** {@code table.insert(list, x)} or {@code list[#list + 1] = x}. */
  static boolean isAppend(Tables.Item item) {
    Term key = item.key();
    if (key == null) {
      return Globals.calledBy(item.site().outline(), item.site().node()) == Builtin.INSERT;
    }
    return Globals.definitionOf(key.outline(), (Expr) key.node()) instanceof Expr.Binary sum
        && sum.operator() == BinaryOperator.ADD
        && sum.left() instanceof Expr.Unary length
        && length.operator() == UnaryOperator.LENGTH;
  }

  /** As in {@code log[tostring(os.time())] = entry}, where each turn has a new key. */
  private boolean isKeyedByClock() {
    Term key = item.key();
    boolean isTime = false;
    for (Origin part :
        key == null || item.holder() == null ? List.<Origin>of() : origins.ingredients(key)) {
      if (part.operator() != null && part.operator() != BinaryOperator.CONCAT) {
        return false;
      } // A day, or a slot in a ring.
      isTime |= part.isClock() && !part.name().equals("os.date");
    }
    return isTime;
  }

  /** Whether what is appended to is this list as it was loaded, and not one that is built anew. */
  private boolean isKept(Scope scope) {
    Term holder = Objects.requireNonNull(item.holder());
    boolean isList = false;
    for (Origin origin : origins.of(new Term(holder.site(), 0, scope))) {
      isList |= origin.site().equals(list.origin().site()) && !origin.isPicked();
    }
    return isList && comesBack(origins.of(new Term(holder.site(), 0, scope)));
  }

  /** Whether a list holds what an earlier visit left: it is loaded, or filled from what is. */
  private boolean comesBack(List<Origin> values) {
    for (Origin origin : values) {
      if (origin.kind() == Origin.Kind.LOADED) {
        return true;
      }
    }
    Contents.Table holder = list.part().holder();
    for (Tables.Item other : holder == null ? List.<Tables.Item>of() : holder.items()) {
      for (Origin merged : origins.tables().mergedBy(other)) {
        if (merged.kind() == Origin.Kind.LOADED) {
          return true;
        }
      }
    }
    return false;
  }

  /** Goes out from a site through calls that are always made, until a timer or a join. */
  private @Nullable Append climb(Site site, List<FunctionThing> below) {
    Term place = Term.of(site);
    if (below.size() > MAX_CALLS || !comesAboutInTime(Guard.of(place))) {
      return null;
    }
    Site timer = timerAround(place);
    if (timer != null) {
      return found(timer, true, below);
    }
    FunctionThing function = flow.owner(site);
    for (Site handover : function.isScript() ? List.<Site>of() : flow.handovers(function)) {
      Trigger trigger = Trigger.ofMember(String.valueOf(Signals.nameOf(handover)));
      if (trigger == Trigger.JOIN || trigger == Trigger.LEAVE || trigger == Trigger.FRAME) {
        return found(handover, trigger == Trigger.FRAME, below);
      }
    }
    if (!function.isScript() && Syntax.isCall(place.outline().parent(function.syntax()))) {
      // It is run on the spot, or by a helper that many others call too.
      Site call =
          new Site(site.unit(), Objects.requireNonNull(place.outline().parent(function.syntax())));
      if (Signals.nameOf(call) != null) {
        return null;
      }
      Append append = climb(call, below);
      return append == null ? throughScheduler(function, below) : append;
    }
    List<Site> callers = function.isScript() ? List.of() : flow.callers(function);
    for (Site caller : callers.subList(0, Math.min(callers.size(), MAX_CALLERS))) {
      if (function.site().contains(caller)
          && Globals.calledBy(caller.outline(), caller.node()) == Builtin.DELAY) {
        return found(caller, true, below);
      }
      List<FunctionThing> deeper = new ArrayList<>(below);
      deeper.add(function);
      calls.add(caller);
      Append append = below.contains(function) ? null : climb(caller, deeper);
      calls.remove(calls.size() - 1);
      if (append != null) {
        return append;
      }
    }
    return null;
  }

  /** As in {@code every(60, function() ... end)}. */
  private @Nullable Append throughScheduler(FunctionThing job, List<FunctionThing> below) {
    for (Site caller : flow.callers(job)) {
      Site timer = timerAround(Term.of(caller));
      if (timer != null && !caller.contains(job.site())) {
        return found(timer, true, below);
      }
    }
    return null;
  }

  private @Nullable Site timerAround(Term place) {
    for (Node outer : Blocks.outwards(place.site())) {
      if (isTimer(place.at(outer))) {
        return place.at(outer).site();
      }
    }
    return null;
  }

  private boolean comesAboutInTime(List<Guard> guards) {
    for (Guard guard : guards) {
      boolean isDue = false;
      for (Origin part :
          guard.ordering() == null ? List.<Origin>of() : origins.ingredients(guard.condition())) {
        isDue |= part.isTime();
      }
      if (!isDue
          && (!guard.isRoutine(origins)
              || (guard.condition().node() instanceof Expr.Field
                  && Guard.isCleared(origins, guard.condition())))) {
        return false;
      }
    }
    return true;
  }

  /** A helper that appends to any list counts only if these calls give it this one. */
  private @Nullable Append found(Site cause, boolean isOnTimer, List<FunctionThing> functions) {
    Scope scope = Scope.ANY;
    for (int i = functions.size() - 1; i >= 0; i--) {
      scope = scope.calling(functions.get(i), calls.get(i));
    }
    return isKept(scope)
        ? new Append(cause, isOnTimer, item.site().site(), list.part().write())
        : null;
  }

  private boolean isTimer(Term statement) {
    boolean isEndless =
        statement.node() instanceof Stat.While loop
            && (loop.condition() instanceof Expr.Bool
                || Globals.calledBy(statement.outline(), loop.condition()) == Builtin.SLEEP
                || Guard.areRoutine(origins, Guard.parts(statement.at(loop.condition()), true)));
    return isEndless && statement.outline().mentions(statement.node(), "wait");
  }

  private boolean isTrimmed() {
    for (String function : List.of("remove", "clear", "move")) {
      for (Site use : flow.program().uses(function)) {
        if (use.outline().parent(use.node()) instanceof Expr.Call call
            && !call.arguments().isEmpty()
            && canBeList(Term.of(use).at(call.arguments().get(0)))) {
          return true;
        }
      }
    }
    for (Tables.Item other : list.items()) {
      if (other.value() != null && other.value().node() instanceof Expr.Nil) {
        return true;
      }
    }
    Contents.Table holder = list.part().holder();
    for (Tables.Item other : holder == null ? List.<Tables.Item>of() : holder.items()) {
      if (other.holder() != null
          && other.name() != null
          && other.name().equals(list.name())
          && replaces(other)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the list is a key's whole value, and another request removes it or writes another. */
  private boolean isReplacedInStore(Analysis analysis) {
    List<Effect.Request> requests = list.part().holder() == null ? analysis.requests() : List.of();
    for (Effect.Request own : requests) {
      for (Effect.Request other :
          own.site().equals(list.part().write()) ? requests : List.<Effect.Request>of()) {
        if (other.operation().changesStore()
            && other.canReach(own.addresses().get(0))
            && !writesList(other)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean writesList(Effect.Request request) {
    for (Origin value : origins.written(request)) {
      if (value.site().equals(list.origin().site())) {
        return true;
      }
    }
    return false;
  }

  private boolean canBeList(Term expression) {
    Expr inner = Globals.definitionOf(expression.outline(), (Expr) expression.node());
    String name = expression.outline().memberName(inner);
    return name == null
        ? origins.tables().canBe(expression, list.origin())
        : name.equals(list.name());
  }

  /** Whether an assignment to the list's field does more than load it or fill a gap. */
  private boolean replaces(Tables.Item assignment) {
    String name = Objects.requireNonNull(assignment.name());
    for (Guard guard : Guard.of(assignment.site())) {
      Node test = guard.condition().node();
      if (guard.ordering() == null && guard.condition().outline().mentions(test, name)) {
        return false;
      }
    }
    Term value = assignment.value();
    for (Origin origin :
        value == null || (Syntax.isCall(value.node()) && !origins.tables().isCopying(value))
            ? List.<Origin>of()
            : origins.of(value)) {
      if (origin.kind() == Origin.Kind.LOADED) {
        return false;
      }
    }
    return true;
  }
}
