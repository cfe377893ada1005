package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Ledger;
import dev.saveproof.runtime.stage.Stage;
import java.util.Set;

/** In 20 minutes of play, the server dies when the most progress is unsaved. */
final class Crash implements Playbook {
  private static final double PLAY_SECONDS = 20 * 60;

  @Override
  public Plan plan(Findings findings) {
    return Plan.of(new Trial("longest-gap", Trial.Length.LONG, Crash::play));
  }

  private static Trial.Ending play(Stage first) {
    Stage stage = first;
    Server server = playUntil(stage, Double.POSITIVE_INFINITY);
    Ledger.Exposure longest =
        stage.ledger().longestExposure(User.FIRST, stage.knowledge().witnesses());
    if (longest.seconds() > Ledger.CRASH_WINDOW_SECONDS + 1 && longest.until() < stage.now()) {
      // The same seed gives the same run, which is now known to be at its worst just then.
      stage = first.again();
      server = playUntil(stage, longest.until() - 1);
    }
    Ledger ledger = stage.ledger();
    boolean hasProgress = stage.knowledge().witnesses().stream().anyMatch(ledger::hasProgress);
    boolean isPlaying = server.players().isHere(User.FIRST);
    stage.crash(server);
    return Trial.Ending.audited(stage, hasProgress && isPlaying);
  }

  private static Server playUntil(Stage stage, double time) {
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    double end = Math.min(time, stage.now() + PLAY_SECONDS);
    while (stage.now() < end && stage.world().runaway() == null) {
      stage.progress(server);
      stage.await(Math.min(CalmVisit.BETWEEN_STEPS, end - stage.now() + 1e-6));
    }
    return server;
  }

  @Override
  public Set<Variant> guesses() {
    return Set.of();
  }

  @Override
  public String whatHeld() {
    return "No progress stayed unsaved for more than 6 minutes.";
  }
}
