package dev.saveproof.analyzer;

import dev.saveproof.game.Game;

/** The facts about one game, computed as rules ask for them. */
public final class Analysis {
  private final Game game;

  public Analysis(Game game) {
    this.game = game;
  }

  public Game game() {
    return game;
  }
}
