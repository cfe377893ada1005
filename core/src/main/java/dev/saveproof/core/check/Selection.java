package dev.saveproof.core.check;

import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Unread;
import dev.saveproof.game.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a check was asked about: some paths within the games, down to some level. */
final class Selection {
  /** Every script that was read. */
  final Set<Path> scripts = new HashSet<>();

  final Map<Path, SourceFile> covered = new HashMap<>();
  final Map<Path, Unread> unread = new LinkedHashMap<>();
  private final CheckOptions options;

  Selection(List<Workspace> workspaces, CheckOptions options) {
    this.options = options;
    for (Workspace workspace : workspaces) {
      for (SourceFile file : workspace.files()) {
        scripts.add(file.path());
        if (workspace.covers(file)) {
          covered.put(file.path(), file);
        }
      }
      boolean wholeGame = workspace.scope().equals(workspace.folder());
      for (Unread item : workspace.unread()) {
        if (wholeGame || item.path().startsWith(workspace.scope())) {
          unread.putIfAbsent(item.path(), item);
        }
      }
    }
  }

  boolean includes(Remark remark) {
    return options.reports(remark.level()) && covered.containsKey(remark.span().file().path());
  }

  <T extends Remark> List<T> of(List<T> remarks) {
    List<T> selected = new ArrayList<>();
    for (T remark : remarks) {
      if (includes(remark)) {
        selected.add(remark);
      }
    }
    return List.copyOf(selected);
  }
}
