package dev.saveproof.runtime.engine;

import dev.saveproof.game.Game;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.runtime.vm.Program;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A game with its compiled scripts, shared by all the worlds that run it. Thread-safe. */
public final class Place {
  private final Game game;
  private final Map<GameNode, Program> programs = new ConcurrentHashMap<>();

  public Place(Game game) {
    this.game = game;
  }

  public Game game() {
    return game;
  }

  /** Throws {@link LuauError} if the script is not valid Luau. */
  Program program(Script script) {
    return programs.computeIfAbsent(
        script.node(), node -> Program.compile(script.file(), fullName(node)));
  }

  private static String fullName(GameNode node) {
    GameNode parent = node.parent();
    return parent == null || parent.parent() == null
        ? node.name()
        : fullName(parent) + "." + node.name();
  }
}
