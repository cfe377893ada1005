package dev.saveproof.runtime.engine;

import dev.saveproof.game.Game;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.runtime.vm.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A game with its compiled scripts, shared by all the worlds that run it. Thread-safe. */
public final class Place {
  private final Game game;
  private final Map<GameNode, Program> programs = new ConcurrentHashMap<>();
  private @Nullable Map<String, List<GameNode>> tagged;

  public Place(Game game) {
    this.game = game;
  }

  public Game game() {
    return game;
  }

  /** The nodes that have a tag, parents first. */
  public synchronized List<GameNode> tagged(String tag) {
    if (tagged == null) {
      tagged = new HashMap<>();
      collectTags(game.root(), tagged);
    }
    return tagged.getOrDefault(tag, List.of());
  }

  private static void collectTags(GameNode node, Map<String, List<GameNode>> found) {
    node.tags().forEach(tag -> found.computeIfAbsent(tag, unused -> new ArrayList<>()).add(node));
    node.children().forEach(child -> collectTags(child, found));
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
