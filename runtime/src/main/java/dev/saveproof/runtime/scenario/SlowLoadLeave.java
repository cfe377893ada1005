package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.stage.Audit;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Lever;
import dev.saveproof.runtime.stage.Stage;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The player leaves while a read of their save is on its way. */
final class SlowLoadLeave implements Playbook {
  private static final int MAX_KEYS = 3;
  private static final double SLOW_SECONDS = 6;
  private static final double UNTIL_LOCKS_GO_STALE = 45 * 60;
  private static final double RECENTLY = 10 * 60;

  @Override
  public Plan plan(Findings findings) {
    List<Trial> trials = new ArrayList<>();
    List<SaveKey> keys = findings.knowledge().keys();
    for (int i = 0; i < Math.min(keys.size(), MAX_KEYS); i++) {
      SaveKey key = keys.get(i);
      trials.add(
          new Trial(
              "key-" + (i + 1),
              Trial.Length.SHORT,
              stage -> {
                stage.plantEveryMark();
                return Trial.Ending.audited(
                    stage, leaveWhileLoading(stage, stage.open(), key::covers));
              }));
    }
    if (!findings.knowledge().levers().isEmpty()
        && findings.knowledge().levers().stream()
            .allMatch(lever -> lever.storedBy() == Lever.StoredBy.LEAVING)) {
      trials.add(new Trial("plays-elsewhere", Trial.Length.SHORT, SlowLoadLeave::playElsewhere));
    }
    return new Plan.Trials(trials);
  }

  static boolean leaveWhileLoading(Stage stage, Server server, Predicate<Request> hits) {
    Faults.Armed slowRead =
        Faults.next(
            stage,
            request -> request.server() == server && request.call().reads() && hits.test(request),
            fate -> fate.answerAfter(SLOW_SECONDS));
    stage.join(server, User.FIRST);
    boolean isLoading =
        stage.world().runUntil(slowRead::hasFired, stage.knowledge().loadSeconds() + 30);
    stage.await(1);
    stage.leave(server, User.FIRST);
    return isLoading;
  }

  /** The first server may keep a session for the player who has gone, and save or lock it later. */
  private static Trial.Ending playElsewhere(Stage stage) {
    Server first = stage.open();
    Server second = stage.open();
    boolean wasLoading = leaveWhileLoading(stage, first, Faults.witnessed(stage));
    stage.drain();
    if (!visits(stage, second) && stage.knowledge().mayLock()) {
      stage.await(UNTIL_LOCKS_GO_STALE);
      if (!visits(stage, second) && isStillWriting(stage, first)) {
        return new Trial.Ending(stage, true, List.of(Audit.lockedOut(stage, User.FIRST)));
      }
    }
    stage.await(CalmVisit.UNTIL_AUTOSAVE);
    return Trial.Ending.audited(stage, wasLoading);
  }

  private static boolean visits(Stage stage, Server server) {
    stage.arrive(server, User.FIRST);
    boolean loads = stage.awaitLoad(server, User.FIRST);
    stage.progressIfAccepted(server);
    stage.await(Stage.LAST_MOMENT);
    stage.leave(server, User.FIRST);
    return loads;
  }

  private static boolean isStillWriting(Stage stage, Server server) {
    return stage.world().journal().requestsFor(User.FIRST).stream()
        .anyMatch(
            request -> request.server() == server && request.appliedAt() > stage.now() - RECENTLY);
  }

  @Override
  public Set<Variant> guesses() {
    return EnumSet.of(Variant.DEFERRED_SIGNALS, Variant.LEAVER_DESTROYED, Variant.WRITES_OVERTAKE);
  }

  @Override
  public String whatHeld() {
    return "The save was left as it was when its player left during the load.";
  }

  @Override
  public boolean worksWithoutProgress() {
    return true;
  }
}
