package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds what the server has made sure of about a client's value, by the time it uses it. */
public final class ClientChecks {
  private static final int MAX_DEPTH = 3;

  private final Origins origins;
  private final Subject subject;
  private final Outline outline;
  private int depth;

  private ClientChecks(Origins origins, Term read, int depth) {
    this.origins = origins;
    this.depth = depth;
    subject = new Subject(read);
    outline = read.outline();
  }

  /** The checks on each read that a value passes through. */
  public static Checks passedBy(Origins origins, Origin value) {
    Checks checks = Checks.NONE;
    for (Term read : value.reads()) {
      if (!(read.node() instanceof Expr.LocalRef) && checks.isTable()) {
        checks = Checks.NONE; // That a table is one says nothing of its parts.
      }
      Checks own = ownChecks(origins, read);
      checks = checks.and(own).and(Checks.harmlessIf(isFromCheckedTable(origins, read)));
      // A function that tests a table and hands it back is its validator.
      checks =
          checks.and(
              Checks.harmlessIf(
                  own.isTable()
                      && Blocks.userOf(read.outline(), read.node()) instanceof Stat.Return));
    }
    return checks;
  }

  /**
   * Whether it is a loop's variable, and the server's own table that it comes from was validated.
   */
  private static boolean isFromCheckedTable(Origins origins, Term read) {
    Variable variable = read.outline().variable((Expr) read.node());
    if (variable == null
        || variable.isProvided()
        || !(variable.writes().get(0).statement() instanceof Stat.GenericFor loop)) {
      return false;
    }
    for (Origin table : origins.of(Tables.source(read.at(loop)))) {
      for (Term earlier : table.isTable() ? table.reads() : List.<Term>of()) {
        if (ownChecks(origins, earlier).isHarmless()) {
          return true;
        }
      }
    }
    return false;
  }

  private static Checks ownChecks(Origins origins, Term read) {
    Checks own = origins.checks.get(read.site());
    if (own == null) {
      own = new ClientChecks(origins, read, 0).at(read);
      origins.checks.put(read.site(), own);
    }
    return own;
  }

  /** What holds at a place in the value's function, or in a function inside it. */
  private Checks at(Term place) {
    Checks checks = Checks.NONE;
    for (Term level = place;
        !outline.isTopLevel(level.node());
        level = level.at(outline.owner(level.node()))) {
      for (Guard guard : Guard.of(level)) {
        checks =
            checks
                .and(shownBy(guard))
                .and(Checks.harmlessIf(guard.asksForStaff() || guard.isOffline(origins)));
      }
      for (Stat earlier : Blocks.before(level.site())) {
        checks = checks.and(survives(level.at(earlier)));
      }
    }
    return checks;
  }

  /** What getting past a statement shows. */
  private Checks survives(Term statement) {
    Node node = statement.node();
    if (node instanceof Stat.GenericFor && subject.is((Expr) Tables.source(statement).node())) {
      return Checks.HARMLESS; // Its entries are gone through one by one.
    }
    Checks checks = exitsIn(statement);
    for (Expr read : subject.readsIn(node)) {
      checks =
          checks.and(
              Checks.harmlessIf(
                  throwsIfUnfit(Blocks.withCasts(outline, read))
                      || isReplacedIn(node, read)
                      || isSoughtIn(node, read)));
    }
    return checks;
  }

  /** An exit that only some ways come to is taken to be on all those that matter. */
  private Checks exitsIn(Term statement) {
    Checks checks = Checks.NONE;
    if (statement.node() instanceof Stat.If branch) {
      for (Stat.Clause clause : branch.clauses()) {
        checks =
            checks.and(
                Blocks.exits(clause.body())
                    ? refuses(statement.at(clause.condition()))
                    : Checks.NONE);
      }
      for (Block block : Block.within(branch)) {
        for (Stat inner : Blocks.exits(block) ? List.<Stat>of() : block.statements()) {
          checks = checks.and(exitsIn(statement.at(inner)));
        }
      }
    }
    return checks;
  }

  /** In {@code if value and type(value) ~= "string" then return end}, the last part decides. */
  private Checks refuses(Term condition) {
    return condition.node() instanceof Expr.Binary both && both.operator() == BinaryOperator.AND
        ? refuses(condition.at(both.right()))
        : shownBy(condition, false);
  }

  /** Whether a loop compares the value with the items of a table. */
  private boolean isSoughtIn(Node statement, Expr read) {
    for (Node outer = outline.parent(read);
        outer != null && outer.start() >= statement.start();
        outer = outline.parent(outer)) {
      if (outer instanceof Stat.GenericFor) {
        return Blocks.userOf(outline, read) instanceof Expr.Binary test
            && test.operator() == BinaryOperator.EQUAL;
      }
    }
    return false;
  }

  /** As in {@code if not valid(name) then name = "Rex" end}. */
  private boolean isReplacedIn(Node statement, Expr read) {
    for (Write write : Objects.requireNonNull(outline.variable(read)).writes()) {
      if (statement instanceof Stat.If
          && write.statement().start() > statement.start()
          && write.statement().end() < statement.end()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Arithmetic and the engine's methods throw for a wrong type, and a look-up's member for an
   * unknown key.
   */
  private boolean throwsIfUnfit(Node read) {
    Node user = outline.parent(read);
    if (user instanceof Expr.Binary binary) {
      return switch (binary.operator()) {
        case CONCAT, EQUAL, NOT_EQUAL, AND, OR -> false;
        default -> true;
      };
    }
    if ((user instanceof Expr.Index index && index.key().id() == read.id())
        || (user instanceof Expr.MethodCall find
            && Method.named(find.name()) == Method.FIND_CHILD
            && find.object().id() != read.id())) {
      return isTakenToExist(user);
    }
    if (user instanceof Expr.MethodCall call && call.object().id() != read.id()) {
      return Method.named(call.name()) == Method.OTHER
          && Operation.named(call.name()) == null
          && Character.isUpperCase(call.name().charAt(0))
          && origins.flow.callees(subject.read.unit(), call).isEmpty();
    }
    if (user instanceof Expr.Call call && outline.parent(call) instanceof Stat.CallStatement) {
      FunctionThing callee = onlyCallee(call);
      return callee != null && callee.mentions("assert", "error");
    }
    return user instanceof Stat.CompoundAssign assign && assign.operator() != BinaryOperator.CONCAT;
  }

  /** Whether a member of what a look-up finds is used, at once or through a local. */
  private boolean isTakenToExist(Node result) {
    Node found = Blocks.withCasts(outline, result);
    Node user = outline.parent(found);
    if (!(user instanceof Stat.Declare declare)) {
      return user instanceof Expr.Field
          || (user instanceof Expr.MethodCall call && call.object().id() == found.id());
    }
    for (Expr use : outline.variable(declare.locals().get(0)).reads()) {
      if (!(Blocks.userOf(outline, use) instanceof Stat.Declare) && isTakenToExist(use)) {
        return true;
      }
    }
    return false;
  }

  private Checks shownBy(Term condition, boolean isTruthy) {
    Checks checks = Checks.NONE;
    for (Guard part : Guard.parts(condition, isTruthy)) {
      checks = checks.and(shownBy(part));
    }
    return checks;
  }

  private Checks shownBy(Guard guard) {
    Term condition = guard.condition();
    Expr expr = (Expr) condition.node();
    if (expr instanceof Expr.Binary binary) {
      return compared(guard, binary);
    }
    if (subject.is(expr)) {
      return Checks.harmlessIf(!guard.isTruthy());
    }
    Variable variable = outline.variable(expr);
    if (variable != null) {
      return heldIn(variable, guard);
    }
    return Syntax.isCall(expr)
        ? called(condition, guard.isTruthy())
        : Checks.harmlessIf(guard.isTruthy() && subject.isLookedUpIn(expr));
  }

  private Checks compared(Guard guard, Expr.Binary binary) {
    Term left = guard.condition().at(binary.left());
    Term right = guard.condition().at(binary.right());
    if (binary.operator() == BinaryOperator.OR || binary.operator() == BinaryOperator.AND) {
      return shownBy(left, guard.isTruthy()).or(shownBy(right, guard.isTruthy()));
    }
    if (binary.right() instanceof Expr.Bool bool && !subject.is(binary.left())) {
      return shownBy(left, bool.value() == (guard.equality() != null));
    }
    if (guard.equality() != null) {
      return equal(binary.left(), binary.right()).and(equal(binary.right(), binary.left()));
    }
    if (guard.ordering() == null) {
      return Checks.NONE;
    }
    boolean isNumber = subject.is(binary.left()) || subject.is(binary.right());
    return isNumber || subject.isLookedUpIn(binary)
        ? Checks.HARMLESS
        : lengthIn(guard.isLeftLesser() ? binary.left() : binary.right());
  }

  /** What was tested to give a variable its value. */
  private Checks heldIn(Variable variable, Guard guard) {
    Checks checks = Checks.NONE;
    depth++;
    for (Write write : depth > MAX_DEPTH ? List.<Write>of() : variable.writes()) {
      Expr value = write.value();
      if (value != null && !(value instanceof Expr.Function)) {
        checks = checks.and(shownBy(guard.condition().at(value), guard.isTruthy()));
      }
      // As in: for _, item in ITEMS do if item.id == id then found = item end end
      boolean isFound = guard.isTruthy() && write.statement() instanceof Stat.Assign;
      for (Guard inner :
          isFound ? Guard.of(guard.condition().at(write.statement())) : List.<Guard>of()) {
        checks = checks.and(inner.equality() == null ? Checks.NONE : shownBy(inner));
      }
    }
    depth--;
    return checks;
  }

  private Checks equal(Expr side, Expr other) {
    if (subject.is(side)) {
      return Checks.HARMLESS;
    }
    Expr inner = Globals.definitionOf(outline, side);
    if (!Syntax.isCallOf(inner, "type", "typeof") || !subject.isFirstOperandOf(inner)) {
      return subject.isLookedUpIn(inner) ? Checks.HARMLESS : lengthIn(inner);
    }
    String type = outline.constantText(other);
    return "string".equals(type)
        ? Checks.STRING
        : "table".equals(type) ? Checks.TABLE : Checks.HARMLESS;
  }

  private Checks lengthIn(Expr bounded) {
    Expr inner = Globals.definitionOf(outline, bounded);
    if (inner instanceof Expr.Binary either && either.operator() == BinaryOperator.OR) {
      inner = Expr.ungrouped(either.left());
    }
    if (inner instanceof Expr.Unary length) {
      return subject.is(length.operand()) ? Checks.SHORT : Checks.NONE;
    }
    if (!Syntax.isCall(inner) || !subject.isFirstOperandOf(inner)) {
      return Checks.NONE;
    }
    return subject.nameOfCall(inner).equals("utf8.len")
        ? Checks.HARMLESS
        : Checks.SHORT.and(Checks.STRING);
  }

  private Checks called(Term call, boolean isTruthy) {
    Expr expr = (Expr) call.node();
    List<Expr> arguments = Syntax.arguments(expr);
    int position = -1;
    for (int i = 0; i < arguments.size(); i++) {
      position = subject.is(arguments.get(i)) || subject.isPartOf(arguments.get(i)) ? i : position;
    }
    if (position < 0 && !subject.isFirstOperandOf(expr)) {
      return Checks.harmlessIf(isTruthy && subject.isLookedUpIn(expr));
    }
    Checks text = Checks.STRING.and(Checks.UTF8);
    return switch (subject.nameOfCall(expr)) {
      case "utf8.len" -> isTruthy ? text : Checks.NONE;
      case "match", "find" -> isTruthy && hasFixedLength(arguments) ? Checks.HARMLESS : text;
      case "table.find", "tonumber", "FindFirstChild" -> Checks.harmlessIf(isTruthy);
      case "type", "typeof", "tostring" -> Checks.NONE;
      default -> judged(call, position, isTruthy);
    };
  }

  private boolean hasFixedLength(List<Expr> arguments) {
    String pattern =
        arguments.isEmpty() ? null : outline.constantText(arguments.get(arguments.size() - 1));
    return pattern == null
        || (pattern.startsWith("^")
            && pattern.endsWith("$")
            && !pattern.contains("+")
            && !pattern.contains("*"));
  }

  /** What a function of the game's has made sure of, whenever it gives this answer. */
  private Checks judged(Term call, int position, boolean isTruthy) {
    FunctionThing callee = onlyCallee((Expr) call.node());
    ClientChecks inside = callee == null ? null : inside(call, callee, position);
    if (callee == null || inside == null) {
      return Checks.HARMLESS;
    }
    Checks checks = Checks.HARMLESS;
    Term body = Term.of(callee.site());
    for (Stat.Return result : callee.returns()) {
      Expr answer = result.values().isEmpty() ? null : Expr.ungrouped(result.values().get(0));
      boolean isNo =
          answer == null
              || answer instanceof Expr.Nil
              || (answer instanceof Expr.Bool bool && !bool.value());
      boolean isYes = !isNo && (answer instanceof Expr.Bool || answer instanceof Expr.Str);
      if (isTruthy ? !isNo : !isYes) {
        Checks shown = answer == null ? Checks.NONE : inside.shownBy(body.at(answer), isTruthy);
        checks = checks.or(inside.at(body.at(result)).and(shown));
      }
    }
    return checks;
  }

  private @Nullable FunctionThing onlyCallee(Expr call) {
    List<FunctionThing> callees = origins.flow.callees(subject.read.unit(), call);
    return callees.size() == 1 ? callees.get(0) : null;
  }

  /** The value as a function's parameter. Null where that is too deep, or it looks at the parts. */
  private @Nullable ClientChecks inside(Term call, FunctionThing callee, int position) {
    int index = position + 1 - origins.calls.firstArgument(call);
    List<Local> parameters = callee.syntax().parameters();
    if (depth >= MAX_DEPTH || position < 0 || index < 0 || index >= parameters.size()) {
      return null;
    }
    Outline own = callee.outline();
    List<Expr> reads = own.variable(parameters.get(index)).reads();
    for (Expr read : reads) {
      Node user = Blocks.userOf(own, read);
      if (user instanceof Expr.Field
          || user instanceof Stat.GenericFor
          || Syntax.isCallOf(user, "pairs", "ipairs")) {
        return null;
      }
    }
    return reads.isEmpty()
        ? null
        : new ClientChecks(origins, Term.of(callee.site()).at(reads.get(0)), depth + 1);
  }
}
