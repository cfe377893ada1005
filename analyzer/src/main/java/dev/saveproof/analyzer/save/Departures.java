package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;

/** Recognises the writes that a player's leaving sets off. */
final class Departures {
  private Departures() {}

  /** Whether a write is in a leave handler, or comes after code that waits for the player to go. */
  static boolean setsOff(Effect.Request write) {
    if (write.trigger() != Trigger.JOIN) {
      return write.trigger() == Trigger.LEAVE;
    }
    boolean follows = followsWait(write.site());
    for (Context link = write.context();
        !follows && link != null && link.depth() > 1;
        link = link.parent()) {
      follows = followsWait(link.site());
    }
    return follows;
  }

  private static boolean followsWait(Site site) {
    for (Stat statement : Blocks.allBefore(site)) {
      if (waitsForLeave(site.outline(), statement)) {
        return true;
      }
    }
    return false;
  }

  private static boolean waitsForLeave(Outline outline, Stat statement) {
    if (statement instanceof Stat.While loop) {
      return lastsForStay(outline, loop, loop.condition());
    }
    if (statement instanceof Stat.Repeat loop) {
      return lastsForStay(outline, loop, loop.condition());
    }
    return statement instanceof Stat.CallStatement call && awaitsLeaveSignal(outline, call);
  }

  /**
   * A loop that also ends for some other reason is waiting for that, such as a character or a lock.
   */
  private static boolean lastsForStay(Outline outline, Stat loop, Expr condition) {
    return awaitsLeaveSignal(outline, loop)
        || breaksOnlyOnLeave(outline, loop, condition)
        || (asksOnlyForPresence(outline, condition)
            && (outline.mentions(condition, "Parent")
                || outline.mentions(condition, "IsDescendantOf"))
            && !Endless.canLeave(Block.within(loop).get(0), true));
  }

  /** An endless loop but for {@code if not player.Parent then break end}. */
  private static boolean breaksOnlyOnLeave(Outline outline, Stat loop, Expr condition) {
    boolean breaks = false;
    for (Stat statement : Block.within(loop).get(0).statements()) {
      if (Endless.canLeave(statement, true)) {
        if (!(statement instanceof Stat.If branch
            && asksOnlyForPresence(outline, branch.clauses().get(0).condition()))) {
          return false;
        }
        breaks = true;
      }
    }
    return breaks && (condition instanceof Expr.Bool || asksOnlyForPresence(outline, condition));
  }

  private static boolean asksOnlyForPresence(Outline outline, Expr condition) {
    Expr inner = Expr.ungrouped(condition);
    if (inner instanceof Expr.Binary both
        && (both.operator() == BinaryOperator.AND || both.operator() == BinaryOperator.OR)) {
      return asksOnlyForPresence(outline, both.left())
          && asksOnlyForPresence(outline, both.right());
    }
    return outline.mentions(inner, "Parent")
        || outline.mentions(inner, "IsDescendantOf")
        || outline.mentions(inner, "wait");
  }

  private static boolean awaitsLeaveSignal(Outline outline, Stat statement) {
    for (Expr use : outline.uses("Wait")) {
      if (statement.contains(use)
          && use instanceof Expr.MethodCall wait
          && isLeaveSignal(outline, wait.object())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isLeaveSignal(Outline outline, Expr signal) {
    if (signal instanceof Expr.MethodCall get && Method.named(get.name()) == Method.CHANGE_SIGNAL) {
      return !get.arguments().isEmpty()
          && "Parent".equals(outline.constantText(get.arguments().get(0)));
    }
    return Trigger.ofSignal(String.valueOf(outline.memberName(signal)), true, false)
        == Trigger.LEAVE;
  }
}
