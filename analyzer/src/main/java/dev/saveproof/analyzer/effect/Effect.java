package dev.saveproof.analyzer.effect;

import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Something that can happen. A walk lists effects in the order in which they do. */
public sealed interface Effect {
  Context context();

  Site site();

  /**
   * A data store request.
   *
   * @param addresses where it can go
   * @param keyMarks the {@link Marks} of its key and store
   * @param valueMarks those of everything in the value that it writes
   * @param guardMarks those of the conditions that it depends on
   * @param storesValue false when it has nothing to write, or its transform always cancels
   * @param transform the functions that run as its transform, or inside it
   * @param start lets a walk make it again by itself, with the same arguments
   */
  record Request(
      Context context,
      Site site,
      Operation operation,
      List<Address> addresses,
      long keyMarks,
      long valueMarks,
      long guardMarks,
      boolean storesValue,
      Set<FunctionThing> transform,
      Start start)
      implements Effect {
    /** A handler makes a better story than a script's top level or an export. */
    public static final Comparator<Request> SHORTEST_FIRST =
        (first, second) -> first.length() - second.length();

    private int length() {
      return context.depth() + (context.entry().origin() == null ? 2 : 0);
    }

    public Request in(Context other) {
      return new Request(
          other,
          site,
          operation,
          addresses,
          keyMarks,
          valueMarks,
          guardMarks,
          storesValue,
          transform,
          start);
    }

    public boolean canReach(Address address) {
      return address.canMatchAny(addresses);
    }

    public boolean writes(Address address) {
      return operation.replaces() && storesValue && canReach(address);
    }

    public Trigger trigger() {
      return context.entry().trigger();
    }
  }

  /**
   * The thread waits for something other than a request.
   *
   * @param seconds how long it sleeps; NaN if that is not known
   * @param marks the {@link Marks} of the duration
   * @param guardMarks those of the conditions that it depends on
   */
  record Yield(Context context, Site site, Cause cause, double seconds, long marks, long guardMarks)
      implements Effect {
    /** What is waited for. */
    public enum Cause {
      /** Time: a wait, or the delay before a thread starts. */
      SLEEP,
      /** A signal, a promise or another thread. */
      EVENT,
      /** A child, which may well be there already. */
      CHILD,
      /** A web call or another yielding member of the engine. */
      ENGINE
    }

    public boolean isSleep() {
      return cause == Cause.SLEEP;
    }

    /** Whether the script means to wait, unlike in a call that happens to yield. */
    public boolean isPause() {
      return cause == Cause.SLEEP || cause == Cause.EVENT;
    }
  }

  /** The loop or the recursive call that is its context goes round again. */
  record Repeat(Context context, Site site) implements Effect {}

  /**
   * A value is compared with a bound, and either outcome is possible.
   *
   * @param bound NaN unless one side is a known number
   */
  record Comparison(Context context, Site site, long marks, double bound) implements Effect {}

  /** A method with a request's name is called on something of which nothing is known. */
  record DoubtfulRequest(Context context, Site site) implements Effect {}

  /** {@code BindToClose} is given a function whose code is not in sight. */
  record UnknownCloseCallback(Context context, Site site) implements Effect {}

  /** The walk comes to one of the calls that its world was made to look for. */
  record Reached(Context context, Site site) implements Effect {}

  /** A player is kicked. */
  record Kick(Context context, Site site) implements Effect {}

  /** A function of a module that is missing or does not parse is called. */
  record MissingCall(Context context, Site site, String module) implements Effect {}

  /** The walk reached one of its bounds here, and left something out. */
  record Gap(Context context, Site site) implements Effect {}
}
