package dev.saveproof.runtime.verify;

import java.util.EnumSet;
import java.util.List;

/**
 * One run that is aimed at particular code, to see whether it has a symptom. Unlike a scenario, it
 * needs no witness, and can reach requests that have nothing to do with a player's save.
 *
 * @param target the requests to watch or disturb: those with one of these lines on their stack
 * @param approach the code that leads there, outermost first
 */
public record Drill(Kind kind, Route route, List<Passage> target, List<Passage> approach) {
  /** What to look for. */
  public enum Kind {
    /** The requests fail, and that ends a thread. */
    UNCAUGHT_FAILURE,
    /** The requests fail, and are repeated without a growing pause. */
    HASTY_RETRY,
    /** They are repeated after the same pauses on every server. */
    LOCKSTEP_RETRY,
    /** The pauses grow past a minute. */
    ENDLESS_BACKOFF,
    /** A request throws before it is sent. */
    REFUSED_REQUEST,
    /** A write does not tag the key with its player's UserId. */
    UNTAGGED_WRITE,
    YIELD_IN_TRANSFORM,
    /** A transform runs, and never writes. */
    CANCELLED_WRITE,
    /** A transform clears the UserIds or the metadata of its key. */
    DROPPED_LABELS,
    WRITE_AFTER_FAILED_LOAD,
    WRITE_DURING_LOAD,
    /** Nothing writes the save for as long as a crash may cost. */
    UNWRITTEN_IN_PLAY,
    UNWRITTEN_ON_LEAVE,
    UNWRITTEN_AT_SHUTDOWN,
    /** The same, where {@code PlayerRemoving} does not fire in time. */
    UNWRITTEN_BY_CALLBACKS,
    /** The last player leaves, and the server closes on their write. */
    UNWRITTEN_AS_LAST_LEAVER,
    /** A timer writes many players at once. */
    BURST,
    /** What one new player gains turns up in the next one's save. */
    SHARED_DEFAULTS;

    /** The routes worth trying, the most lifelike first. */
    public List<Route> routes() {
      return switch (this) {
        case UNCAUGHT_FAILURE, YIELD_IN_TRANSFORM -> List.of(Route.values());
        case HASTY_RETRY,
            LOCKSTEP_RETRY,
            ENDLESS_BACKOFF,
            REFUSED_REQUEST,
            UNTAGGED_WRITE,
            CANCELLED_WRITE,
            DROPPED_LABELS ->
            List.copyOf(EnumSet.range(Route.VISIT, Route.CALLS));
        case WRITE_AFTER_FAILED_LOAD ->
            List.of(Route.VISIT, Route.LONG_STAY, Route.MODULES, Route.REMOTES, Route.CALLS);
        case WRITE_DURING_LOAD -> List.of(Route.VISIT, Route.MODULES);
        case UNWRITTEN_IN_PLAY,
            UNWRITTEN_ON_LEAVE,
            UNWRITTEN_AT_SHUTDOWN,
            UNWRITTEN_BY_CALLBACKS,
            UNWRITTEN_AS_LAST_LEAVER,
            BURST ->
            List.of(Route.VISIT, Route.MODULES, Route.CALLS);
        case SHARED_DEFAULTS -> List.of(Route.FIRST_VISIT, Route.VISIT);
      };
    }
  }

  /** How the code is reached. */
  public enum Route {
    /** A player who has a save joins, plays and leaves. */
    VISIT,
    FIRST_VISIT,
    /** The player stays for the timers, and until the server closes. */
    LONG_STAY,
    /** The player's client fires every remote. */
    REMOTES,
    /** The player buys every product. */
    PURCHASES,
    /** The modules on the approach are required, although no script does that. */
    MODULES,
    /**
     * The functions on the approach are called, with arguments guessed from their names. For a
     * crowd, those that load a save are.
     */
    CALLS,
    /** The same, and the conditions on the approach are forced. */
    FORCED
  }
}
