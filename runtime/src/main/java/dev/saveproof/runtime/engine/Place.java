package dev.saveproof.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.saveproof.game.Game;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A game with its compiled scripts, shared by all the worlds that run it. Thread-safe. */
public final class Place {
  private record Compilation(GameNode node, Set<Integer> emptied) {}

  private final Game game;
  private final Map<Compilation, Program> programs;
  private final Map<SourceFile, Set<Integer>> emptied;
  private @Nullable Map<String, List<GameNode>> tagged;

  public Place(Game game) {
    this(game, new ConcurrentHashMap<>(), Map.of());
  }

  private Place(
      Game game, Map<Compilation, Program> programs, Map<SourceFile, Set<Integer>> emptied) {
    this.game = game;
    this.programs = programs;
    this.emptied = emptied;
  }

  /** The same game, in which the functions that are declared at these lines do nothing. */
  public Place without(Collection<Location> functions) {
    Map<SourceFile, Set<Integer>> all = new HashMap<>();
    emptied.forEach((file, lines) -> all.put(file, new HashSet<>(lines)));
    for (Location function : functions) {
      all.computeIfAbsent(requireNonNull(function.program().file()), unused -> new HashSet<>())
          .add(function.line());
    }
    return new Place(game, programs, all);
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
        new Compilation(script.node(), emptied.getOrDefault(script.file(), Set.of())),
        wanted -> Program.compile(script.file(), fullName(wanted.node), wanted.emptied));
  }

  private static String fullName(GameNode node) {
    GameNode parent = node.parent();
    return parent == null || parent.parent() == null
        ? node.name()
        : fullName(parent) + "." + node.name();
  }
}
