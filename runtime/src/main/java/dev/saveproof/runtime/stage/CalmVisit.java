package dev.saveproof.runtime.stage;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;

/** The control: one player's visit, in which nothing goes wrong. */
public final class CalmVisit {
  /** Longer than the slowest autosave that the {@code crash} scenario accepts. */
  public static final double UNTIL_AUTOSAVE = 400;

  public static final double BETWEEN_STEPS = 30;

  private CalmVisit() {}

  /** Joins, makes some steps of progress half a minute apart, and is about to leave. */
  public static void play(Stage stage, int steps) {
    play(stage, 1, steps, 0, true);
  }

  /** The same in company, on a server that has run for a while, or with only a little play. */
  public static void play(
      Stage stage, int players, int steps, double secondsLate, boolean progresses) {
    Server server = stage.open();
    stage.await(secondsLate);
    if (players == 1) {
      stage.arrive(server, User.FIRST);
    } else {
      stage.fill(server, players);
    }
    for (int step = 0; step < steps; step++) {
      stage.await(step == 0 ? 0 : BETWEEN_STEPS);
      if (progresses) {
        stage.progress(server);
      } else {
        stage.fidget(server, 1);
      }
    }
    stage.await(stage.knowledge().needsAutosave() ? UNTIL_AUTOSAVE : Stage.LAST_MOMENT);
    if (stage.knowledge().needsClosing()) {
      stage.close(server, "DeveloperUpdate");
    }
  }
}
