package dev.saveproof.core.editor;

import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The games at a path as they were read from disk, kept level with later changes to their scripts.
 */
final class Overlay {
  /** The scripts whose text is taken from disk when they are next found closed. */
  private final Set<Path> toReread = new HashSet<>();

  private final Map<Path, byte[]> lastParsed;
  private Revision typed;
  private Revision parsing;
  private Set<Path> halfTyped = Set.of();

  /** Takes each open script's last text that parsed, which outlasts a reading of the disk. */
  Overlay(Workspace workspace, Map<Path, byte[]> lastParsed) {
    this.lastParsed = lastParsed;
    typed = Revision.of(workspace, Map.of());
    parsing = typed;
  }

  /** With every script as the editor or the disk now has it. */
  Revision typed() {
    return typed;
  }

  /** The same, but for the half-typed scripts. It stays one object while only those change. */
  Revision parsing() {
    return parsing;
  }

  /** The open scripts that do not parse, and for which an earlier text stands in. */
  Set<Path> halfTyped() {
    return halfTyped;
  }

  void reread(Path script) {
    toReread.add(script);
  }

  void update(Map<Path, Document> documents) throws IOException {
    lastParsed.keySet().retainAll(documents.keySet());
    Map<Path, byte[]> replacements = new HashMap<>();
    for (Path path : List.copyOf(toReread)) {
      if (!documents.containsKey(path)) {
        toReread.remove(path);
        replacements.put(path, Files.readAllBytes(path));
      }
    }
    documents.forEach(
        (path, document) -> {
          SourceFile file = typed.files().get(path);
          if (file != null && !Arrays.equals(file.bytes(), document.text().bytes())) {
            if (file.parse().error() == null) {
              lastParsed.putIfAbsent(path, file.bytes());
            }
            replacements.put(path, document.text().bytes());
            toReread.add(path);
          }
        });
    typed = typed.with(replacements);
    Map<Path, byte[]> standIns = standIns(documents.keySet());
    halfTyped = standIns.keySet();
    if (!parsing.changedIn(typed.textsWith(standIns)).isEmpty()) {
      parsing = typed.with(standIns);
    }
  }

  private Map<Path, byte[]> standIns(Set<Path> open) {
    Map<Path, byte[]> standIns = new HashMap<>();
    for (Path path : open) {
      SourceFile file = typed.files().get(path);
      if (file != null && file.parse().error() == null) {
        lastParsed.put(path, file.bytes());
      } else if (lastParsed.containsKey(path)) {
        standIns.put(path, lastParsed.get(path));
      }
    }
    return standIns;
  }
}
