package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks one player's stay: the handlers that load a save, then each way of writing it. A first walk
 * lets the load end either way, and learns which memory the join sets up and where the loaded data
 * goes. A second starts that memory empty, and fails the load.
 */
final class Visit {
  /** The effects of one way of writing the save. Routine ones come without anyone's asking. */
  private record Later(List<Effect> effects, boolean isRoutine) {}

  /** The likeliest ways of writing come first, and a save has one among them. */
  private static final int MAX_TRIED_WRITES = 8;

  private final World world;
  private final PlayerSave save;
  private final Reachability reachability;
  private final Set<Entry> joins = new LinkedHashSet<>();
  private final Set<FunctionThing> towardsLoad = new HashSet<>();
  private final Set<FunctionThing> towardsWrite = new HashSet<>();
  private final LearningPlan learned;
  private final Walker learner;
  private final List<Entry> learnedHandlers = new ArrayList<>();
  private final List<Effect> learnedJoin;

  Visit(World world, PlayerSave save, Reachability reachability) {
    this.world = world;
    this.save = save;
    this.reachability = reachability;
    Set<FunctionThing> handlers = new HashSet<>();
    for (Effect.Request load : save.loads()) {
      Entry join = outermostHandler(load.context().entry());
      if (handlers.add(join.function())) {
        joins.add(join);
      }
      if (load.operation() == Operation.GET || !load.context().isInLoop() || isFirstRead(load)) {
        addFunctions(load.context(), towardsLoad);
      }
    }
    for (Effect.Request write : save.writes()) {
      addFunctions(write.context(), towardsWrite);
    }
    learned = new LearningPlan(world, save.address(), this::isPostponed);
    learner = new Walker(world, learned);
    learned.observe(learner);
    learnedJoin = join(learner, learnedHandlers);
    learned.endJoin();
  }

  private boolean isFirstRead(Effect.Request load) {
    for (Effect.Request other : save.loads()) {
      if (other.context().entry() == load.context().entry()) {
        return other.site().equals(load.site());
      }
    }
    return false;
  }

  /** The handler that a script connects, through which this entry gets connected. */
  static Entry outermostHandler(Entry entry) {
    Entry handler = entry;
    for (Context origin = entry.origin();
        origin != null && origin.entry().origin() != null;
        origin = handler.origin()) {
      if (handler.trigger() == Trigger.JOIN) {
        break;
      }
      handler = origin.entry();
    }
    return handler;
  }

  /** Adds the functions on the way to a context, up to the script or export that it starts from. */
  private static void addFunctions(@Nullable Context context, Set<FunctionThing> functions) {
    for (Context link = context;
        link != null;
        link = link.parent() == null ? link.entry().origin() : link.parent()) {
      FunctionThing function = link.function();
      if (function != null && !function.isScript()) {
        functions.add(function);
      }
      if (link.parent() == null && link.entry().trigger() == Trigger.JOIN) {
        return;
      }
    }
  }

  /** A thread that only saves, such as a player's timer, does so after the load, not before. */
  private boolean isPostponed(FunctionThing function) {
    return towardsWrite.contains(function) && !towardsLoad.contains(function);
  }

  boolean keepsWhatItLoaded() {
    return learned.keepsLoaded();
  }

  /** Whether some later write stores data that came from the load. */
  boolean writesBackWhatItLoaded() {
    for (Effect effect : learnedJoin) {
      if (isWriteBack(effect) && isRepeated((Effect.Request) effect, learnedJoin)) {
        return true;
      }
    }
    List<Context> starts = laterStarts(learner, learnedHandlers);
    for (Context start : starts.subList(0, Math.min(starts.size(), MAX_TRIED_WRITES))) {
      for (Effect effect : learner.tryOut(start)) {
        if (isWriteBack(effect)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isWriteBack(Effect effect) {
    return effect instanceof Effect.Request write
        && write.writes(save.address())
        && Marks.has(write.valueMarks(), Marks.LOADED);
  }

  /** Whether a write stands in a loop that goes on after it has succeeded. */
  private static boolean isRepeated(Effect.Request write, List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Repeat
          && effect.context().kind() == Context.Kind.LOOP
          && write.context().isWithin(effect.context())
          && write.operation() == Operation.SET) {
        return true;
      }
    }
    return false;
  }

  private List<Effect> join(Walker walker, List<Entry> connected) {
    List<Effect> effects = new ArrayList<>();
    Deque<Entry> todo = new ArrayDeque<>(joins);
    Set<FunctionThing> done = new HashSet<>();
    while (!todo.isEmpty()) {
      Entry entry = todo.remove();
      if (done.add(entry.function())) {
        effects.addAll(walker.run(entry));
        for (Entry handler : walker.takeConnected()) {
          (isLoadHandler(handler) ? todo : connected).add(handler);
        }
      }
    }
    return effects;
  }

  private boolean isLoadHandler(Entry handler) {
    for (Effect.Request load : save.loads()) {
      for (Entry entry = load.context().entry();
          entry != null;
          entry = entry.origin() == null ? null : entry.origin().entry()) {
        if (entry.function() == handler.function()) {
          return true;
        }
      }
    }
    return false;
  }

  /** Where each later write of the save begins, the routine ones first and leaving before all. */
  private List<Context> laterStarts(Walker walker, List<Entry> connected) {
    List<Context> starts = new ArrayList<>(walker.postponed());
    for (Entry handler : connected) {
      if (towardsWrite.contains(handler.function())) {
        starts.add(Context.of(handler));
      }
    }
    Set<Object> seen = new HashSet<>();
    boolean isLoadLive = reachability.isLive(save.loads().get(0).context().entry());
    for (Effect.Request write : save.writes()) {
      Context start = startOf(write.context());
      if (start != null
          && !isSetUpByJoin(start)
          && (!isLoadLive || reachability.canBeLive(start.entry()))
          && seen.add(List.of(start.site(), start.entry().function()))) {
        starts.add(start);
      }
    }
    starts.sort(
        Comparator.comparingInt(
            start -> start.entry().trigger() == Trigger.LEAVE ? 0 : isRoutine(start) ? 1 : 2));
    return starts;
  }

  /** A handler begins at its entry; a script's own code, at the loop or thread that outlasts it. */
  private static @Nullable Context startOf(Context context) {
    List<Context> chain = context.chain();
    Trigger trigger = context.entry().trigger();
    for (int i = 1;
        i < chain.size() && (trigger == Trigger.START || trigger == Trigger.EXPORT);
        i++) {
      Context link = chain.get(i);
      if (link.kind() == Context.Kind.LOOP
          && (trigger == Trigger.START || link.thread() != chain.get(0))) {
        return link;
      }
      if (link.kind() == Context.Kind.CALL && chain.get(i - 1).kind() == Context.Kind.THREAD) {
        return link;
      }
    }
    return trigger == Trigger.START ? null : chain.get(0);
  }

  /** Such a start exists only if the join got that far, which the walk of the join finds out. */
  private boolean isSetUpByJoin(Context start) {
    Set<FunctionThing> above = new HashSet<>();
    addFunctions(start.parent() == null ? start.entry().origin() : start, above);
    for (Entry join : joins) {
      if (join.function() == start.entry().function()) {
        return true;
      }
    }
    return !Collections.disjoint(above, towardsLoad);
  }

  private static boolean isRoutine(Context start) {
    Trigger trigger = start.entry().trigger();
    return start.parent() != null
        || trigger == Trigger.LEAVE
        || trigger == Trigger.CLOSE
        || trigger == Trigger.FRAME
        || trigger == Trigger.JOIN;
  }

  FailedLoad withFailedLoad() {
    FailingPlan plan = new FailingPlan(learned);
    Walker walker = new Walker(world, plan);
    List<Entry> connected = new ArrayList<>();
    List<Effect> joining = join(walker, connected);
    Effect.Request load = null;
    Effect.Kick kick = null;
    List<Effect> afterFailure = new ArrayList<>();
    for (Effect effect : joining) {
      if (load != null) {
        afterFailure.add(effect);
        kick =
            kick == null && effect instanceof Effect.Kick first && isBeside(first, load)
                ? first
                : kick;
      } else if (effect instanceof Effect.Request read
          && read.operation().reads()
          && read.canReach(save.address())
          && !(read.storesValue() && save.isSavedBy(read))) {
        load = read;
      }
    }
    if (load == null) {
      return new FailedLoad.Unknown(
          save.loads().get(0).site(),
          "the analysis found no way for a joining player to reach this load");
    }
    if (!hasKick(afterFailure)) {
      for (FunctionThing accessor : learned.play.accessors(learned.loadedLocations())) {
        walker.run(world.entry(Trigger.EVENT, accessor));
      }
    }
    plan.endJoin();
    Effect stop = firstOverwriteOrGap(new Later(afterFailure, true));
    for (Context start : laterStarts(walker, connected)) {
      if (!(stop instanceof Effect.Request)) {
        plan.forgetReads();
        Effect found =
            firstOverwriteOrGap(
                new Later(walker.tryOut(start), isRoutine(start) && !isWorker(start, walker)));
        stop = found == null ? stop : found;
      }
    }
    if (stop instanceof Effect.Request write) {
      if (plan.isStateDoubtful() || dependsOnUnseen(load, write, afterFailure)) {
        return new FailedLoad.Unknown(
            load.site(),
            "what is saved after a failed load depends on a module that is missing, or on another thread's answer");
      }
      return new FailedLoad.Overwrite(load, plan.state(), kick, write);
    }
    return stop == null
        ? new FailedLoad.Safe()
        : new FailedLoad.Unknown(
            load.site(), "the code that loads and writes this save is too large to follow");
  }

  private @Nullable Effect firstOverwriteOrGap(Later later) {
    Effect gap = null;
    for (Effect effect : later.effects()) {
      if (effect instanceof Effect.Request write && write.storesValue() && save.isSavedBy(write)) {
        // An admin's reset is blind too, so only routine writes count without the defaults in them.
        boolean isBlind = !Marks.has(write.valueMarks(), Marks.STORED);
        if (Marks.has(write.valueMarks(), Marks.DEFAULTED) || (isBlind && later.isRoutine())) {
          return write;
        }
      }
      gap = effect instanceof Effect.Gap ? effect : gap;
    }
    return gap;
  }

  /** Whether an effect stands in one of the functions on the way to the load. */
  private static boolean isBeside(Effect effect, Effect.Request load) {
    Context call = effect.context().inThread(Context.Kind.CALL);
    return call != null && load.context().isWithin(call);
  }

  private static boolean hasKick(List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Kick) {
        return true;
      }
    }
    return false;
  }

  private static boolean dependsOnUnseen(
      Effect.Request load, Effect.Request write, List<Effect> afterFailure) {
    boolean wasTold = false;
    for (Effect effect : afterFailure) {
      wasTold |= effect instanceof Effect.MissingCall;
    }
    return load.context().thread().kind() == Context.Kind.HANDOVER
        || (wasTold && Marks.has(write.guardMarks(), Marks.MISSING))
        || (!Marks.has(write.valueMarks(), Marks.DEFAULTED)
            && Marks.has(write.valueMarks(), Marks.MISSING));
  }

  /** A script's timer may only drain a queue, so it must be seen to write the player's state. */
  private boolean isWorker(Context start, Walker walker) {
    return start.parent() != null
        && !walker.postponed().contains(start)
        && !learned.loadedLocations().isEmpty();
  }
}
