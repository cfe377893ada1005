package dev.saveproof.runtime.stage;

import dev.saveproof.runtime.memory.Move;
import dev.saveproof.runtime.memory.Spot;
import dev.saveproof.runtime.save.SaveKey;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A way to make progress in one save.
 *
 * @param grips where in memory each field is held
 * @param copy which one of a field's spots to change, {@link #EVERY_COPY} or {@link #NO_COPY}
 * @param move the game's own function to call afterwards
 * @param guided how much the user's progress file adds to each field; if any, nothing else is used
 * @param storedBy what stores the change in a calm visit
 * @param eager what a player can do again and again that writes the save each time. It would hide
 *     unsaved progress, so it is only for steady play
 */
public record Lever(
    SaveKey key,
    List<Grip> grips,
    int copy,
    boolean raisesFlags,
    @Nullable Follow move,
    Map<Witness, Double> guided,
    StoredBy storedBy,
    @Nullable Follow eager) {
  public static final int EVERY_COPY = -1;

  /** Leaves all the changing to the move, for a game that saves a tally of its own changes. */
  public static final int NO_COPY = -2;

  /** What stores a change. Anything but leaving means that a leaver loses their last progress. */
  public enum StoredBy {
    LEAVING,
    AUTOSAVE,
    CLOSING
  }

  /** The spots that hold a witness while its player is on a server. */
  public record Grip(Witness witness, Set<Spot.Signature> signatures, boolean isOnStack) {
    /** Itself, if it has no spot of these kinds. */
    Grip onlyKinds(Set<Spot.Kind> kinds) {
      Set<Spot.Signature> kept =
          signatures.stream()
              .filter(signature -> kinds.contains(signature.kind()))
              .collect(Collectors.toSet());
      return kept.isEmpty() ? this : new Grip(witness, kept, isOnStack);
    }

    boolean fits(Spot spot) {
      return signatures.contains(spot.signature()) && (isOnStack || !spot.isOnStack());
    }

    /** Whether a spot holds what was loaded, as opposed to a default. */
    boolean holdsLoaded(Spot spot) {
      if (!fits(spot)) {
        return false;
      } else if (!witness.isCounter()) {
        return spot.get() instanceof Boolean;
      }
      boolean isNear =
          spot.owner() != null || spot.number() <= witness.start() + 20 * witness.firstStep();
      return witness.isKeptBy(spot.get()) && isNear;
    }
  }

  /**
   * A move that follows each change.
   *
   * @param aim the witness that its arguments are chosen for
   * @param mustRaise whether it has worked only if it raises a witness itself
   */
  public record Follow(Move move, Witness aim, boolean mustRaise) {}

  /** Changes every copy, raises the dirty flags and calls nothing. */
  public static Lever direct(SaveKey key, List<Grip> grips) {
    return new Lever(key, grips, EVERY_COPY, true, null, Map.of(), StoredBy.LEAVING, null);
  }

  public static Lever guided(SaveKey key, Map<Witness, Double> gains) {
    return new Lever(key, List.of(), EVERY_COPY, false, null, gains, StoredBy.LEAVING, null);
  }

  public Lever onlyCopy(int index) {
    return new Lever(key, grips, index, raisesFlags, move, guided, storedBy, eager);
  }

  /** Leaves alone the copies of other kinds, such as a cache that play does not update. */
  public Lever onlyKinds(Set<Spot.Kind> kinds) {
    return new Lever(
        key,
        grips.stream().map(grip -> grip.onlyKinds(kinds)).toList(),
        copy,
        raisesFlags,
        move,
        guided,
        storedBy,
        eager);
  }

  public Lever withoutFlags() {
    return new Lever(key, grips, copy, false, move, guided, storedBy, eager);
  }

  public Lever followedBy(Follow follow) {
    return new Lever(key, grips, copy, raisesFlags, follow, guided, storedBy, eager);
  }

  public Lever awaiting(StoredBy event) {
    return new Lever(key, grips, copy, raisesFlags, move, guided, event, eager);
  }

  public Lever withEager(@Nullable Follow follow) {
    return new Lever(key, grips, copy, raisesFlags, move, guided, storedBy, follow);
  }

  /** For only these witnesses. */
  public Lever keeping(Predicate<Witness> isKept) {
    List<Grip> kept = grips.stream().filter(grip -> isKept.test(grip.witness())).toList();
    return new Lever(key, kept, copy, raisesFlags, move, guided, storedBy, eager);
  }

  public List<Witness> witnesses() {
    return guided.isEmpty()
        ? grips.stream().map(Grip::witness).toList()
        : List.copyOf(guided.keySet());
  }
}
