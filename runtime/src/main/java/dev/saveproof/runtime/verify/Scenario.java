package dev.saveproof.runtime.verify;

import org.jspecify.annotations.Nullable;

/** A kind of trouble that live servers meet. The ids are public. */
public enum Scenario {
  FAILED_LOAD("failed-load", "Reads fail as a player joins, then the data store recovers."),
  SLOW_LOAD_LEAVE("slow-load-leave", "A player leaves while their save is still loading."),
  SHUTDOWN("shutdown", "A server with 30 players closes while requests are slow."),
  LAST_PLAYER_LEAVES("last-player-leaves", "The last player leaves and the server closes at once."),
  SERVER_HOP("server-hop", "A player joins another server before their last save has landed."),
  SAME_SERVER_REJOIN(
      "same-server-rejoin", "A player rejoins the same server before their last save has landed."),
  CRASH("crash", "A server dies at the worst moment in 20 minutes of play."),
  FLAKY_WRITES("flaky-writes", "Single writes fail, some of them after being applied."),
  RECEIPT_CRASH("receipt-crash", "A server dies just after it has granted a purchase."),
  RECEIPT_REDELIVERY("receipt-redelivery", "The receipt of one purchase arrives twice."),
  OLD_SERVER("old-server", "A save from a newer version of the game meets this code."),
  FULL_SERVER("full-server", "50 players play steadily and leave, under the request budgets."),
  RANDOM("random", "Seeded mixes of these faults, shrunk to the shortest that loses.");

  private final String id;
  private final String description;

  Scenario(String id, String description) {
    this.id = id;
    this.description = description;
  }

  /** The scenario with this id, if there is one. */
  public static @Nullable Scenario withId(String id) {
    for (Scenario scenario : values()) {
      if (scenario.id.equals(id)) {
        return scenario;
      }
    }
    return null;
  }

  public String id() {
    return id;
  }

  /** One sentence on what happens. */
  public String description() {
    return description;
  }
}
