package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.stage.Stage;
import java.util.EnumSet;
import java.util.Set;

/** A server closes on 30 players while requests are slow. */
final class FullShutdown implements Playbook {
  static final double SLOW_REQUEST_SECONDS = 1.5;
  private static final int PLAYERS = 30;

  @Override
  public Plan plan(Findings findings) {
    return Plan.of(new Trial("thirty-players", Trial.Length.SHORT, FullShutdown::play));
  }

  private static Trial.Ending play(Stage stage) {
    Server server = stage.open();
    stage.fill(server, PLAYERS);
    stage.world().network().setLatency(SLOW_REQUEST_SECONDS);
    boolean hasProgress = stage.progress(server);
    stage.await(Stage.LAST_MOMENT);
    stage.close(server, "DeveloperUpdate");
    return Trial.Ending.audited(stage, hasProgress);
  }

  @Override
  public Set<Variant> guesses() {
    return EnumSet.of(
        Variant.NO_LEAVE_ON_CLOSE, Variant.DEFERRED_SIGNALS, Variant.LEAVER_DESTROYED);
  }

  @Override
  public String whatHeld() {
    return "Every player's progress was stored before the server stopped.";
  }
}
