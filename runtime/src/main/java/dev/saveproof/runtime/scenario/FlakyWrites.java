package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.store.Fate;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Lever;
import dev.saveproof.runtime.stage.Stage;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** One write fails, before or after it has been applied. The next try would succeed. */
final class FlakyWrites implements Playbook {
  private static final int MAX_KEYS = 3;

  @Override
  public Plan plan(Findings findings) {
    List<Trial> trials = new ArrayList<>();
    List<Lever> levers = findings.knowledge().levers();
    for (int i = 0; i < Math.min(levers.size(), MAX_KEYS); i++) {
      SaveKey key = levers.get(i).key();
      String suffix = levers.size() == 1 ? "" : "-key-" + (i + 1);
      trials.add(
          new Trial(
              "last-write" + suffix,
              Trial.Length.SHORT,
              stage -> lastWrite(stage, key, Fate::fail)));
      trials.add(
          new Trial(
              "last-write-applied" + suffix,
              Trial.Length.SHORT,
              stage -> lastWrite(stage, key, Fate::failAfterActing)));
    }
    SaveKey first = levers.get(0).key();
    trials.add(
        new Trial("autosave", Trial.Length.MEDIUM, stage -> autosave(stage, first, Fate::fail)));
    trials.add(
        new Trial(
            "autosave-applied",
            Trial.Length.MEDIUM,
            stage -> autosave(stage, first, Fate::failAfterActing)));
    if (findings.knowledge().mayLock()) {
      trials.add(new Trial("first-write-applied", Trial.Length.SHORT, FlakyWrites::firstWrite));
    }
    return new Plan.Trials(trials);
  }

  private static Trial.Ending lastWrite(Stage stage, SaveKey key, Consumer<Fate> failure) {
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    Faults.Armed fault = Faults.next(stage, Faults.writesOf(key), failure);
    boolean hasProgress = stage.progress(server);

    stage.await(Stage.LAST_MOMENT);
    return leave(stage, server, hasProgress, fault);
  }

  /** The player plays on and leaves while the autosave waits to try again with its old values. */
  private static Trial.Ending autosave(Stage stage, SaveKey key, Consumer<Fate> failure) {
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    Faults.Armed fault = Faults.next(stage, Faults.writesOf(key), failure);
    boolean hasProgress = stage.progress(server);
    if (!stage.world().runUntil(fault::hasFired, CalmVisit.UNTIL_AUTOSAVE)) {
      return new Trial.Ending(stage, false, List.of());
    }
    stage.await(0.3);
    stage.progress(server);
    stage.await(Stage.LAST_MOMENT);
    return leave(stage, server, hasProgress, fault);
  }

  /** The write that takes a lock is applied, and the game is told that it failed. */
  private static Trial.Ending firstWrite(Stage stage) {
    Server server = stage.open();
    Faults.Armed fault =
        Faults.next(stage, request -> request.call().writes(), Fate::failAfterActing);
    stage.arrive(server, User.FIRST);
    stage.awaitLoad(server, User.FIRST);
    stage.progressIfAccepted(server);
    stage.await(Stage.LAST_MOMENT);
    return leave(stage, server, true, fault);
  }

  private static Trial.Ending leave(
      Stage stage, Server server, boolean hasProgress, Faults.Armed fault) {
    stage.leave(server, User.FIRST);
    stage.drain();
    return Trial.Ending.audited(stage, hasProgress && fault.hasFired());
  }

  @Override
  public Set<Variant> guesses() {
    return EnumSet.of(Variant.LEAVER_DESTROYED, Variant.TRANSFORM_RERUNS, Variant.WRITES_OVERTAKE);
  }

  @Override
  public String whatHeld() {
    return "Progress was stored once, although a write failed.";
  }
}
