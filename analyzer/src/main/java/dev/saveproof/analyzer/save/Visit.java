package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import java.util.List;

/** A walk of one player's stay under a plan: first the join, then any starts that are chosen. */
public final class Visit {
  private final World world;
  private final StayPlan plan;
  private final Walker walker;
  private final Route.Arrival arrival;

  Visit(World world, StayPlan plan) {
    this.world = world;
    this.plan = plan;
    walker = new Walker(world, plan);
    arrival = plan.route.join(walker);
  }

  /** Walks the handlers that lead to the load. A plan serves one visit. */
  public static Visit join(VisitPlan plan) {
    Visit visit = new Visit(plan.world, plan);
    plan.endJoin();
    return visit;
  }

  /** What the join did. */
  public List<Effect> joining() {
    return arrival.effects();
  }

  /** The handlers that the join connected. */
  public List<Entry> connected() {
    return arrival.connected();
  }

  /** Where each later write of the save begins, the routine ones first and leaving before all. */
  public List<Context> laterStarts() {
    return plan.route.laterStarts(walker, arrival);
  }

  /** Those of the {@link #laterStarts} that are handlers of one kind. */
  public List<Context> laterStarts(Trigger trigger) {
    List<Context> starts = laterStarts();
    starts.removeIf(start -> start.entry().trigger() != trigger);
    return starts;
  }

  /**
   * Walks every leave handler of the game, and keeps what they do to memory. This is for a save
   * that none of them writes, since they may still queue it for a worker.
   */
  void leave() {
    Flow flow = world.flow();
    for (Site use : flow.program().uses("PlayerRemoving")) {
      if (use.parent() instanceof Expr.MethodCall connect
          && Method.named(connect.name()) == Method.CONNECT
          && !connect.arguments().isEmpty()) {
        for (Thing handler : flow.things(use.unit(), connect.arguments().get(0))) {
          if (handler instanceof FunctionThing function) {
            walker.run(
                World.withArguments(
                    world.entry(Trigger.LEAVE, function), Values.of(world.player())));
          }
        }
      }
    }
  }

  /** Walks from a start, and keeps what it does to memory. */
  public List<Effect> run(Context start) {
    return walker.run(start);
  }

  /** Walks from a start, and leaves memory as it was. */
  public List<Effect> tryOut(Context start) {
    return walker.tryOut(start);
  }

  public Walker walker() {
    return walker;
  }
}
