package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The assumptions of a walk. As it stands: every request succeeds, every statement is walked, and
 * what the walk has not written can hold anything that the game ever puts there.
 */
public class Plan extends Observer {
  /** How a request ends. */
  public enum Outcome {
    SUCCEEDS,
    FAILS,
    /** It fails once its transform has run. */
    FAILS_LATE,
    EITHER,
    /** It is still in flight when the walk ends, so its thread gets no further. */
    HANGS
  }

  /** Leaves out what cannot lead to a request, and lets each request end either way. */
  static class Skim extends Plan {
    @Override
    public boolean skims() {
      return true;
    }

    @Override
    public Outcome outcome(Operation operation, List<Address> addresses) {
      return Outcome.EITHER;
    }
  }

  public boolean skims() {
    return false;
  }

  public Outcome outcome(Operation operation, List<Address> addresses) {
    return Outcome.SUCCEEDS;
  }

  /** As {@link #outcome}, for a plan that tells requests apart by where they stand. */
  public Outcome outcomeAt(Site site, Operation operation, List<Address> addresses) {
    return outcome(operation, addresses);
  }

  /** How many turns of a loop that retries a failure are told apart, even if it may end sooner. */
  public int exactRetries() {
    return 0;
  }

  /** Whether a script that is walked again gets variables and tables that no other walk sees. */
  public boolean isolatesScripts() {
    return false;
  }

  /** Whether the plan has seen enough after this many steps, so that no more statements run. */
  public boolean isDone(int steps) {
    return false;
  }

  /** Whether it matters what the walk leaves in memory, and not only what it does on its way. */
  public boolean setsUp() {
    return false;
  }

  /** Whether code that starts a thread may go on before that thread has got past a yield. */
  public boolean interleaves() {
    return true;
  }

  /** Whether only the way to a write matters, so that a long walk may leave out the rest. */
  public boolean canHurry() {
    return false;
  }

  /** Whether a call that cannot lead to a request is followed only for its first few steps. */
  public boolean glances() {
    return false;
  }

  /** Whether a call that cannot lead to a request matters only if it is small or waits. */
  public boolean seeksWaits() {
    return false;
  }

  /** Whether a deferred thread waits for the entry's thread to yield, or runs at once. */
  public boolean defersExactly() {
    return false;
  }

  /**
   * Whether paths that have made a write take the place of those that have not, where they meet.
   */
  public boolean focusesOnWrites() {
    return false;
  }

  /** What a successful read gives. */
  public Value stored(List<Address> addresses) {
    return Value.UNKNOWN;
  }

  public boolean isPlayerPresent() {
    return false;
  }

  /** Whether the player is certainly gone. */
  public boolean hasPlayerLeft() {
    return false;
  }

  /** The results of a call into the engine or a library, if the plan plays that part itself. */
  public @Nullable Values standIn(Call call) {
    return null;
  }

  /**
   * Whether the player is the only one, so that a loop over the players counts exactly and can
   * empty a table.
   */
  public boolean isPlayerAlone() {
    return isServerEmpty();
  }

  /** Whether every player has left, so that a table holds only the entries that the walk knows. */
  public boolean isServerEmpty() {
    return false;
  }

  /** Whether a location that the walk has not written is still as start-up left it. */
  public boolean isPristine(Location location) {
    return false;
  }

  /** Whether a location is only ever set to true, so that it must start out false. */
  public boolean isFlag(Location location) {
    return false;
  }

  /** Whether a function that is started as a thread is put off until the walk is asked for it. */
  public boolean postpones(FunctionThing function) {
    return false;
  }
}
