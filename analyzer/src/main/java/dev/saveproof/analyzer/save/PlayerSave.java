package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record under a player's key that is read into memory for a visit and written back from there.
 *
 * @param loads the reads that start a visit, in the order in which they are made
 * @param writes every write of the record that can run
 */
public record PlayerSave(Address address, List<Effect.Request> loads, List<Effect.Request> writes) {
  /** Whether a request saves this record: an {@code UpdateAsync} that only loads it does not. */
  public boolean isSavedBy(Effect.Request request) {
    return request.operation().replaces() && request.canReach(address) && !isLoadedBy(request);
  }

  boolean isLoadedBy(Effect.Request request) {
    Effect.Request load = loads.get(0);
    return load.operation() == request.operation()
        && load.site().equals(request.site())
        && load.transform().containsAll(request.transform());
  }

  public boolean isWrittenOnLeave() {
    return leaveWrite() != null;
  }

  /** The first write that the player's leaving sets off. */
  public Effect.@Nullable Request leaveWrite() {
    for (Effect.Request write : writes) {
      if (Departures.setsOff(write)) {
        return write;
      }
    }
    return null;
  }
}
