package dev.saveproof.runtime.memory;

import dev.saveproof.runtime.vm.Location;
import org.jspecify.annotations.Nullable;

/**
 * A function of the game that play might call, known by where it is declared.
 *
 * @param trigger what calls it in a live game
 * @param word what to pass for the first parameter whose name suggests nothing; null for a number
 */
public record Move(Location declaredAt, String name, Trigger trigger, @Nullable String word) {
  /** Whether the engine calls it for something that a player does. */
  public boolean isPlayers() {
    return trigger != Trigger.SCRIPT;
  }

  /** What calls a function. */
  public enum Trigger {
    /** A remote, a prompt or a click, which passes the player first. */
    PLAYER,
    /** A touch, which passes a part of the character. */
    TOUCH,
    /** Other scripts, directly or through a bindable. */
    SCRIPT
  }
}
