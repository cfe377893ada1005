package dev.saveproof.game.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saveproof.game.SourceFile.Ownership;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.source.ScriptFile;
import dev.saveproof.game.source.Sources;
import java.util.ArrayList;
import java.util.List;

/**
 * Recognises what a tool made from a project's scripts, such as a bundle to paste into Studio. It
 * would repeat each finding in a file where nobody can mend it.
 */
final class BuildOutput {
  private static final List<String> FOLDERS = List.of("build", "dist", "out");
  private static final int HEADER_BYTES = 512;

  private BuildOutput() {}

  /** Takes it out of a draft's strays, unless it may be all that there is of the game. */
  static void dropFrom(Draft draft, Sources sources) {
    if (draft.strays.isEmpty() || !mapsOwnCode(draft)) {
      return;
    }
    List<Entry> written = new ArrayList<>();
    for (Entry stray : draft.strays) {
      if (!isInOutputFolder(stray, draft) && !(stray.isScript() && saysSo(sources.of(stray)))) {
        written.add(stray);
      }
    }
    draft.strays.clear();
    draft.strays.addAll(written);
  }

  private static boolean mapsOwnCode(Draft draft) {
    for (ScriptFile file : draft.mapped) {
      if (file.ownershipByPath() == Ownership.OWN) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInOutputFolder(Entry stray, Draft draft) {
    for (String name : FOLDERS) {
      Entry folder = draft.folder.child(name);
      if (folder != null && stray.isWithin(folder) && !draft.uses(folder)) {
        return true;
      }
    }
    return false;
  }

  /** The word "generated" alone is as likely to be about terrain. */
  private static boolean saysSo(ScriptFile file) {
    byte[] bytes = file.bytes();
    String header =
        Names.lowerCase(new String(bytes, 0, Math.min(bytes.length, HEADER_BYTES), ISO_8859_1));
    return header.contains("@generated")
        || (header.contains("generated") && header.contains("do not edit"));
  }
}
