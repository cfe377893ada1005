package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.store.Fate;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.stage.Audit;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.stage.Witness;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Reads fail as the player joins. Nothing that was stored may go back. */
final class FailedLoad implements Playbook {
  private static final int MAX_KEYS = 4;
  private static final int UNLIMITED = Integer.MAX_VALUE;

  @Override
  public Plan plan(Findings findings) {
    List<Trial> trials = new ArrayList<>();
    trials.add(
        new Trial(
            "outage", Trial.Length.SHORT, stage -> play(stage, request -> true, UNLIMITED, false)));
    trials.add(
        new Trial(
            "outage-and-stay",
            Trial.Length.MEDIUM,
            stage -> play(stage, request -> true, UNLIMITED, true)));
    trials.add(
        new Trial(
            "first-read",
            Trial.Length.SHORT,
            stage -> play(stage, Faults.witnessed(stage), 1, false)));
    trials.add(
        new Trial(
            "plain-reads",
            Trial.Length.SHORT,
            stage -> play(stage, request -> !request.call().writes(), UNLIMITED, false)));
    if (findings.knowledge().mayLock()) {
      trials.add(new Trial("answers-lost", Trial.Length.SHORT, FailedLoad::playUnanswered));
    }
    List<SaveKey> read =
        findings.evidence().sites().keySet().stream().filter(findings.evidence()::wasRead).toList();
    for (int i = 0; read.size() > 1 && i < Math.min(read.size(), MAX_KEYS); i++) {
      SaveKey key = read.get(i);
      trials.add(
          new Trial(
              "key-" + (i + 1),
              Trial.Length.SHORT,
              stage -> play(stage, key::covers, UNLIMITED, false)));
    }
    if (findings.knowledge().levers().stream().anyMatch(lever -> !lever.grips().isEmpty())) {
      trials.add(
          new Trial("outage-and-remotes", Trial.Length.SHORT, FailedLoad::playThroughRemotes));
    }
    return new Plan.Trials(trials);
  }

  /** Each try at taking the lock is applied, and the game is told that it failed. */
  private static Trial.Ending playUnanswered(Stage stage) {
    stage.plantEveryMark();
    Server server = stage.open();
    Outage outage = new Outage(stage, server, request -> true, UNLIMITED, Fate::failAfterActing);
    stage.join(server, User.FIRST);
    boolean hasFailed = outage.outlastRetries(stage);
    stage.settle();
    return Trial.Ending.audited(stage, hasFailed);
  }

  /** A player who is left without their save presses every button, a "Save" button among them. */
  private static Trial.Ending playThroughRemotes(Stage stage) {
    stage.plantEveryMark();
    Server server = stage.open();
    Outage outage = new Outage(stage, server, request -> true, UNLIMITED);
    stage.join(server, User.FIRST);
    boolean hasFailed = outage.outlastRetries(stage);
    stage.settle();
    boolean isWithoutSave = hasFailed && stage.fireRemotesUntilLoaded(server, User.FIRST);
    // Some buttons spend coins, so only a large mark that is all but gone counts.
    List<Discrepancy> wiped =
        isWithoutSave
            ? Audit.of(stage).stream()
                .filter(
                    each ->
                        each.expected() instanceof Double mark
                            && mark >= Witness.LARGE
                            && !(each.actual() instanceof Double left && left > mark / 20))
                .toList()
            : List.of();
    return new Trial.Ending(stage, isWithoutSave, wiped);
  }

  /** A player who stays is there for the autosave, and then for the server's closing. */
  private static Trial.Ending play(Stage stage, Predicate<Request> hits, int limit, boolean stays) {
    stage.plantEveryMark();
    Server server = stage.open();
    Outage outage = new Outage(stage, server, hits, limit);
    stage.join(server, User.FIRST);
    boolean hasFailed = outage.outlastRetries(stage);
    stage.settle();
    stage.fidget(server, 2);
    if (stays) {
      stage.await(server.players().isHere(User.FIRST) ? CalmVisit.UNTIL_AUTOSAVE : 0);
      stage.close(server, "DeveloperUpdate");
    }
    return Trial.Ending.audited(stage, hasFailed);
  }

  @Override
  public Set<Variant> guesses() {
    return EnumSet.of(
        Variant.DEFERRED_SIGNALS,
        Variant.KICK_AT_ONCE,
        Variant.JOIN_DURING_STARTUP,
        Variant.TRANSFORM_ERRORS_SILENT);
  }

  @Override
  public String whatHeld() {
    return "The save was left as it was after its load had failed.";
  }

  @Override
  public boolean worksWithoutProgress() {
    return true;
  }
}
