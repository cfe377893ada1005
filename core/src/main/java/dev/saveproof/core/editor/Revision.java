package dev.saveproof.core.editor;

import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A workspace, and the texts in which it differs from what was first read from disk. Those tell two
 * revisions apart without reading any file.
 */
record Revision(Workspace workspace, Map<Path, SourceFile> files, Map<Path, byte[]> texts) {
  static Revision of(Workspace workspace, Map<Path, byte[]> texts) {
    Map<Path, SourceFile> files = new HashMap<>();
    for (SourceFile file : workspace.files()) {
      files.put(file.path(), file);
    }
    return new Revision(workspace, files, texts);
  }

  Revision with(Map<Path, byte[]> replacements) {
    return replacements.isEmpty()
        ? this
        : of(workspace.withTexts(replacements), textsWith(replacements));
  }

  Map<Path, byte[]> textsWith(Map<Path, byte[]> replacements) {
    Map<Path, byte[]> all = new HashMap<>(texts);
    all.putAll(replacements);
    return all;
  }

  /** The files that a later revision, which has these texts, has changed. */
  Set<Path> changedIn(Map<Path, byte[]> later) {
    Set<Path> changed = new HashSet<>(texts.keySet());
    changed.removeAll(later.keySet());
    later.forEach(
        (path, text) -> {
          SourceFile file = files.get(path);
          if (!Arrays.equals(file == null ? texts.get(path) : file.bytes(), text)) {
            changed.add(path);
          }
        });
    return changed;
  }
}
