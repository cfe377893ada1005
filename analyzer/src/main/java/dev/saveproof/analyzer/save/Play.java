package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Frame;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Statics;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What the rest of the game, which a visit does not walk, can do to memory while a player stays.
 */
public final class Play {
  private record Assignment(Site site, Supplier<Value> value) {}

  private final World world;
  private final Set<FunctionThing> walked = new HashSet<>();
  private final Set<FunctionThing> walkedOnJoin = new HashSet<>();

  Play(World world) {
    this.world = world;
  }

  /** So that what one visit walks has no bearing on another. */
  Play copy() {
    Play copy = new Play(world);
    copy.walked.addAll(walked);
    copy.walkedOnJoin.addAll(walkedOnJoin);
    return copy;
  }

  void walked(FunctionThing function, boolean isJoining) {
    walked.add(function);
    if (isJoining) {
      walkedOnJoin.add(function);
    }
  }

  /** Whether nothing but a join gives a location its first value, after start-up's top level. */
  boolean isUpToJoin(Location location) {
    if (location.isOfInstance() || location.isKeyedByPlayer()) {
      return true;
    }
    for (Assignment assignment : assignments(location)) {
      FunctionThing owner = world.flow().owner(assignment.site());
      if (!owner.isScript() && !walked.contains(owner) && assignment.value().get().canBeTruthy()) {
        return false;
      }
    }
    return location.key() != Obj.REST;
  }

  /**
   * A value after any amount of play: counts move, and flags that gameplay raises, such as a dirty
   * flag, may be up. Flags are not lowered, so that a guard against saving stays in force.
   */
  Value after(Location location, Value value) {
    boolean isLocal =
        location.holder() instanceof Frame
            && location.key() instanceof Variable variable
            && !variable.isWrittenByClosure();
    if (isLocal || (value.canBeTruthy() && !value.has(Atom.Num.class))) {
      return value;
    }
    if (value.has(Atom.Num.class)
        && value.hasMark(Marks.MEMORY | Marks.DEFAULTED)
        && location.isOfInstance()) {
      return value.widened();
    }
    for (Assignment assignment : assignments(location)) {
      if (isInPlay(world.flow().owner(assignment.site()))) {
        Value assigned = assignment.value().get();
        if (value.has(Atom.Num.class)) {
          return value.widened();
        }
        if (assigned.is(Atom.Basic.TRUE)
            || (assigned.is(Atom.Basic.SOME) && assigned.hasMark(Marks.CLOCK))) {
          return value.or(assigned);
        }
      }
    }
    return value;
  }

  private boolean isInPlay(FunctionThing function) {
    if (function.isScript()) {
      return false;
    }
    if (!walkedOnJoin.contains(function)) {
      return !walked.contains(function) ? !readsStore(function) : hasCallerInPlay(function);
    }
    return !world.relevance().includes(function) && hasCallerInPlay(function);
  }

  /** Such a function may be another way to load, which sets its flags on success only. */
  private static boolean readsStore(FunctionThing function) {
    return function.mentions("GetAsync", "UpdateAsync");
  }

  private boolean hasCallerInPlay(FunctionThing function) {
    for (Site caller : world.flow().callers(function)) {
      FunctionThing owner = world.flow().owner(caller);
      if (!owner.isScript() && !walked.contains(owner)) {
        return true;
      }
    }
    return false;
  }

  private List<Assignment> assignments(Location location) {
    List<Assignment> assignments = new ArrayList<>();
    Statics statics = world.statics();
    String attribute = location.attribute();
    if (location.holder() instanceof Frame frame && location.key() instanceof Variable variable) {
      for (Write write : variable.writes()) {
        assignments.add(
            new Assignment(
                new Site(frame.unit(), write.statement()),
                () -> statics.written(frame.unit(), variable, write)));
      }
    } else if (attribute != null) {
      for (Site use : world.flow().program().uses("SetAttribute")) {
        if (use.node() instanceof Expr.MethodCall call
            && call.arguments().size() == 2
            && attribute.equals(use.outline().constantText(call.arguments().get(0)))) {
          assignments.add(
              new Assignment(use, () -> statics.value(use.unit(), call.arguments().get(1))));
        }
      }
    } else if (location.holder() instanceof Obj table && location.key() instanceof String key) {
      TableThing thing = world.thingOf(table);
      for (FieldWrite write :
          thing == null
              ? List.<FieldWrite>of()
              : thing.writes(Patterns.isConstant(key) ? key : TableThing.ANY_KEY)) {
        assignments.add(new Assignment(write.site(), () -> statics.written(write)));
      }
    }
    return assignments;
  }

  /** Whether a flag's name says that it marks unsaved changes. */
  public boolean marksChanges(Location location) {
    StringBuilder names =
        new StringBuilder(
            location.key() instanceof Variable variable
                ? variable.name()
                : location.key() instanceof String key ? key : "");
    if (location.isKeyedByPlayer()) {
      for (Assignment assignment : assignments(location)) {
        names.append(Excerpts.quote(assignment.site(), ""));
      }
    }
    String lower = names.toString().toLowerCase(Locale.ROOT);
    return lower.contains("dirty")
        || lower.contains("change")
        || lower.contains("modified")
        || lower.contains("unsaved")
        || lower.contains("needs")
        || lower.contains("pending");
  }

  /**
   * The functions that gameplay calls to get a player's entry, and that make one if it is missing;
   * and other handlers of an arrival that set it.
   */
  Set<FunctionThing> entryMakers(
      Set<Location> locations, List<Entry> connected, boolean hasPlayed) {
    Set<FunctionThing> makers = new LinkedHashSet<>();
    for (Location location : locations) {
      for (Assignment assignment :
          location.isKeyedByPlayer() ? assignments(location) : List.<Assignment>of()) {
        FunctionThing function = world.flow().owner(assignment.site());
        if (!function.isScript()
            && !world.relevance().includes(function)
            && !walkedOnJoin.contains(function)
            && (isArrivalHandler(function, connected)
                || (hasPlayed
                    && fillsGap(assignment.site())
                    && (hasCallerInPlay(function) || isRemoteHandler(function))))) {
          makers.add(function);
        }
      }
    }
    return makers;
  }

  /**
   * {@code t[k] = t[k] or v}, or an assignment under a condition in a function that returns
   * something.
   */
  private static boolean fillsGap(Site target) {
    Outline outline = target.outline();
    if (!(outline.parent(target.node()) instanceof Stat.Assign assign)) {
      return false;
    }
    boolean returnsValue = false;
    for (Stat.Return statement : outline.routine(outline.owner(assign)).returns()) {
      returnsValue |= !statement.values().isEmpty() && !Syntax.isScalar(statement.values().get(0));
    }
    return (assign.values().get(0) instanceof Expr.Binary either
            && either.operator() == BinaryOperator.OR
            && either.left() instanceof Expr.Index)
        || (returnsValue && outline.parent(assign) instanceof Stat.If);
  }

  private boolean isRemoteHandler(FunctionThing function) {
    for (Site handover : world.flow().handovers(function)) {
      if (triggerOf(handover) == Trigger.REMOTE) {
        return true;
      }
    }
    return false;
  }

  private static Trigger triggerOf(Site handover) {
    return Trigger.ofMember(Syntax.signalOf(handover.node()));
  }

  private boolean isArrivalHandler(FunctionThing function, List<Entry> connected) {
    for (Site handover : world.flow().handovers(function)) {
      if (triggerOf(handover) == Trigger.JOIN || triggerOf(handover) == Trigger.CHARACTER) {
        return !walkedOnJoin.contains(world.flow().owner(handover))
            || connected.stream().anyMatch(entry -> entry.function() == function);
      }
    }
    return false;
  }
}
