package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.stage.Audit;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Holdings;
import dev.saveproof.runtime.stage.Stage;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The player leaves, and is back on a server before their last write has landed. */
final class Rejoin implements Playbook {
  private static final double BETWEEN_SERVERS = 0.5;

  private final boolean isSameServer;

  Rejoin(boolean isSameServer) {
    this.isSameServer = isSameServer;
  }

  @Override
  public Plan plan(Findings findings) {
    List<Trial> trials = new ArrayList<>();
    trials.add(new Trial("slow-write", Trial.Length.SHORT, stage -> play(stage, 0, false)));
    if (isSameServer) {
      trials.add(new Trial("plays-at-once", Trial.Length.SHORT, stage -> play(stage, 0, true)));
    } else if (findings.knowledge().mayLock()) {
      trials.add(
          new Trial(
              "stale-lock",
              Trial.Length.MEDIUM,
              stage -> play(stage, longestSilence(stage.again()), false)));
      // A lock that is never renewed is stale by then.
      trials.add(
          new Trial(
              "long-stay",
              Trial.Length.MEDIUM,
              stage -> play(stage, CalmVisit.UNTIL_AUTOSAVE, false)));
    }
    return new Plan.Trials(trials);
  }

  /** How long a player can stay before the game writes again, and so renews its lock. */
  private static double longestSilence(Stage stage) {
    Server server = stage.open();
    stage.open();
    stage.arrive(server, User.FIRST);
    double settledAt = stage.now();
    Faults.Armed write = Faults.next(stage, request -> request.call().writes(), fate -> {});
    stage.world().runUntil(write::hasFired, CalmVisit.UNTIL_AUTOSAVE);
    return Math.max(0, stage.now() - settledAt - 1);
  }

  /** A player who plays at once does so before the old visit's clean-up has run. */
  private Trial.Ending play(Stage stage, double stay, boolean playsAtOnce) {
    Server first = stage.open();
    Server second = isSameServer ? first : stage.open();
    stage.arrive(first, User.FIRST);
    stage.await(stay);
    Faults.Armed slowWrites = Faults.slowWrites(stage, first);
    boolean hasProgress = stage.progress(first);
    stage.await(Stage.LAST_MOMENT);
    Holdings oldVisit = stage.holdings(second);
    stage.leave(first, User.FIRST);
    stage.await(BETWEEN_SERVERS);

    stage.join(second, User.FIRST);
    if (playsAtOnce) {
      stage.await(stage.knowledge().loadSeconds() + 1);
      stage.progressInNewMemory(second, oldVisit);
    }
    stage.settle();
    stage.awaitLoad(second, User.FIRST);
    stage.progressIfAccepted(second);
    stage.await(Stage.LAST_MOMENT);
    List<Discrepancy> found = Audit.of(stage);
    return new Trial.Ending(stage, hasProgress && slowWrites.hasFired(), found);
  }

  @Override
  public Set<Variant> guesses() {
    return EnumSet.of(
        Variant.DEFERRED_SIGNALS,
        Variant.WRITES_OVERTAKE,
        Variant.MESSAGES_LOST,
        Variant.TRANSFORM_RERUNS);
  }

  @Override
  public String whatHeld() {
    return "Progress from before the rejoin was kept, although its write was slow.";
  }
}
