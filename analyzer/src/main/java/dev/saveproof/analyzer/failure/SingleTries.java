package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requests of a player save that nothing makes again when they fail.
 *
 * @param load the load, unless it is retried or that is not known
 * @param finalWrite the same for the write on leave or, without one, at shutdown
 */
public record SingleTries(Effect.@Nullable Request load, Effect.@Nullable Request finalWrite) {
  public static SingleTries of(Analysis analysis, PlayerSave save) {
    Trigger last = save.isWrittenOnLeave() ? Trigger.LEAVE : Trigger.CLOSE;
    List<Effect.Request> finalWrites = new ArrayList<>(save.writes());
    finalWrites.removeIf(write -> write.trigger() != last);
    List<Effect.Request> loads = new ArrayList<>(save.loads());
    loads.removeIf(load -> load.operation() != save.loads().get(0).operation());
    return new SingleTries(
        triedOnce(analysis, save, loads), triedOnce(analysis, save, finalWrites));
  }

  private static Effect.@Nullable Request triedOnce(
      Analysis analysis, PlayerSave save, List<Effect.Request> requests) {
    for (Effect.Request request : requests) {
      // Missing code that is given the function may be a helper that retries it.
      if (request.context().isHandedOver() || Retries.of(analysis).around(request) != null) {
        return null;
      }
    }
    return requests.isEmpty() || Outage.canTryAgain(analysis.world(), save, requests.get(0))
        ? null
        : requests.get(0);
  }
}
