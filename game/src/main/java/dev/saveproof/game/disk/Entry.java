package dev.saveproof.game.disk;

import dev.saveproof.game.GameException;
import dev.saveproof.game.SourceFile.Embedding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A file or a folder, which keeps what it has learnt from the disk. There is one object for each
 * path. Safe to use from any thread.
 */
public final class Entry implements Comparable<Entry> {
  private static final int MAX_FILE_BYTES = 16 << 20;

  /** What is at a path, once links are followed. */
  public enum Kind {
    FILE,
    FOLDER,
    /** A link to nothing, a pipe or a device. */
    NEITHER
  }

  private final Storage storage;
  private final @Nullable Entry parent;
  private final Path path;
  private final String name;
  private final String portablePath;
  private final Kind kind;
  private final long size;
  private final boolean linked;
  private @Nullable List<Entry> children;
  private Map<String, Entry> childrenByName = Map.of();
  private @Nullable Set<String> absent;
  private @Nullable Entry original;
  private byte @Nullable [] contents;

  /** Its value as JSON, once that has been read. */
  volatile @Nullable Object json;

  Entry(
      Storage storage,
      @Nullable Entry parent,
      Path path,
      String name,
      Kind kind,
      long size,
      boolean linked) {
    this.storage = storage;
    this.parent = parent;
    this.path = path;
    this.name = name;
    this.portablePath = parent == null ? name : parent.portablePath + "/" + name;
    this.kind = kind;
    this.size = size;
    this.linked = linked;
  }

  public @Nullable Entry parent() {
    return parent;
  }

  public Path path() {
    return path;
  }

  /** The names from the top down, joined by slashes. */
  public String portablePath() {
    return portablePath;
  }

  public String name() {
    return name;
  }

  /** How many entries lie above it. */
  public int depth() {
    return parent == null ? 0 : parent.depth() + 1;
  }

  public long size() {
    return size;
  }

  public @Nullable Embedding embedding() {
    return storage instanceof Embedded embedded ? embedded.embeddingOf(this) : null;
  }

  public boolean isScript() {
    return isFile() && Names.isScript(name);
  }

  public boolean isFile() {
    return kind == Kind.FILE;
  }

  public boolean isFolder() {
    return kind == Kind.FOLDER;
  }

  /** Whether the walk came through a link to get here. */
  boolean isLinked() {
    return linked;
  }

  /** The same file where it really lies, so that a link does not make it count twice. */
  public Entry original() {
    if (original == null) {
      original = linked ? storage.original(this) : this;
    }
    return original;
  }

  /** Ordered by name. */
  public synchronized List<Entry> children() {
    if (children == null) {
      List<Entry> listed = isFolder() ? storage.list(this) : new ArrayList<>();
      Collections.sort(listed);
      childrenByName = new HashMap<>();
      for (Entry child : listed) {
        childrenByName.put(child.name, child);
      }
      children = listed;
    }
    return children;
  }

  public synchronized @Nullable Entry child(String childName) {
    return children().isEmpty() ? null : childrenByName.get(childName);
  }

  /** As {@link #child}, but lists the folder only if the child is there: for those above a game. */
  public synchronized @Nullable Entry peek(String childName) {
    if (children == null) {
      absent = absent == null ? new HashSet<>() : absent;
      if (absent.contains(childName) || !storage.has(this, childName)) {
        absent.add(childName);
        return null;
      }
    }
    return child(childName);
  }

  /**
   * Follows a path as a project file would write it. Backslashes and the wrong case are accepted
   * everywhere, since they work on the Windows machine where the project was made.
   */
  public @Nullable Entry find(String written) {
    String relative = written.replace('\\', '/');
    Entry at = this;
    if (relative.startsWith("/") || relative.startsWith(":/", 1)) {
      relative = relative.substring(relative.indexOf('/'));
      while (at.parent != null) {
        at = at.parent;
      }
    }
    for (String step : relative.split("/", -1)) {
      if (step.equals("..")) {
        at = at.parent;
      } else if (!step.isEmpty() && !step.equals(".")) {
        at = at.childInAnyCase(step);
      }
      if (at == null) {
        return null;
      }
    }
    return at;
  }

  private @Nullable Entry childInAnyCase(String childName) {
    Entry exact = child(childName);
    if (exact != null) {
      return exact;
    }
    for (Entry child : children()) {
      if (child.name.equalsIgnoreCase(childName)) {
        return child;
      }
    }
    return null;
  }

  /** Whether this is {@code folder} or lies somewhere below it. */
  public boolean isWithin(Entry folder) {
    Entry at = this;
    while (at != null && at != folder) {
      at = at.parent;
    }
    return at != null;
  }

  /** The entries on the way from {@code folder}, which is left out, down to this one. */
  public List<Entry> stepsFrom(Entry folder) {
    List<Entry> steps = new ArrayList<>();
    for (Entry at = this; at != null && !folder.isWithin(at); at = at.parent) {
      steps.add(at);
    }
    Collections.reverse(steps);
    return steps;
  }

  /** Refuses a file that is too large, without reading it. */
  public void checkSize() {
    checkSize(size);
  }

  /** Refuses contents of this length for the file. */
  public void checkSize(long length) {
    if (length > MAX_FILE_BYTES) {
      throw new GameException(path + " is larger than the limit of 16 MB for one file");
    }
  }

  /** The contents, which callers must not change. */
  public synchronized byte[] read() {
    if (contents == null) {
      checkSize();
      contents = storage.read(this);
    }
    return contents;
  }

  /** The contents of a file that is too large to keep. The caller sees to its limit. */
  public byte[] readOnce() {
    return storage.read(this);
  }

  /** Orders the entries of one folder. */
  @Override
  public int compareTo(Entry other) {
    return name.compareTo(other.name);
  }
}
