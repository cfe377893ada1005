package dev.saveproof.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.game.Game;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.Luau;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;

/** Picks lines of a game to type again, from a seed. */
final class Typist {
  private static final Pattern SAVES =
      Pattern.compile("GetDataStore|SetAsync|UpdateAsync|StartSessionAsync|LoadProfileAsync");
  private static final int ONE_IN_A_SAVE_SCRIPT = 5;
  private static final int MAX_LINE = 100;
  private static final int MAX_TRIES = 10_000;
  private static final String OPENERS = "([{\"'`";
  private static final String CLOSERS = ")]}\"'`";

  private final List<Spot> anywhere = new ArrayList<>();
  private final List<Spot> inSaveScripts = new ArrayList<>();
  private final Random random;

  /** One of the game's own scripts. */
  record Source(Path path, List<String> lines, boolean isOnServer, boolean saves) {
    String text() {
      return String.join("\n", lines);
    }
  }

  /** A line, of which a copy is typed above it. */
  record Spot(Source source, int line) {
    String code() {
      return source.lines.get(line);
    }

    byte[] with(String typed) {
      List<String> lines = new ArrayList<>(source.lines);
      lines.add(line, typed);
      return String.join("\n", lines).getBytes(UTF_8);
    }
  }

  Typist(Path folder, long seed) {
    random = new Random(seed);
    Set<Path> seen = new HashSet<>();
    for (Game game : GameLoader.load(folder).games()) {
      for (Script script : game.scripts()) {
        SourceFile file = script.file();
        if (file.ownership() == SourceFile.Ownership.OWN
            && file.embedding() == null
            && file.path().toString().matches(".*\\.luau?")
            && file.parse().error() == null
            && seen.add(file.path())) {
          add(script);
        }
      }
    }
  }

  private void add(Script script) {
    String text = new String(script.file().bytes(), UTF_8).replace("\uFEFF", "");
    boolean saves = SAVES.matcher(text).find();
    boolean isOnServer = saves || script.role() == Script.Role.SERVER;
    for (GameNode node = script.node(); node != null; node = node.parent()) {
      isOnServer |= node.className().startsWith("Server") && script.role() == Script.Role.MODULE;
    }
    Source source = new Source(script.file().path(), text.lines().toList(), isOnServer, saves);
    for (int line = 0; line < source.lines.size(); line++) {
      Spot spot = new Spot(source, line);
      if (!spot.code().isBlank() && spot.code().length() <= MAX_LINE) {
        anywhere.add(spot);
        if (saves) {
          inSaveScripts.add(spot);
        }
      }
    }
  }

  /** A line with whose copy the script still parses. */
  Spot next() throws IOException {
    List<Spot> spots =
        random.nextInt(ONE_IN_A_SAVE_SCRIPT) == 0 && !inSaveScripts.isEmpty()
            ? inSaveScripts
            : anywhere;
    for (int i = 0; i < MAX_TRIES && !spots.isEmpty(); i++) {
      Spot spot = spots.get(random.nextInt(spots.size()));
      if (Luau.parse(spot.with(spot.code())).error() == null) {
        return spot;
      }
    }
    throw new IOException("the game has no line to type");
  }

  /** The line after each key, in an editor that indents, and closes brackets and quotes. */
  static List<String> keys(String line) {
    int indent = line.length() - line.stripLeading().length();
    Set<String> stages = new LinkedHashSet<>(List.of(line.substring(0, indent)));
    StringBuilder open = new StringBuilder();
    for (int i = indent; i < line.length(); i++) {
      char key = line.charAt(i);
      boolean isQuoted = !open.isEmpty() && "\"'`".indexOf(open.charAt(0)) >= 0;
      if (!open.isEmpty() && key == open.charAt(0)) {
        open.deleteCharAt(0);
      } else if (!isQuoted && OPENERS.indexOf(key) >= 0) {
        open.insert(0, CLOSERS.charAt(OPENERS.indexOf(key)));
      }
      if (!Character.isHighSurrogate(key)) {
        stages.add(line.substring(0, i + 1) + open);
      }
    }
    return List.copyOf(stages);
  }
}
