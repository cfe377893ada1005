package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.verify.Scenario;
import java.util.Set;

/** How one scenario is tested. */
public interface Playbook {
  static Playbook of(Scenario scenario, Products products) {
    return switch (scenario) {
      case FAILED_LOAD -> new FailedLoad();
      case SLOW_LOAD_LEAVE -> new SlowLoadLeave();
      case SHUTDOWN -> new FullShutdown();
      case LAST_PLAYER_LEAVES -> new LastPlayerLeaves();
      case SERVER_HOP -> new Rejoin(false);
      case SAME_SERVER_REJOIN -> new Rejoin(true);
      case CRASH -> new Crash();
      case FLAKY_WRITES -> new FlakyWrites();
      case RECEIPT_CRASH -> new ReceiptCrash(products);
      case RECEIPT_REDELIVERY -> new ReceiptRedelivery(products);
      case OLD_SERVER -> new OldServer();
      case FULL_SERVER -> new FullServer();
      case RANDOM -> throw new IllegalArgumentException("random has mixes, not a playbook");
    };
  }

  /** The trials, the plainest first. May make runs of its own to find them. */
  Plan plan(Findings findings);

  /** The guesses about the platform that are worth flipping in the first trial. */
  Set<Variant> guesses();

  /** A sentence that says what held. */
  String whatHeld();

  /** Whether it has a yardstick of its own, so that it needs no witness. */
  default boolean worksWithoutWitness() {
    return false;
  }

  /** Whether it tests anything in a game in which no progress can be made. */
  default boolean worksWithoutProgress() {
    return worksWithoutWitness();
  }
}
