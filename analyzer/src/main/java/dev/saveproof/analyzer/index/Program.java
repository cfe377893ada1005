package dev.saveproof.analyzer.index;

import dev.saveproof.game.Game;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The scripts of a game that can run on a server, outlined as they are needed. */
public final class Program {
  private static final List<String> CLIENT_MEMBERS =
      List.of("LocalPlayer", "CreateController", "CurrentCamera", "MouseButton1Click");
  private static final List<String> SERVER_MEMBERS =
      List.of(
          "CreateService",
          "PlayerRemoving",
          "BindToClose",
          "OnServerEvent",
          "OnServerInvoke",
          "GetDataStore",
          "GetOrderedDataStore",
          "GetAsync",
          "SetAsync",
          "UpdateAsync");

  private final Game game;
  private final IdentityHashMap<Script, Unit> units = new IdentityHashMap<>();
  private final Set<Unit> own = new LinkedHashSet<>();
  private final List<Script> unparsed = new ArrayList<>();
  private final Map<String, List<Site>> uses = new HashMap<>();

  private final Map<String, Boolean> clientWords = new HashMap<>();
  private final boolean hasServerScripts;
  private long nodeCount;

  public Program(Game game) {
    this.game = game;
    hasServerScripts =
        game.scripts().stream()
            .anyMatch(
                script ->
                    script.role() == Script.Role.SERVER
                        && script.file().ownership() == SourceFile.Ownership.OWN);
    for (Script script : game.scripts()) {
      // A game of stale copies needs only those of the live modules that the copies require.
      if (game.reportsOn(script.file()) && isOwnAndCanRunOnServer(script)) {
        Unit unit = unit(script);
        if (unit == null) {
          unparsed.add(script);
        } else if (isForServer(script, unit.outline())) {
          admit(unit);
        }
      }
    }
  }

  /** Does on any thread what a program needs of one script alone. */
  public static void prepare(Script script) {
    if (isOwnAndCanRunOnServer(script)) {
      Outlines.of(script.file());
    }
  }

  private static boolean isOwnAndCanRunOnServer(Script script) {
    return script.file().ownership() == SourceFile.Ownership.OWN && canRunOnServer(script);
  }

  private boolean isForServer(Script script, Outline outline) {
    return script.role() == Script.Role.SERVER
        || usesAny(outline, SERVER_MEMBERS)
        || !((hasServerScripts && isReplicated(script)) || usesAny(outline, CLIENT_MEMBERS));
  }

  /** A script in storage is dormant only until another one copies it out. */
  private static boolean canRunOnServer(Script script) {
    return switch (script.role()) {
      case SERVER, MODULE -> true;
      case CLIENT -> false;
      case DORMANT ->
          script.node().className().equals("Script")
              && !Boolean.TRUE.equals(script.node().properties().get("Disabled"))
              && !Boolean.FALSE.equals(script.node().properties().get("Enabled"));
    };
  }

  private static boolean isReplicated(Script script) {
    GameNode service = script.node();
    for (GameNode parent = service.parent();
        parent != null && parent.parent() != null;
        parent = parent.parent()) {
      service = parent;
    }
    return service.name().startsWith("Replicated") || service.name().startsWith("Starter");
  }

  /**
   * Counts a script among the server's, and tells whether that is news. A module that may be for
   * clients is left out until one of them requires it, which spares most of the work in some games.
   */
  public boolean admit(Unit unit) {
    if (!own.add(unit)) {
      return false;
    }
    nodeCount += unit.outline().nodeCount();
    uses.clear();
    return true;
  }

  private static boolean usesAny(Outline outline, List<String> members) {
    for (String member : members) {
      if (!outline.uses(member).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  public Game game() {
    return game;
  }

  /** The server's scripts, without vendored libraries and tests. The list can grow. */
  public List<Unit> own() {
    return List.copyOf(own);
  }

  /** The size of {@link #own}. */
  public long nodeCount() {
    return nodeCount;
  }

  /** The game's own scripts that do not parse. */
  public List<Script> unparsed() {
    return unparsed;
  }

  /** Null if the script does not parse. */
  public @Nullable Unit unit(Script script) {
    Unit unit = units.get(script);
    if (unit == null) {
      Outline outline = Outlines.of(script.file());
      if (outline == null) {
        return null;
      }
      unit = new Unit(units.size(), script, outline);
      units.put(script, unit);
    }
    return unit;
  }

  /** Whether the text of a client script contains a word. */
  public boolean clientsMention(String word) {
    return clientWords.computeIfAbsent(
        word,
        unused ->
            game.scripts().stream()
                .anyMatch(
                    script ->
                        script.role() == Script.Role.CLIENT
                            && script.file().text().contains(word)));
  }

  /**
   * Whether all that has been learned so far would be the same if a script had another text. Both
   * texts must parse. Facts keep this true by reading scripts only through this class.
   */
  public boolean isUnaffected(Script script, SourceFile edited) {
    if (script.role() == Script.Role.CLIENT) {
      for (String word : clientWords.keySet()) {
        if (script.file().text().contains(word) != edited.text().contains(word)) {
          return false;
        }
      }
    }
    Unit unit = units.get(script);
    if (unit == null) {
      return true;
    }
    if (own.contains(unit) || edited.ownership() != SourceFile.Ownership.OWN) {
      return false;
    }
    Outline outline = Outlines.of(edited);
    return outline != null && !isForServer(script, outline);
  }

  /** Each use of a member name in the game's own scripts. */
  public List<Site> uses(String name) {
    List<Site> sites = uses.get(name);
    if (sites == null) {
      sites = new ArrayList<>();
      for (Unit unit : own) {
        for (Expr use : unit.outline().uses(name)) {
          sites.add(new Site(unit, use));
        }
      }
      uses.put(name, sites);
    }
    return sites;
  }
}
