package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.index.Site;
import java.util.List;

/**
 * How long a retry waits between attempts.
 *
 * @param waits the calls that wait, in the order in which they run
 * @param first the first pause in seconds; NaN if that is not known
 * @param longest the longest: infinite if they grow for ever, and NaN if that is not known
 * @param isCapped whether the game limits how long a pause can get
 */
public record Delay(
    Growth growth,
    List<Site> waits,
    double first,
    double longest,
    boolean hasJitter,
    boolean isCapped) {
  /** How the pauses change from one attempt to the next. */
  public enum Growth {
    /** The next attempt follows at once, or after a frame. */
    NONE,
    CONSTANT,
    GROWING,
    UNKNOWN
  }
}
