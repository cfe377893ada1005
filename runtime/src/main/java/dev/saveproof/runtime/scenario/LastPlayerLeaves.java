package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.stage.Stage;
import java.util.EnumSet;
import java.util.Set;

/** The server closes the moment that its last player has left. */
final class LastPlayerLeaves implements Playbook {
  @Override
  public Plan plan(Findings findings) {
    return Plan.of(new Trial("closes-at-once", Trial.Length.SHORT, LastPlayerLeaves::play));
  }

  private static Trial.Ending play(Stage stage) {
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    stage.world().network().setLatency(FullShutdown.SLOW_REQUEST_SECONDS);
    boolean hasProgress = stage.progress(server);
    stage.await(Stage.LAST_MOMENT);
    stage.leave(server, User.FIRST);
    stage.close(server, "ServerEmpty");
    return Trial.Ending.audited(stage, hasProgress);
  }

  @Override
  public Set<Variant> guesses() {
    return EnumSet.of(
        Variant.DEFERRED_SIGNALS, Variant.LEAVER_DESTROYED, Variant.ODD_TABLES_REFUSED);
  }

  @Override
  public String whatHeld() {
    return "The server stayed open until the last player's progress was stored.";
  }
}
