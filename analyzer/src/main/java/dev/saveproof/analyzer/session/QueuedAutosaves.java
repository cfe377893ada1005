package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.Autosave;
import dev.saveproof.analyzer.save.Autosaves;
import dev.saveproof.analyzer.save.Branches;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Timers;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the timers that only fill a queue, which a worker then writes out without a pause. */
public final class QueuedAutosaves {
  private QueuedAutosaves() {}

  /** Each one's write is the worker's, in the context of the timer's putting it in the queue. */
  public static List<Autosave> of(Analysis analysis, PlayerSave save) {
    List<Autosave> autosaves = new ArrayList<>();
    Set<Site> tried = new HashSet<>();
    for (Effect.Request write : save.writes()) {
      Context timer =
          write.trigger() == Trigger.START && Timers.passOf(write) == null
              ? analysis.timers().timerOf(write)
              : null;
      if (timer == null
          || !tried.add(timer.site())
          || !drainsWithoutPause(write.site(), analysis.timers().walk(timer, write))) {
        continue;
      }
      Set<Site> feeders = new Worker(analysis, timer).feedingSites();
      for (Site loop : Causes.of(analysis).loopsAbove(feeders)) {
        Autosave autosave = new Feeding(write, feeders).autosave(analysis.world(), loop);
        if (autosave != null) {
          autosaves.add(autosave);
        }
      }
    }
    return autosaves;
  }

  private static boolean drainsWithoutPause(Site request, List<Effect> effects) {
    for (Effect write : effects) {
      Context drain =
          write instanceof Effect.Request && write.site().equals(request)
              ? repeatingLoop(write, effects)
              : null;
      if (drain != null) {
        return !pauses(drain, write, effects);
      }
    }
    return false;
  }

  private static @Nullable Context repeatingLoop(Effect write, List<Effect> effects) {
    for (Context link = write.context(); link != null; link = link.parent()) {
      if (link.kind() == Context.Kind.LOOP && Effects.repeats(link.site(), effects)) {
        return link;
      }
    }
    return null;
  }

  private static boolean pauses(Context drain, Effect write, List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Yield wait
          && wait.context().isWithin(drain)
          && (Marks.has(wait.guardMarks(), Marks.BUDGET) || !Branches.isApart(wait, write))) {
        return true;
      }
      // A worker that stops at a count, or at the budget, leaves the rest for its next turn.
      if (effect instanceof Effect.Comparison limit
          && limit.context().isWithin(drain)
          && limit.bound() != 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * Walks a timer, and takes its putting something in the queue for the write that this leads to.
   */
  private static final class Feeding extends Plan {
    private final Effect.Request surveyed;
    private final Set<Site> feeders;
    private final List<Effect> effects = new ArrayList<>();
    private Effect.@Nullable Request write;

    Feeding(Effect.Request surveyed, Set<Site> feeders) {
      this.surveyed = surveyed;
      this.feeders = feeders;
    }

    @Nullable Autosave autosave(World world, Site loop) {
      Context timer = world.loop(loop);
      new Walker(world, this).run(timer);
      return write == null ? null : Autosaves.of(timer, write, effects);
    }

    @Override
    public boolean isPlayerPresent() {
      return true;
    }

    @Override
    public void onEffect(Effect effect) {
      effects.add(effect);
    }

    @Override
    public void onAssign(Site target, Value base, Value key, Value value) {
      if (write == null && feeders.contains(target)) {
        Context here = walker().context();
        write =
            new Effect.Request(
                here,
                surveyed.site(),
                surveyed.operation(),
                surveyed.addresses(),
                here.loopMarks(),
                surveyed.valueMarks(),
                walker().guardMarks(),
                true,
                surveyed.transform(),
                surveyed.start());
        effects.add(write);
      }
    }
  }
}
