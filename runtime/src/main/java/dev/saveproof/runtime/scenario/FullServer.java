package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.stage.Stage;
import java.util.EnumSet;
import java.util.Set;

/** 50 players play steadily, for longer than most autosaves take to come round, and leave. */
final class FullServer implements Playbook {
  private static final int PLAYERS = 50;
  private static final int ROUNDS = 3;
  private static final int ROUND_SECONDS = 110;
  private static final double BETWEEN_DEPARTURES = 0.3;

  @Override
  public Plan plan(Findings findings) {
    return Plan.of(new Trial("fifty-players", Trial.Length.MEDIUM, FullServer::play));
  }

  private static Trial.Ending play(Stage stage) {
    Server server = stage.open();
    stage.fill(server, PLAYERS);
    boolean hasProgress = false;
    for (int round = 0; round < ROUNDS; round++) {
      stage.grind(server, ROUND_SECONDS);
      hasProgress |= stage.progress(server);
    }
    for (int number = 1; number <= PLAYERS; number++) {
      stage.await(BETWEEN_DEPARTURES);
      stage.leave(server, new User(number));
    }
    return Trial.Ending.audited(stage, hasProgress);
  }

  @Override
  public Set<Variant> guesses() {
    return EnumSet.of(Variant.ORDERED_LIST_BUDGET_ZERO, Variant.WRITES_OVERTAKE);
  }

  @Override
  public String whatHeld() {
    return "Every player's progress was stored under the request budgets.";
  }
}
