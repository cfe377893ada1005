package dev.saveproof.analyzer.library;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.Reachability;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ways to the calls that end a library's sessions. */
final class Endings {
  private final World world;
  private final Reachability reachability;
  private final List<Effect> ways;
  private final boolean isHandedOn;

  Endings(World world, Reachability reachability, List<Effect> ways, boolean isHandedOn) {
    this.world = world;
    this.reachability = reachability;
    this.ways = ways;
    this.isHandedOn = isHandedOn;
  }

  /** Whether anything that can follow a player's leaving ends the session of a load. */
  boolean canFollowLeaving(Effect load) {
    boolean isLoadLive = reachability.isLive(load.context().entry());
    for (Effect end : ways) {
      Entry entry = end.context().entry();
      boolean canFollow =
          switch (entry.trigger()) {
            case LEAVE, EVENT, FRAME, CHANGE -> true;
            case EXPORT -> !isLoadLive || isCalledByName(entry.function());
            case CLOSE, REMOTE, RECEIPT -> false;
            default -> isAfterWaiting(end);
          };
      if (canFollow) {
        return true;
      }
    }
    return isHandedOn || isReturnedToMissingCode();
  }

  /** Observers of players take a function that returns what to do when the player leaves. */
  private boolean isReturnedToMissingCode() {
    for (FunctionThing function : world.relevance().functions()) {
      if (function.outline().parent(function.syntax()) instanceof Stat.Return
          && world.flow().callers(function).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private boolean isCalledByName(FunctionThing function) {
    String name = String.valueOf(function.name()).toLowerCase(Locale.ROOT);
    // A framework that is not installed may call such a method of each service.
    return world.flow().program().uses(String.valueOf(function.name())).size() > 1
        || name.contains("remov")
        || name.contains("leav")
        || name.contains("destroy");
  }

  /** A join or a script can outlast the player by polling, or by waiting for a signal. */
  private static boolean isAfterWaiting(Effect end) {
    Site site = end.site();
    Outline outline = site.outline();
    Node function = outline.owner(site.node());
    return end.context().inThread(Context.Kind.LOOP) != null
        || outline.mentions(function, "Wait")
        || outline.mentions(function, "wait");
  }

  /** Whether all that leaving does is end a session that has been loaded by then. */
  boolean missPendingLoad() {
    boolean hasLeave = false;
    for (Effect end : ways) {
      Entry entry = end.context().entry();
      if (entry.trigger() == Trigger.LEAVE && waits(end)) {
        return false;
      }
      hasLeave |= entry.trigger() == Trigger.LEAVE;
    }
    return hasLeave && !isHandedOn;
  }

  private boolean waits(Effect end) {
    for (Effect effect : new Walker(world, new Plan()).run(end.context().entry())) {
      if (effect instanceof Effect.Reached) {
        return effect.context().thread().kind() == Context.Kind.PROMISE;
      }
      if (effect instanceof Effect.Yield wait && wait.isPause()) {
        return true;
      }
    }
    return true;
  }

  /** Where leaving drops a session from one of its homes, if it then finds none to end. */
  @Nullable Site dropsBeforeEnding(Set<Location> homes) {
    Site[] drop = {null};
    Plan plan =
        new Plan() {
          @Override
          public void onWrite(
              Location location, Value value, Site site, boolean isLasting, long guardMarks) {
            drop[0] = value.is(Atom.Basic.NIL) && homes.contains(location) ? site : drop[0];
          }
        };
    for (Effect end : ways) {
      Entry entry = end.context().entry();
      if (entry.trigger() == Trigger.LEAVE
          && new Walker(world, plan)
              .run(entry).stream().anyMatch(Effect.Reached.class::isInstance)) {
        return null;
      }
    }
    return isHandedOn ? null : drop[0];
  }

  /** A way in which leaving ends a session. */
  @Nullable Effect onLeave() {
    for (Effect end : ways) {
      if (end.context().entry().trigger() == Trigger.LEAVE) {
        return end;
      }
    }
    return null;
  }
}
