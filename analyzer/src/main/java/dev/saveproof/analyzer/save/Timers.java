package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the timers that make requests, and walks each in full to see how it paces them. */
public final class Timers {

  private static final Plan PACING =
      new Plan() {
        @Override
        public boolean seeksWaits() {
          return true;
        }

        @Override
        public boolean focusesOnWrites() {
          return true;
        }

        @Override
        public boolean isPlayerPresent() {
          return true;
        }
      };

  /** More come from modules that call each other in circles, and are too many to walk. */
  private static final int MAX_RECURSIONS = 200;

  private final World world;
  private final Set<Context> recursions = new HashSet<>();
  private final Map<List<Object>, List<Effect>> walks = new HashMap<>();

  /** For each walk, whether it repeats the request at a site. */
  private final IdentityHashMap<List<Effect>, Map<Site, Boolean>> repeated =
      new IdentityHashMap<>();

  public Timers(World world, List<Effect> surveyed) {
    this.world = world;
    for (Effect effect : surveyed) {
      if (effect instanceof Effect.Repeat && effect.context().kind() == Context.Kind.CALL) {
        recursions.add(effect.context());
      }
    }
    if (recursions.size() > MAX_RECURSIONS) {
      recursions.removeIf(call -> !pausesItself(call.function()));
    }
  }

  private static boolean pausesItself(@Nullable FunctionThing function) {
    return function != null && function.mentions("wait", "delay");
  }

  /** The outermost link of a request's context that repeats it even when it succeeds. */
  public @Nullable Context timerOf(Effect.Request request) {
    if (request.trigger() == Trigger.LEAVE || request.trigger() == Trigger.CLOSE) {
      return null;
    }
    for (Context link : request.context().chain()) {
      if (link.kind() == Context.Kind.ENTRY
          ? request.trigger() == Trigger.FRAME
          : repeats(link, request)) {
        return link;
      }
    }
    return null;
  }

  private boolean repeats(Context link, Effect.Request request) {
    if (link.kind() != Context.Kind.LOOP && !recursions.contains(link)) {
      return false;
    }
    List<Effect> effects = walk(link, request);
    return repeated
        .computeIfAbsent(effects, unused -> new HashMap<>())
        .computeIfAbsent(request.site(), site -> repeats(link, site, effects));
  }

  private static boolean repeats(Context link, Site request, List<Effect> effects) {
    boolean hasRequested = false;
    boolean sleeps = false;
    boolean repeats = false;
    for (Effect effect : effects) {
      hasRequested |= effect.site().equals(request);
      sleeps |= effect instanceof Effect.Yield wait && wait.isSleep();
      repeats |=
          hasRequested
              && effect instanceof Effect.Repeat
              && (link.kind() == Context.Kind.CALL
                  ? effect.context().kind() == Context.Kind.CALL
                  : effect.site().equals(link.site()));
    }
    return sleeps && repeats;
  }

  /**
   * A timer's effects. A helper such as {@code every(seconds, f)} has one loop for many timers, so
   * f counts too.
   */
  public List<Effect> walk(Context timer, Effect.Request request) {
    FunctionThing called = null;
    for (Context link = request.context();
        link != timer;
        link = Objects.requireNonNull(link.parent())) {
      called = link.function() == null ? called : link.function();
    }
    List<Object> key = called == null ? List.of(timer.site()) : List.of(timer.site(), called);
    return walks.computeIfAbsent(key, unused -> new Walker(world, PACING).run(timer));
  }

  public List<Autosave> autosaves(PlayerSave save) {
    List<Autosave> autosaves = new ArrayList<>();
    Set<List<Effect>> timers = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Effect.Request surveyed : save.writes()) {
      Context timer = hasInnerLoop(surveyed) ? timerOf(surveyed) : null;
      if (timer != null && timers.add(walk(timer, surveyed))) {
        List<Effect> effects = walk(timer, surveyed);
        Set<Site> saving = new HashSet<>();
        for (Effect.Request write : save.writes()) {
          if (write.context().isWithin(timer)) {
            saving.add(write.site());
          }
        }
        for (Effect effect : effects) {
          // The walk also meets writes that are no saves, such as a getter's migration.
          Autosave autosave =
              effect instanceof Effect.Request write
                      && saving.contains(write.site())
                      && write.writes(save.address())
                  ? Autosaves.of(timer, write, effects)
                  : null;
          if (autosave != null) {
            autosaves.add(autosave);
            break;
          }
        }
      }
    }
    return autosaves;
  }

  /**
   * Whether a wait is one frame of a home-made sleep: a loop below a timer that watches a clock.
   */
  public static boolean countsFrames(Effect.Yield wait, Site timer, List<Effect> effects) {
    Context loop = wait.context().inThread(Context.Kind.LOOP);
    if (loop == null || loop.site().equals(timer) || wait.seconds() != 0) {
      return false;
    }
    for (Effect effect : effects) {
      if (effect instanceof Effect.Comparison test
          && test.context() == loop
          && loop.site()
              .equals(new Site(test.site().unit(), Objects.requireNonNull(test.site().parent())))
          && Marks.has(test.marks(), Marks.CLOCK)) {
        return true;
      }
    }
    return false;
  }

  /** The outermost loop that a write takes its key from. */
  public static @Nullable Context passOf(Effect.Request write) {
    return passOf(write, null);
  }

  /** The outermost loop, below a timer if one is given, that a write takes its key from. */
  static @Nullable Context passOf(Effect.Request write, @Nullable Site timer) {
    Context pass = null;
    for (Context link = write.context();
        link != null && !link.site().equals(timer);
        link = link.parent()) {
      if (link.kind() == Context.Kind.EACH && Marks.has(write.keyMarks(), link.loopMark())) {
        pass = link;
      }
    }
    return pass;
  }

  private static boolean hasInnerLoop(Effect.Request write) {
    int loops = 0;
    for (Context link : write.context().chain()) {
      loops += link.kind() == Context.Kind.EACH ? 2 : link.kind() == Context.Kind.LOOP ? 1 : 0;
    }
    return loops > 1;
  }

  /**
   * A call at start-up that gives a pass over the players to missing code, which may be a timer.
   */
  public static @Nullable Site possibleTimer(PlayerSave save) {
    for (Effect.Request write : save.writes()) {
      Context pass = write.trigger() == Trigger.START ? passOf(write) : null;
      if (pass != null && pass.thread().kind() == Context.Kind.HANDOVER) {
        return pass.thread().site();
      }
    }
    return null;
  }
}
