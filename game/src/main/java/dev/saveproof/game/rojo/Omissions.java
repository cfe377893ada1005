package dev.saveproof.game.rojo;

import dev.saveproof.game.SourceFile.Ownership;
import dev.saveproof.game.Unread;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.source.Conventions;
import dev.saveproof.game.source.Sources;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Collects what was not read, once for each path, unless it is a test's or a package's affair. */
public final class Omissions {
  private final Sources sources;
  private final Map<String, Unread> byPath = new TreeMap<>();

  public Omissions(Sources sources) {
    this.sources = sources;
  }

  public void add(Entry entry, Unread.Kind kind, String reason) {
    add(entry, entry.path(), kind, reason);
  }

  void addMissing(Project project, String written) {
    Entry file = project.file();
    Path path;
    try {
      path = project.folder().path().resolve(written.replace('\\', '/')).normalize();
    } catch (InvalidPathException e) {
      path = file.path();
    }
    for (String name : written.replace('\\', '/').split("/", -1)) {
      String command = Conventions.commandThatFills(name);
      if (command != null) {
        add(file, path, Unread.Kind.MISSING_PACKAGES, "not installed; run `" + command + "`");
        return;
      }
    }
    add(file, path, Unread.Kind.MISSING_PATH, "named by " + file.name() + ", but missing");
  }

  private void add(Entry cause, Path path, Unread.Kind kind, String reason) {
    if (sources.ownershipOf(cause.parent()) == Ownership.OWN) {
      byPath.putIfAbsent(path.toString(), new Unread(path, kind, reason));
    }
  }

  public void addAll(Omissions others) {
    for (Map.Entry<String, Unread> other : others.byPath.entrySet()) {
      byPath.putIfAbsent(other.getKey(), other.getValue());
    }
  }

  public List<Unread> toList() {
    return List.copyOf(byPath.values());
  }
}
