package dev.saveproof.runtime.stage;

import dev.saveproof.runtime.save.Field;
import org.jspecify.annotations.Nullable;

/**
 * A field that a clean visit keeps, so that any other outcome is the fault's doing.
 *
 * @param mark what is planted in it
 * @param fresh what a new player has in it, if anything
 * @param drift how far a number moves by itself in a short visit
 */
public record Witness(Field field, Object mark, @Nullable Object fresh, double drift) {
  /** Marks from here up are far from anything that a new player has. */
  public static final double LARGE = 10_000;

  private static final double USUAL_STEP = 2_000;

  public boolean isCounter() {
    return mark instanceof Double;
  }

  public boolean isLarge() {
    return mark instanceof Double number && number >= LARGE;
  }

  /** The mark of a counter. */
  public double start() {
    return mark instanceof Double number ? number : 0;
  }

  /** The first progress made in it. Later steps are smaller, so that they cannot make up for it. */
  double firstStep() {
    return isLarge() ? USUAL_STEP * Math.max(1, Math.ceil(40 * Math.abs(drift) / USUAL_STEP)) : 2;
  }

  double laterStep() {
    return isLarge() ? firstStep() / 4 : 1;
  }

  /** How far below what is owed a counter may end. */
  double tolerance() {
    return Math.min(laterStep(), start()) / 2;
  }

  /** Whether a value is as good as its mark. */
  public boolean isKeptBy(@Nullable Object value) {
    return isCounter()
        ? value instanceof Double number && number >= start() - tolerance()
        : mark.equals(value);
  }
}
