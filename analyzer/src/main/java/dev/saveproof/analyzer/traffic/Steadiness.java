package dev.saveproof.analyzer.traffic;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.origin.Globals;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Scope;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.Objects;

/** When a timer starts, and whether it goes on. */
final class Steadiness {
  private Steadiness() {}

  /** Whether it goes on whatever its request answers: it is no poll, retry or queue. */
  static boolean lasts(
      Origins origins, Context timer, Effect.Request request, List<Effect> effects) {
    Term loop = new Term(timer.site(), 0, Scope.of(timer));
    if (timer.kind() == Context.Kind.CALL) {
      for (Effect effect : effects) {
        if (effect instanceof Effect.Repeat && effect.context().kind() == Context.Kind.CALL) {
          return !canStop(origins, Guard.of(Term.of(effect.site())));
        }
      }
    }
    if (loop.node() instanceof Stat.While steady) {
      return !canStop(origins, Guard.parts(loop.at(steady.condition()), true))
          && !exits(origins, loop, steady.body());
    }
    if (loop.node() instanceof Stat.Repeat steady) {
      return !canStop(origins, Guard.parts(loop.at(steady.condition()), false))
          && !exits(origins, loop, steady.body());
    }
    return request.trigger() == Trigger.FRAME;
  }

  private static boolean exits(Origins origins, Term loop, Block block) {
    for (Stat statement : block.statements()) {
      if (statement instanceof Stat.Break || statement instanceof Stat.Return) {
        List<Guard> guards = Guard.of(loop.at(statement));
        guards.removeIf(guard -> !loop.site().contains(guard.condition().site()));
        return canStop(origins, guards);
      }
      for (Block inner : Syntax.isLoop(statement) ? List.<Block>of() : Block.within(statement)) {
        if (exits(origins, loop, inner)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether conditions go by a count, the time or a request's answer. */
  private static boolean canStop(Origins origins, List<Guard> guards) {
    for (Guard guard : guards) {
      if (guard.ordering() != null) {
        return true;
      }
      List<Origin> values = origins.of(guard.condition());
      boolean isSession = guard.condition().node() instanceof Expr.Index;
      for (Origin origin : isSession ? List.<Origin>of() : origins.ingredients(values)) {
        if (origin.kind() == Origin.Kind.LOADED || origin.kind() == Origin.Kind.STATUS) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a server's start-up leads straight to it, with no wait of a length of its own. */
  static boolean startsWithServer(Origins origins, Context timer) {
    Context start = timer.kind() == Context.Kind.ENTRY ? timer.entry().origin() : timer;
    if (start == null
        || start.entry().origin() != null
        || start.entry().trigger() == Trigger.REMOTE) {
      return false;
    }
    for (Context link = start;
        link.parent() != null;
        link = Objects.requireNonNull(link.parent())) {
      if (isOffset(
          origins, new Term(link.site(), 0, Scope.of(Objects.requireNonNull(link.parent()))))) {
        return false;
      }
    }
    return timer.kind() != Context.Kind.ENTRY || !isOffset(origins, Term.of(timer.site()));
  }

  private static boolean isOffset(Origins origins, Term step) {
    if (Globals.calledBy(step.outline(), step.node()) == Builtin.DELAY && varies(origins, step)) {
      return true;
    }
    for (Stat earlier : Blocks.before(step.site())) {
      for (Term wait :
          earlier instanceof Stat.CallStatement
              ? Waits.in(origins, step.at(earlier))
              : List.<Term>of()) {
        if (varies(origins, wait)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean varies(Origins origins, Term wait) {
    for (Origin part : origins.ingredients(Waits.duration(origins, wait))) {
      if (part.isRandom() || part.isJobId()) {
        return true;
      }
    }
    return false;
  }
}
