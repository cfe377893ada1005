package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.flow.FunctionThing;

/**
 * How closely a walk follows the code, and in which order it takes threads. As it stands, it
 * follows all.
 */
public abstract class Manner extends Observer {
  /** Whether statements that cannot lead to a request are left out. */
  public boolean skims() {
    return false;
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

  /** Whether the plan has seen enough after this many steps, so that no more statements run. */
  public boolean isDone(int steps) {
    return false;
  }

  /** How many turns of a loop that retries a failure are told apart, even if it may end sooner. */
  public int exactRetries() {
    return 0;
  }

  /**
   * Whether paths that have made a write take the place of those that have not, where they meet.
   */
  public boolean focusesOnWrites() {
    return false;
  }

  /** Whether code that starts a thread may go on before that thread has got past a yield. */
  public boolean interleaves() {
    return true;
  }

  /** Whether a deferred thread waits for the entry's thread to yield, or runs at once. */
  public boolean defersExactly() {
    return false;
  }

  /** Whether a function that is started as a thread is put off until the walk is asked for it. */
  public boolean postpones(FunctionThing function) {
    return false;
  }

  /** Whether a script that is walked again gets variables and tables that no other walk sees. */
  public boolean isolatesScripts() {
    return false;
  }
}
