package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Visit;
import dev.saveproof.analyzer.save.VisitPlan;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A leave handler that removes the player's state, and then finds nothing to write.
 *
 * @param write the one that it is meant to make
 */
public record DroppedState(Site removal, Effect.Request write) {
  public static @Nullable DroppedState of(Analysis analysis, PlayerSave save) {
    Effect.Request write = save.leaveWrite();
    if (write == null || write.trigger() != Trigger.LEAVE || !followsRemoval(write)) {
      return null;
    }
    Removals plan = new Removals(analysis, save);
    Visit visit = Visit.join(plan);
    for (Context leave : visit.laterStarts(Trigger.LEAVE)) {
      for (Effect effect : visit.tryOut(leave)) {
        if (effect instanceof Effect.Gap
            || (effect instanceof Effect.Request made
                && made.storesValue()
                && save.isSavedBy(made))) {
          return null;
        }
      }
    }
    return plan.removal != null && plan.isMissed ? new DroppedState(plan.removal, write) : null;
  }

  private static boolean followsRemoval(Effect.Request write) {
    for (Site step : Effects.sitesTo(write)) {
      for (Stat statement : Blocks.allBefore(step)) {
        if (statement instanceof Stat.Assign assign
            && assign.targets().get(0) instanceof Expr.Index
            && assign.values().get(0) instanceof Expr.Nil) {
          return true;
        }
      }
    }
    return false;
  }

  /** Notes where loaded state is removed after the join, and whether it is then looked for. */
  private static final class Removals extends VisitPlan {
    private final Set<Location> removed = new HashSet<>();
    @Nullable Site removal;
    boolean isMissed;

    Removals(Analysis analysis, PlayerSave save) {
      super(analysis, save);
    }

    @Override
    public void onWrite(
        Location location, Value value, Site site, boolean isLasting, long guardMarks) {
      if (!setsUp() && value.is(Atom.Basic.NIL) && saveMemory.receivesLoaded(location)) {
        removed.add(location);
        removal = removal == null ? site : removal;
      }
    }

    @Override
    public Value onRead(Location location, Value value) {
      isMissed |= removed.contains(location) && value.is(Atom.Basic.NIL);
      return super.onRead(location, value);
    }
  }
}
