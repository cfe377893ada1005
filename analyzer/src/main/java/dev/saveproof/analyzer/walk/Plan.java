package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The assumptions of a walk. As it stands: every request succeeds, and what the walk has not
 * written can hold anything that the game ever puts there.
 */
public class Plan extends Manner {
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

  public Outcome outcome(Operation operation, List<Address> addresses) {
    return Outcome.SUCCEEDS;
  }

  /** As {@link #outcome}, for a plan that tells requests apart by where they stand. */
  public Outcome outcomeAt(Site site, Operation operation, List<Address> addresses) {
    return outcome(operation, addresses);
  }

  /** Whether it matters what the walk leaves in memory, and not only what it does on its way. */
  public boolean setsUp() {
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
}
