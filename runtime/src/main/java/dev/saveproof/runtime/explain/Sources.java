package dev.saveproof.runtime.explain;

import dev.saveproof.game.Game;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** Looks at the text of a game's scripts, for what running them could not show. */
public final class Sources {
  private static final Pattern COMMENT =
      Pattern.compile("--\\[(=*)\\[.*?\\]\\1\\]|--[^\\n]*", Pattern.DOTALL);

  private Sources() {}

  /** The source without its comments, one char for each byte. */
  public static String text(SourceFile file) {
    return COMMENT.matcher(new String(file.bytes(), StandardCharsets.ISO_8859_1)).replaceAll("");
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
