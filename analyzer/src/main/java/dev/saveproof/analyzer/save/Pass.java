package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;

/**
 * One pass of a timer over the players, as a full walk saw it.
 *
 * @param loop the loop that the write takes its key from
 * @param seconds the timer's period: 0 if it runs every frame, and NaN if it is not known
 */
record Pass(Context loop, Effect.Request write, double seconds, List<Effect> effects) {
  /** A timer faster than this only polls, so some other condition must say who is due. */
  private static final double POLLING_SECONDS = 5;

  /** Whether the players' writes are spread out in time. */
  boolean isStaggered() {
    boolean isConditional = Marks.has(write.guardMarks(), Marks.DUE);
    if ((isConditional && Marks.has(write.guardMarks(), Marks.RANDOM)) || stopsAfterWrite()) {
      return true;
    }
    boolean hasWritten = false;
    for (Effect effect : effects) {
      hasWritten |= effect == write;
      if (isInIterator(effect)) {
        return true;
      }
      if (effect.context().isWithin(loop)
          && ((effect instanceof Effect.Yield wait && spreads(wait, hasWritten))
              || (effect instanceof Effect.Comparison test
                  && Marks.has(test.marks(), loop.loopMark())
                  && (isQuota(test) || (isConditional && picksWhoIsDue(test)))))) {
        return true;
      }
    }
    return false;
  }

  /** Whether it is a sleep in the function that the loop calls for each next player. */
  private boolean isInIterator(Effect effect) {
    Context call =
        effect instanceof Effect.Yield wait && wait.isSleep()
            ? wait.context().inThread(Context.Kind.CALL)
            : null;
    FunctionThing function = call == null ? null : call.function();
    return call != null
        && function != null
        && function.name() == null
        && loop.site().node() instanceof Stat.GenericFor each
        && call.site().equals(new Site(loop.site().unit(), each.values().get(0)));
  }

  private boolean stopsAfterWrite() {
    List<Context> chain = write.context().chain();
    int below = chain.indexOf(loop) + 1;
    Site site = below < chain.size() ? chain.get(below).site() : write.site();
    return site.outline().isFollowedByExit(site.node(), loop.site().node());
  }

  private boolean spreads(Effect.Yield wait, boolean isAfterWrite) {
    if (!wait.isSleep()
        || (Branches.isApart(wait, write) && !Marks.has(wait.guardMarks(), Marks.BUDGET))) {
      return false;
    }
    if (wait.context().thread() != loop.thread()) {
      return !isAfterWrite
          && write.context().isWithin(wait.context().thread())
          && Marks.has(wait.marks(), loop.loopMark() | Marks.CLOCK);
    }
    // Waiting for a save in flight to end is no pause between players.
    Context polling = wait.context().inThread(Context.Kind.LOOP);
    return polling == null
        || Timers.countsFrames(wait, loop.site(), effects)
        || !polling.isWithin(loop)
        || write.context().isWithin(polling)
        || Marks.has(wait.guardMarks(), Marks.BUDGET);
  }

  /** Whether a count ends the pass with a {@code break}. */
  private boolean isQuota(Effect.Comparison test) {
    Site site = test.site();
    return test.context() == loop
        && !Marks.has(test.marks(), Marks.MEMORY)
        && site.parent() instanceof Stat.If branch
        && branch.clauses().get(0).body().statements().stream()
            .anyMatch(Stat.Break.class::isInstance);
  }

  /**
   * Whether players take turns, or fall due at times of their own that the timer does not outlast.
   */
  private boolean picksWhoIsDue(Effect.Comparison test) {
    long shared = test.marks() & write.guardMarks();
    if (Marks.has(shared, Marks.TURN)) {
      return true;
    }
    boolean isOutlasted = test.bound() > 0 && test.bound() <= seconds;
    return !isOutlasted
        && (seconds < POLLING_SECONDS || (Marks.has(shared, Marks.CLOCK) && test.bound() != 0));
  }
}
