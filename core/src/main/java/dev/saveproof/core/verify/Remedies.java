package dev.saveproof.core.verify;

import dev.saveproof.runtime.verify.Loss;

/** What usually stops a kind of loss, for when no finding says so in the game's own terms. */
final class Remedies {
  private Remedies() {}

  static String usualFor(Loss loss) {
    if (loss.kind() == Loss.Kind.LOCKED_OUT) {
      return "release a save's lock on every way out, and let a lock expire when nothing refreshes it";
    }
    return switch (loss.replay().scenario()) {
      case FAILED_LOAD, SLOW_LOAD_LEAVE -> "save a player only after their load has succeeded";
      case SHUTDOWN ->
          "in `BindToClose`, start every player's save at once, and wait for all of them";
      case LAST_PLAYER_LEAVES ->
          "in `BindToClose`, wait also for the saves in flight of players who have left";
      case SERVER_HOP ->
          "take a session lock in the load's `UpdateAsync`, and release it with the last save";
      case SAME_SERVER_REJOIN -> "make a load wait until the same player's last save has finished";
      case CRASH -> "save each player every few minutes, as well as when they leave";
      case FLAKY_WRITES ->
          loss.kind() == Loss.Kind.DUPLICATED
              ? "a failed write may have been applied, so make a second try change nothing more"
              : "try a failed write again after a wait, and keep the writes of one key in order";
      case RECEIPT_CRASH -> "answer `PurchaseGranted` only after the purchase has been saved";
      case RECEIPT_REDELIVERY ->
          "store each `PurchaseId` in the same write as its grant, and grant no id twice";
      case OLD_SERVER -> "refuse to load or write a save whose version is newer than the code's";
      case FULL_SERVER -> "write less often, and spread the players' saves over the interval";
      case RANDOM -> "mend the other scenarios' losses first, since this mixes their faults";
    };
  }
}
