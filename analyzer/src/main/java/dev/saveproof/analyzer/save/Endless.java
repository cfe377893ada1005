package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds statements that certainly never finish. */
public final class Endless {
  private static final int MAX_DEPTH = 8;

  private final Flow flow;
  private final Map<Site, Boolean> answers = new HashMap<>();

  Endless(Flow flow) {
    this.flow = flow;
  }

  /** Such a statement that comes before a node in its function. */
  @Nullable Site before(Site site) {
    for (Stat statement : Blocks.allBefore(site)) {
      if (neverEnds(site.unit(), statement, 0)) {
        return new Site(site.unit(), statement);
      }
    }
    return null;
  }

  private boolean neverEnds(Unit unit, Stat statement, int depth) {
    if (statement instanceof Stat.While loop) {
      return isAlwaysTruthy(loop.condition()) && !canLeave(loop.body(), true);
    }
    if (statement instanceof Stat.Repeat loop) {
      return loop.condition() instanceof Expr.Bool until
          && !until.value()
          && !canLeave(loop.body(), true);
    }
    Expr value =
        statement instanceof Stat.CallStatement call
            ? call.call()
            : statement instanceof Stat.Declare declare && declare.values().size() == 1
                ? declare.values().get(0)
                : null;
    if (depth == 0 && value instanceof Expr.Call call && Syntax.isCallOf(call, "require")) {
      return neverLoads(flow.requiredBy(unit, call));
    }
    if (!(statement instanceof Stat.CallStatement call) || depth > MAX_DEPTH) {
      return false;
    }
    Site site = new Site(unit, call);
    Boolean known = answers.get(site);
    if (known == null) {
      answers.put(site, false);
      known = neverReturns(unit, call.call(), depth);
      answers.put(site, known);
    }
    return known;
  }

  private boolean neverReturns(Unit unit, Expr call, int depth) {
    List<? extends Thing> callees;
    if (call instanceof Expr.Call plain) {
      // A callee that is itself a call may be coroutine.wrap's.
      callees =
          plain.callee() instanceof Expr.Call || isProvided(unit, plain.callee())
              ? List.of()
              : flow.things(unit, plain.callee());
    } else {
      callees =
          Method.named(((Expr.MethodCall) call).name()) == Method.OTHER
              ? flow.callees(unit, call)
              : List.of();
    }
    for (Thing callee : callees) {
      if (!(callee instanceof FunctionThing function)
          || isWrapped(function)
          || !neverReturns(function, depth)) {
        return false;
      }
    }
    return !callees.isEmpty();
  }

  private static boolean isProvided(Unit unit, Expr callee) {
    Variable root =
        unit.outline().variable(callee instanceof Expr.Field field ? field.object() : callee);
    return root != null
        && root.isProvided()
        && !root.name().equals("_G")
        && !root.name().equals("shared");
  }

  private static boolean isWrapped(FunctionThing function) {
    return Syntax.isCall(function.outline().parent(function.syntax()));
  }

  private boolean neverReturns(FunctionThing function, int depth) {
    for (Stat statement : function.syntax().body().statements()) {
      if (neverEnds(function.unit(), statement, depth + 1)) {
        return true;
      }
      if (canLeave(statement, false)) {
        return false;
      }
    }
    return false;
  }

  private static boolean isAlwaysTruthy(Expr condition) {
    Expr inner = Expr.ungrouped(condition);
    if (inner instanceof Expr.Call call) {
      Expr callee = call.callee();
      String name =
          callee instanceof Expr.Field field && field.object() instanceof Expr.Global library
              ? library.name() + "." + field.name()
              : callee instanceof Expr.Global global ? global.name() : "";
      return Builtin.named(name) == Builtin.SLEEP;
    }
    return (inner instanceof Expr.Bool bool && bool.value()) || inner instanceof Expr.Num;
  }

  /**
   * Whether a block has a {@code return}, or a {@code break} of the loop around it if that counts.
   */
  public static boolean canLeave(Block block, boolean byBreak) {
    for (Stat statement : block.statements()) {
      if (canLeave(statement, byBreak)) {
        return true;
      }
    }
    return false;
  }

  static boolean canLeave(Stat statement, boolean byBreak) {
    for (Block block : Block.within(statement)) {
      if (canLeave(
          block, byBreak && (statement instanceof Stat.If || statement instanceof Stat.Do))) {
        return true;
      }
    }
    return statement instanceof Stat.Return || (byBreak && statement instanceof Stat.Break);
  }

  private boolean neverLoads(List<Script> modules) {
    Unit module =
        modules.size() == 1 && modules.get(0).file().ownership() == SourceFile.Ownership.OWN
            ? flow.program().unit(modules.get(0))
            : null;
    return module != null
        && neverReturns(flow.function(module, module.outline().main()), MAX_DEPTH);
  }
}
