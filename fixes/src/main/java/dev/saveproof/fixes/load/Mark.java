package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.index.Program;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.fixes.source.Names;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Style;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Where a game remembers how a player's load went.
 *
 * @param name of the attribute or the table
 */
record Mark(Kind kind, String name, Style style) {
  enum Kind {
    /** An attribute that only a successful load sets. It also covers a load still in flight. */
    LOADED,
    /** An attribute that a failure sets, for games in which some players rightly skip the load. */
    FAILED,
    /** An attribute that is set from the start of a load until it succeeds, for such games too. */
    PENDING,
    /** A field of the object that loads and saves, where that is a class of the game's. */
    FAILED_FIELD,
    /** A table of the keys that failed, for code that has no {@code Player} at hand. */
    FAILED_KEYS
  }

  /** An attribute that no script of the game has a use for. */
  static Mark attribute(Analysis analysis, Kind kind, List<PlayerSave> saves, Style style) {
    Set<String> taken = new HashSet<>();
    Program program = analysis.world().flow().program();
    for (String method : List.of("SetAttribute", "GetAttribute")) {
      for (Site use : program.uses(method)) {
        if (use.node() instanceof Expr.MethodCall call && !call.arguments().isEmpty()) {
          taken.add(String.valueOf(use.outline().constantText(call.arguments().get(0))));
        }
      }
    }
    NoSafeEdit.unless(
        saves.stream()
            .flatMap(save -> save.writes().stream())
            .flatMap(write -> Way.to(write).stream())
            .noneMatch(stop -> stop.tree().outline().mentions(stop.function(), "GetAttributes")),
        "the game saves every attribute, so that none can hold the outcome of the load");
    String store =
        saves
            .get(0)
            .address()
            .name()
            .replaceFirst("(?i)[_ -]?v?\\d+$", "")
            .replaceAll("[^A-Za-z]", "")
            .replaceFirst("(?i)(?<=.)(Data)?Store$", "");
    String own = store.isEmpty() ? "Save" : Names.capitalised(store);
    String suffix =
        kind == Kind.LOADED ? "Loaded" : kind == Kind.PENDING ? "Loading" : "LoadFailed";
    boolean isOnlyOne = saves.size() > 1 || analysis.playerSaves().size() == 1;
    String name = isOnlyOne && !taken.contains("Data" + suffix) ? "Data" + suffix : own + suffix;
    for (int i = 2; taken.contains(name); i++) {
      name = own + suffix + i;
    }
    return new Mark(kind, name, style);
  }

  /** The statement that stores the outcome held in a variable. */
  String record(String subject, String success) {
    return switch (kind) {
      case LOADED -> set(subject, success);
      case FAILED, PENDING, FAILED_FIELD -> set(subject, "not " + success);
      case FAILED_KEYS -> set(subject, "not " + success + " or nil");
    };
  }

  String set(String subject, String value) {
    return kind == Kind.FAILED_KEYS || kind == Kind.FAILED_FIELD
        ? get(subject) + " = " + value
        : subject + ":SetAttribute(" + style.quote(name) + ", " + value + ")";
  }

  String mustNotSave(String subject) {
    return (kind == Kind.LOADED ? "not " : "") + get(subject);
  }

  String maySave(String subject) {
    return (kind == Kind.LOADED ? "" : "not ") + get(subject);
  }

  private String get(String subject) {
    return switch (kind) {
      case LOADED, FAILED, PENDING -> subject + ":GetAttribute(" + style.quote(name) + ")";
      case FAILED_FIELD -> subject + "." + name;
      case FAILED_KEYS -> name + "[" + subject + "]";
    };
  }
}
