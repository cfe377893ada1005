package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import java.util.List;

/**
 * A record under a player's key that is read into memory for a visit and written back from there.
 *
 * @param loads the reads that start a visit
 * @param writes every write of the record that can run
 */
public record PlayerSave(Address address, List<Effect.Request> loads, List<Effect.Request> writes) {
  /** Whether a request reads or writes this record. */
  public boolean isTargetOf(Effect.Request request) {
    return request.canReach(address);
  }
}
