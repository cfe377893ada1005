package dev.saveproof.runtime.engine.store;

/** What the network will do to one request. Faults change it as the request is sent. */
public final class Fate {
  double secondsThere;
  double secondsBack;
  boolean failsBeforeActing;
  boolean failsAfterActing;

  Fate(double secondsThere, double secondsBack) {
    this.secondsThere = secondsThere;
    this.secondsBack = secondsBack;
  }

  /** It takes at least this long to reach the backend. */
  public void arriveAfter(double seconds) {
    secondsThere = Math.max(secondsThere, seconds);
  }

  /** Its answer takes at least this long to come back. */
  public void answerAfter(double seconds) {
    secondsBack = Math.max(secondsBack, seconds);
  }

  public void fail() {
    failsBeforeActing = true;
  }

  /** It acts, and its script is told that it failed. */
  public void failAfterActing() {
    failsAfterActing = true;
  }
}
