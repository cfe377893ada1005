package dev.saveproof.reference;

import dev.saveproof.runtime.engine.store.Fate;
import org.junit.jupiter.api.Test;

/** The five races that session-locking modules usually have. */
class RaceTest extends ModuleTest {
  @Test
  void leavingDuringTheLoadReleasesTheLock() {
    Rig rig = new Rig(source);
    rig.troubleNextRequest(fate -> fate.arriveAfter(3));
    rig.join(rig.a, 1);
    rig.leave(rig.a, 10);
    rig.assertReleasedWith(500);
  }

  @Test
  void shutdownWaitsForTheLastLeaversSave() {
    Rig rig = new Rig(source);
    rig.join(rig.a, 2);
    rig.world.network().setLatency(3);
    rig.leave(rig.a, 0.1);
    rig.a.shutdown().begin("ServerEmpty");
    rig.pass(30);
    rig.assertReleasedWith(510);
  }

  @Test
  void aRetriedAutosaveDoesNotLockAgainAfterTheRelease() {
    Rig rig = new Rig(source);
    rig.join(rig.a, 1);
    rig.troubleNextRequest(
        fate -> {
          fate.fail();
          fate.answerAfter(10);
        });
    rig.awaitNextRequest();
    rig.leave(rig.a, 30);
    rig.assertReleasedWith(510);
  }

  @Test
  void aRetryDoesNotRepeatAWriteThatWasApplied() {
    Rig rig = new Rig(source);
    rig.join(rig.a, 2);
    rig.troubleNextRequest(
        fate -> {
          fate.failAfterActing();
          fate.answerAfter(10);
        });
    rig.leave(rig.a, 1);
    rig.visit(rig.b);
    rig.pass(30);
    rig.assertReleasedWith(520);
  }

  @Test
  void aRejoinToTheSameServerWaitsForTheLastSave() {
    Rig rig = new Rig(source);
    rig.join(rig.a, 2);
    rig.troubleNextRequest(Fate::fail);
    rig.leave(rig.a, 0.1);
    rig.join(rig.a, 10);
    rig.leave(rig.a, 5);
    rig.assertReleasedWith(520);
  }
}
