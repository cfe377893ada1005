package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import dev.saveproof.grammar.tree.UnaryOperator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a transform does to everything that it has not been given and has not made. */
final class OuterChanges {
  /** From a variable outside the transform. */
  private static final long OUTER = Marks.spare(4);

  /** From arithmetic. */
  private static final long COMPUTED = Marks.spare(5);

  /** The spare marks from this one on each stand for what one location held beforehand. */
  private static final int FIRST_LOCATION_MARK = 7;

  private static final int LOCATION_MARKS = 9;

  private static final Set<String> LOGGERS = Set.of("log", "logger", "logging", "warn", "debug");

  private static final Set<String> PROMISE_STARTERS = Set.of("new", "try", "defer");

  private final Map<Site, SideEffect> sideEffects = new LinkedHashMap<>();
  private final Map<Location, Long> priorMarks = new HashMap<>();

  /** What this run has already given a value of its own, as the source spells it. */
  private final Set<String> replaced = new HashSet<>();

  private boolean handsOutStored;
  private boolean setsAttribute;

  /** Whether the assignment under way goes to the transform's own argument. */
  private @Nullable Site ownTarget;

  List<SideEffect> sideEffects() {
    return List.copyOf(sideEffects.values());
  }

  boolean setsState() {
    return !replaced.isEmpty() || setsAttribute;
  }

  boolean handsOutStored() {
    return handsOutStored;
  }

  Value onValue(Site site, Value value, Set<FunctionThing> entered) {
    Variable variable = site.outline().variable((Expr) site.node());
    if (variable == null || variable.isProvided()) {
      return value;
    }
    for (FunctionThing function : entered) {
      if (function.unit() == site.unit() && function.syntax().id() == variable.owner().id()) {
        return value;
      }
    }
    return replaced.contains(variable.name()) ? value : value.marked(OUTER);
  }

  static Value computed(BinaryOperator operator, Value result) {
    return operator.isComparison() ? result.unmarked(COMPUTED) : result.marked(COMPUTED);
  }

  /** What the engine or a missing module returns may well be a copy. */
  static Values returned(Call call, Values results) {
    boolean canBeCopy =
        call.target().has(Atom.Named.class)
            ? Builtin.named(call.name()) == Builtin.CLONE
                || (Builtin.named(call.name()) == Builtin.PURE && results.first().isVague())
            : Method.named(call.name()) == Method.DECODE;
    return canBeCopy
        ? results.drop(1).after(results.first().unmarked(OUTER | Marks.MEMORY))
        : results;
  }

  Value onRead(Walker walker, Location location, Value value) {
    if (walker.memory().owns(location.holder())
        || value.has(Obj.class)
        || value.has(Atom.Closure.class)
        || !walker.memory().get(location.holder(), location.key()).has(Atom.Basic.UNTOUCHED)) {
      return value;
    }
    if (priorMarks.size() < LOCATION_MARKS) {
      priorMarks.putIfAbsent(location, Marks.spare(FIRST_LOCATION_MARK + priorMarks.size()));
    }
    return value.marked(priorMarks.getOrDefault(location, 0L));
  }

  void onCall(Walker walker, Call call) {
    Value first = call.arguments().first();
    SideEffect.Kind kind =
        switch (call.name()) {
          case "FireClient", "FireAllClients", "Fire", "FireAll" -> SideEffect.Kind.FIRES;
          case "Kick" -> SideEffect.Kind.KICKS;
          case "TakeDamage" -> SideEffect.Kind.ADDS;
          case "Destroy", "ClearAllChildren" ->
              isOuter(walker, call.target()) ? SideEffect.Kind.REMOVES : null;
          case "table.remove" -> isOuter(walker, first) ? SideEffect.Kind.REMOVES : null;
          default -> null;
        };
    if (call.method() == null) {
      switch (Builtin.named(call.name())) {
        case SPAWN, DEFER, DELAY, WRAP_THREAD -> kind = SideEffect.Kind.STARTS_THREAD;
        default -> {}
      }
    }
    if (call.target().truthy().single() instanceof Atom.Named named
        && named.thing() instanceof Thing.External promise
        && promise.library() == Library.PROMISE
        && PROMISE_STARTERS.contains(promise.member())) {
      kind = SideEffect.Kind.STARTS_THREAD;
    }
    if (kind != null) {
      add(walker, kind, call.site());
    } else if (call.name().equals("table.clear") && call.arguments().size() == 1) {
      replaced.add(text(call.site(), Syntax.arguments((Expr) call.site().node()).get(0)));
    }
  }

  void onAssign(Walker walker, Site target, Value base, Value key, Value value) {
    ownTarget = base.hasMark(StoredUse.OLD) ? target : null;
    if (key.pattern().equals("Parent") && isMade(walker, base)) {
      if (value.canBeTruthy() && !isMade(walker, value)) {
        add(walker, SideEffect.Kind.CREATES, target);
      }
    } else if (isOuter(walker, base)) {
      Expr list = listAppendedTo(target);
      if (list == null) {
        assigns(walker, target, value);
      } else if (!replaced.contains(text(target, list))) {
        add(walker, SideEffect.Kind.INSERTS, target);
      }
    }
  }

  /** Hears of a write to something that the walk has not made. */
  void onWrite(Walker walker, Location location, Value value, Site site) {
    if (site.equals(ownTarget)
        || (location.key() instanceof Variable variable
            && isOnlyLogged(site.outline(), variable))) {
      return;
    }
    setsAttribute |= location.attribute() != null;
    if (value.hasMark(COMPUTED) && value.hasMark(priorMarks.getOrDefault(location, 0L))) {
      add(walker, SideEffect.Kind.ADDS, site);
    } else if (location.key() instanceof Variable) {
      assigns(walker, site, value);
    }
  }

  private void assigns(Walker walker, Site target, Value value) {
    String name = text(target, target.node());
    Expr object = Syntax.objectOf(target.node());
    boolean isReset =
        replaced.contains(name) || (object != null && replaced.contains(text(target, object)));
    if (!buildsOnItself(target, name)) {
      replaced.add(name);
      handsOutStored |= Marks.has(walker.deepMarks(value), StoredUse.OLD);
    } else if (!isReset) {
      add(walker, SideEffect.Kind.ADDS, target);
    }
  }

  /** As in {@code x += 1} and {@code x = (x or 0) + 1}. */
  private static boolean buildsOnItself(Site target, String name) {
    Node statement = target.parent();
    return statement instanceof Stat.CompoundAssign
        || (statement instanceof Stat.Assign assign
            && Expr.ungrouped(assign.values().get(0)) instanceof Expr.Binary sum
            && (sum.operator() == BinaryOperator.ADD || sum.operator() == BinaryOperator.SUBTRACT)
            && (text(target, withoutDefault(sum.left())).equals(name)
                || text(target, withoutDefault(sum.right())).equals(name)));
  }

  private static Expr withoutDefault(Expr expr) {
    Expr inner = Expr.ungrouped(expr);
    return inner instanceof Expr.Binary either && either.operator() == BinaryOperator.OR
        ? either.left()
        : inner;
  }

  /** The list of {@code table.insert(list, v)} or {@code list[#list + 1] = v}. */
  private static @Nullable Expr listAppendedTo(Site target) {
    if (target.node() instanceof Expr.Call call) {
      return "insert".equals(target.outline().memberName(call.callee()))
              || call.arguments().size() == 2
          ? call.arguments().get(0)
          : null;
    }
    return target.node() instanceof Expr.Index index
            && index.key() instanceof Expr.Binary next
            && next.left() instanceof Expr.Unary length
            && length.operator() == UnaryOperator.LENGTH
        ? index.object()
        : null;
  }

  private static boolean isMade(Walker walker, Value value) {
    for (Atom atom : value.atoms()) {
      if (atom instanceof Obj obj && walker.memory().owns(obj)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOuter(Walker walker, Value value) {
    return !value.hasMark(StoredUse.OLD)
        && !isMade(walker, value)
        && (value.has(Obj.class) || value.hasMark(OUTER | Marks.MEMORY));
  }

  private void add(Walker walker, SideEffect.Kind kind, Site site) {
    Context context = walker.context();
    if (context.isInTransform() && !isLogging(context)) {
      sideEffects.putIfAbsent(site, new SideEffect(kind, context, site));
    }
  }

  /** A logger may keep or send its lines, and one line too many does no harm. */
  private static boolean isLogging(Context context) {
    for (Context link = context;
        link != null && link.kind() != Context.Kind.TRANSFORM;
        link = link.parent()) {
      FunctionThing function = link.function();
      if (function != null
          && (isLogger(function.name()) || isLogger(function.unit().script().node().name()))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether nothing reads a variable but log lines and its own updates, as with a count of runs.
   */
  private static boolean isOnlyLogged(Outline outline, Variable variable) {
    boolean isLogged = false;
    for (Expr read : variable.reads()) {
      if (Blocks.outwards(outline, read).stream()
          .anyMatch(user -> Builtin.calledByName(user) == Builtin.LOG)) {
        isLogged = true;
      } else if (variable.writes().stream()
          .noneMatch(write -> write.statement() instanceof Stat update && update.contains(read))) {
        return false;
      }
    }
    return isLogged;
  }

  private static boolean isLogger(@Nullable String name) {
    return name != null
        && LOGGERS.contains(name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
  }

  private static String text(Site near, Node node) {
    return near.unit().span(node).text();
  }
}
