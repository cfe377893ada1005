package dev.saveproof.runtime.stage;

import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.save.Snapshot;
import java.util.List;

/**
 * What probing has found out about a game.
 *
 * @param learned a new player's saves, before any marks
 * @param loadSeconds how long after joining a player's last save is first read
 * @param mayLock whether joining leaves anything behind that could keep the player out later
 */
public record Knowledge(
    Setup setup,
    Snapshot learned,
    List<Witness> witnesses,
    List<Lever> levers,
    double loadSeconds,
    boolean mayLock) {
  public Knowledge {
    witnesses = List.copyOf(witnesses);
    levers = List.copyOf(levers);
  }

  /** Of a game that no one has joined yet. */
  public static Knowledge none(Setup setup) {
    return new Knowledge(setup, Snapshot.EMPTY, List.of(), List.of(), 0, false);
  }

  public Knowledge withWitnesses(List<Witness> others) {
    return new Knowledge(setup, learned, others, levers, loadSeconds, mayLock);
  }

  public Knowledge withLevers(List<Lever> others) {
    return new Knowledge(setup, learned, witnesses, others, loadSeconds, mayLock);
  }

  /** The keys that have a witness. */
  public List<SaveKey> keys() {
    return witnesses.stream().map(witness -> witness.field().key()).distinct().toList();
  }

  /** Whether some progress is stored only by a timer. */
  public boolean needsAutosave() {
    return levers.stream().anyMatch(lever -> lever.storedBy() == Lever.StoredBy.AUTOSAVE);
  }

  /** Whether some progress is stored only when the server closes on its player. */
  boolean needsClosing() {
    return levers.stream().anyMatch(lever -> lever.storedBy() == Lever.StoredBy.CLOSING);
  }

  public boolean canProgress(Witness witness) {
    return levers.stream().anyMatch(lever -> lever.witnesses().contains(witness));
  }
}
