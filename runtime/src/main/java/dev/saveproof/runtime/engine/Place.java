package dev.saveproof.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.saveproof.game.Game;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.rewrite.Alterations;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A game with its compiled scripts, shared by all the worlds that run it. Thread-safe. */
public final class Place {
  private record Compilation(GameNode node, Alterations alterations) {}

  private final Game game;
  private final Map<Compilation, Program> programs;
  private final Map<SourceFile, Alterations> alterations;
  private @Nullable Map<String, List<GameNode>> tagged;

  public Place(Game game) {
    this(game, new ConcurrentHashMap<>(), Map.of());
  }

  private Place(
      Game game, Map<Compilation, Program> programs, Map<SourceFile, Alterations> alterations) {
    this.game = game;
    this.programs = programs;
    this.alterations = alterations;
  }

  /** The same game, with one more change to how a file runs. */
  public Place altering(SourceFile file, UnaryOperator<Alterations> change) {
    Map<SourceFile, Alterations> all = new HashMap<>(alterations);
    all.put(file, change.apply(alterationsOf(file)));
    return new Place(game, programs, all);
  }

  public Alterations alterationsOf(SourceFile file) {
    return alterations.getOrDefault(file, Alterations.NONE);
  }

  /** The same game, in which the functions that are declared at these lines do nothing. */
  public Place without(Collection<Location> functions) {
    Place place = this;
    for (Location function : functions) {
      place =
          place.altering(
              requireNonNull(function.program().file()), own -> own.emptying(function.line()));
    }
    return place;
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
    SourceFile file = script.file();
    Alterations own = alterationsOf(file);
    return programs.computeIfAbsent(
        new Compilation(script.node(), own),
        wanted -> Program.compile(file, fullName(wanted.node), own.applyTo(file), own.emptied()));
  }

  private static String fullName(GameNode node) {
    GameNode parent = node.parent();
    return parent == null || parent.parent() == null
        ? node.name()
        : fullName(parent) + "." + node.name();
  }
}
