package dev.saveproof.runtime.explain;

import dev.saveproof.game.Game;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Looks at the text of a game's scripts, for what running them could not show. */
public final class Sources {
  private static final Pattern COMMENT =
      Pattern.compile("--\\[(=*)\\[.*?\\]\\1\\]|--[^\\n]*", Pattern.DOTALL);

  private Sources() {}

  /** The source without its comments, one char for each byte. */
  public static String text(SourceFile file) {
    return text(file, 1, file.lineOf(file.bytes().length));
  }

  /** The same for some of its lines. */
  public static String text(SourceFile file, int firstLine, int lastLine) {
    int start = file.startOfLine(firstLine);
    String lines = file.text(start, file.startOfLine(lastLine + 1));
    return COMMENT.matcher(lines).replaceAll("");
  }

  /**
   * The rest of the loop that waits at a line, going by its indentation, with each line's number.
   */
  public static NavigableMap<Integer, String> loopFrom(SourceFile file, int line) {
    List<String> lines = file.text().lines().skip(line - 1L).toList();
    NavigableMap<Integer, String> loop = new TreeMap<>();
    int depth =
        lines.isEmpty() ? 0 : indentation(lines.get(0)) + (lines.get(0).contains("while") ? 1 : 0);
    for (int i = 0;
        i < lines.size()
            && (i == 0 || lines.get(i).isBlank() || indentation(lines.get(i)) >= depth);
        i++) {
      loop.put(line + i, COMMENT.matcher(lines.get(i)).replaceAll(""));
    }
    return loop;
  }

  private static int indentation(String line) {
    return line.length() - line.stripLeading().length();
  }

  /** The files of the game's own scripts and modules that could run on a server. */
  public static List<SourceFile> ownServerFiles(Game game) {
    return game.scripts().stream()
        .filter(
            script -> script.role() == Script.Role.SERVER || script.role() == Script.Role.MODULE)
        .map(Script::file)
        .distinct()
        .filter(file -> file.ownership() == SourceFile.Ownership.OWN)
        .toList();
  }
}
