package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import dev.saveproof.grammar.tree.UnaryOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A condition that has come out one way whenever some place is reached. */
public record Guard(Term condition, boolean isTruthy) {
  /**
   * The guards of a place within its own function, with {@code and} and {@code not} taken apart.
   */
  public static List<Guard> of(Term place) {
    List<Guard> guards = new ArrayList<>();
    Node inner = place.node();
    for (Node outer : Blocks.outwards(place.outline(), place.site().parent())) {
      addEnclosing(place, outer, inner, guards);
      inner = outer;
    }
    for (Stat earlier : Blocks.before(place.site())) {
      if (earlier instanceof Stat.If branch) {
        addExits(place, branch, guards);
      } else if (earlier instanceof Stat.CallStatement statement
          && Syntax.isCallOf(statement.call(), "assert")
          && !Syntax.arguments(statement.call()).isEmpty()) {
        add(place.at(Syntax.arguments(statement.call()).get(0)), true, guards);
      }
    }
    return guards;
  }

  /** The guards of each call on the way to an effect, from inside one of its context's links. */
  public static List<Guard> below(Context link, Effect effect) {
    List<Guard> guards = new ArrayList<>();
    for (Term step : stepsBelow(link, effect)) {
      for (Guard guard : of(step)) {
        // Those of a loop's own function count only if they are inside the loop.
        if (link.kind() != Context.Kind.LOOP
            || !isInSameFunction(link.site(), step.site())
            || link.site().contains(guard.condition().site())) {
          guards.add(guard);
        }
      }
    }
    return guards;
  }

  /** The calls on the way from a link to an effect, and the effect's own site. */
  public static List<Term> stepsBelow(Context link, Effect effect) {
    List<Term> steps = new ArrayList<>();
    steps.add(new Term(effect.site(), 0, Scope.of(effect.context())));
    for (Context inner = effect.context();
        inner.depth() > Math.max(1, link.depth());
        inner = Objects.requireNonNull(inner.parent())) {
      if (inner.kind() == Context.Kind.CALL) {
        steps.add(new Term(inner.site(), 0, Scope.of(Objects.requireNonNull(inner.parent()))));
      }
    }
    return steps;
  }

  private static boolean isInSameFunction(Site first, Site second) {
    Outline outline = first.outline();
    return first.unit() == second.unit()
        && outline.owner(first.node()).id() == outline.owner(second.node()).id();
  }

  private static void addEnclosing(Term place, Node outer, Node inner, List<Guard> guards) {
    if (outer instanceof Stat.If branch) {
      for (Stat.Clause clause : branch.clauses()) {
        if (clause.condition().end() <= inner.start()) {
          add(place.at(clause.condition()), clause.body().contains(inner), guards);
        }
      }
    } else if (outer instanceof Expr.IfElse choice && choice.condition().id() != inner.id()) {
      add(place.at(choice.condition()), choice.whenTrue().id() == inner.id(), guards);
    } else if (outer instanceof Expr.Binary binary && binary.right().id() == inner.id()) {
      if (binary.operator() == BinaryOperator.AND || binary.operator() == BinaryOperator.OR) {
        add(place.at(binary.left()), binary.operator() == BinaryOperator.AND, guards);
      }
    }
  }

  private static void addExits(Term place, Stat.If branch, List<Guard> guards) {
    Block otherwise = branch.otherwise();
    if (branch.clauses().size() == 1 && otherwise != null && Blocks.exits(otherwise)) {
      add(place.at(branch.clauses().get(0).condition()), true, guards);
      return;
    }
    for (Stat.Clause clause : branch.clauses()) {
      if (Blocks.exits(clause.body())) {
        add(place.at(clause.condition()), false, guards);
      }
    }
  }

  /** What a condition's outcome says of its parts. */
  public static List<Guard> parts(Term condition, boolean isTruthy) {
    List<Guard> guards = new ArrayList<>();
    add(condition, isTruthy, guards);
    return guards;
  }

  private static void add(Term condition, boolean isTruthy, List<Guard> guards) {
    if (condition.node() instanceof Expr.Unary unary && unary.operator() == UnaryOperator.NOT) {
      add(condition.at(unary.operand()), !isTruthy, guards);
    } else if (condition.node() instanceof Expr.Binary binary
        && binary.operator() == (isTruthy ? BinaryOperator.AND : BinaryOperator.OR)) {
      add(condition.at(binary.left()), isTruthy, guards);
      add(condition.at(binary.right()), isTruthy, guards);
    } else if (condition.node() instanceof Expr.Binary binary
        && Expr.ungrouped(binary.right()) instanceof Expr.Nil
        && binary.operator().isEquality()) {
      add(
          condition.at(binary.left()),
          isTruthy != (binary.operator() == BinaryOperator.EQUAL),
          guards);
    } else {
      guards.add(new Guard(condition, isTruthy));
    }
  }

  /** The comparison that it says came out equal. */
  public Expr.@Nullable Binary equality() {
    return condition.node() instanceof Expr.Binary binary
            && binary.operator() == (isTruthy ? BinaryOperator.EQUAL : BinaryOperator.NOT_EQUAL)
        ? binary
        : null;
  }

  /** The comparison by {@code <} or its like that it is. */
  public Expr.@Nullable Binary ordering() {
    return condition.node() instanceof Expr.Binary binary && binary.operator().isOrdering()
        ? binary
        : null;
  }

  /** Whether an {@link #ordering} says that its left side is the lesser. */
  public boolean isLeftLesser() {
    BinaryOperator operator = ((Expr.Binary) condition.node()).operator();
    return isTruthy == (operator == BinaryOperator.LESS || operator == BinaryOperator.LESS_EQUAL);
  }

  /**
   * Whether it holds all through ordinary play: it only asks that a request worked, that the player
   * and their data are there, or that this is a live server.
   */
  public boolean isRoutine(Origins origins) {
    Expr.Binary equality = equality();
    if (equality != null) {
      return Syntax.isCallOf(equality.left(), "type", "typeof")
          || "Parent".equals(condition.outline().memberName(equality.left()));
    }
    boolean isThere = false;
    for (Origin origin : origins.of(condition)) {
      if (origin.kind() == Origin.Kind.METHOD && Method.named(origin.name()) == Method.IS_OFFLINE) {
        return !isTruthy;
      }
      isThere |= isPresence(origin) && !isQueued(origin);
    }
    return isThere && isTruthy;
  }

  /** Whether the function that reads a value goes on to put it back to false, nil or zero. */
  public static boolean isCleared(Origins origins, Term value) {
    Site function = value.at(value.outline().owner(value.node())).site();
    for (Origin origin : origins.of(value)) {
      Node written = origin.written();
      boolean isBlank =
          written instanceof Expr.Nil
              || (written instanceof Expr.Bool bool && !bool.value())
              || (written instanceof Expr.Num num && num.value() == 0);
      if (isBlank
          && function.contains(origin.site())
          && origin.term().node().start() > value.node().start()) {
        return true;
      }
    }
    return false;
  }

  /** Whether it holds only for the game's own staff. */
  public boolean asksForStaff() {
    String text = Excerpts.quote(condition.site(), "").toLowerCase(Locale.ROOT);
    Expr.Binary equality = equality();
    if (equality != null && "UserId".equals(condition.outline().memberName(equality.left()))) {
      return Globals.definitionOf(condition.outline(), equality.right()) instanceof Expr.Num
          || text.contains("creatorid");
    }
    return isTruthy
        && (text.contains("admin") || text.contains("moderator") || text.contains("authori"));
  }

  /** Whether it holds only in Studio. */
  boolean isOffline(Origins origins) {
    List<Origin> values = origins.of(condition);
    return isTruthy && values.size() == 1 && values.get(0).is(Origin.Kind.METHOD, "IsStudio");
  }

  public static boolean areRoutine(Origins origins, List<Guard> guards) {
    for (Guard guard : guards) {
      if (!guard.isRoutine(origins)) {
        return false;
      }
    }
    return true;
  }

  /** Whether it is taken from the head of a list, which may well be empty. */
  private static boolean isQueued(Origin origin) {
    for (Term read : origin.reads()) {
      Expr taken = Globals.definitionOf(read.outline(), (Expr) read.node());
      if (Globals.calledBy(read.outline(), taken) == Builtin.REMOVE
          || (taken instanceof Expr.Index index && index.key() instanceof Expr.Num)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isPresence(Origin origin) {
    return switch (origin.kind()) {
      case STATUS, PLAYER -> true;
      case WRITTEN -> origin.isTable();
      case LOADED -> origin.base() == null;
      case BUILTIN -> origin.name().equals("Instance.new");
      case MEMBER -> origin.name().equals("Parent") || origin.name().equals("leaderstats");
      case METHOD ->
          switch (Method.named(origin.name())) {
            case FIND_CHILD, WAIT_FOR_CHILD, STORE, ORDERED_STORE, IS_LIVE -> true;
            default ->
                origin.name().equals("IsDescendantOf")
                    || DataLibrary.withHallmark(origin.name()) != null;
          };
      default -> false;
    };
  }
}
