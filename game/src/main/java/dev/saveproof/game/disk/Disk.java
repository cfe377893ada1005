package dev.saveproof.game.disk;

import dev.saveproof.game.GameException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Entries from the file system. Links are followed. */
public final class Disk implements Storage {
  private static final int MAX_ENTRIES = 100_000;
  private static final int MAX_LINK_HOPS = 64;

  /** The way down to the opened path, which is known without listing the folders above it. */
  private final Map<Path, Entry> way = new HashMap<>();

  private final Path opened;
  private final AtomicInteger entriesSeen = new AtomicInteger();

  private Disk(Path opened) {
    this.opened = opened;
  }

  /** The entry at an absolute, normalised path. */
  public static Entry open(Path path) {
    Disk disk = new Disk(path);
    Path parent = path.getParent();
    Entry entry = disk.describe(parent == null ? null : disk.folderAbove(parent), path);
    if (!entry.isFile() && !entry.isFolder()) {
      throw new GameException(path + " is neither a file nor a folder");
    }
    disk.way.put(path, entry);
    return entry;
  }

  private Entry folderAbove(Path path) {
    Path parent = path.getParent();
    Entry above = parent == null ? null : folderAbove(parent);
    Entry entry = new Entry(this, above, path, nameOf(path), Entry.Kind.FOLDER, 0, false);
    way.put(path, entry);
    return entry;
  }

  @Override
  public List<Entry> list(Entry folder) {
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder.path())) {
      if (folder.isLinked()) {
        refuseLoop(folder);
      }
      for (Path path : paths) {
        if (entriesSeen.incrementAndGet() > MAX_ENTRIES) {
          throw new GameException(
              opened + " holds more than the limit of 100,000 files; name the game's own folder");
        }
        Entry known = way.get(path);
        entries.add(known != null ? known : describe(folder, path));
      }
    } catch (IOException e) {
      throw unreadable(folder.path(), e);
    } catch (DirectoryIteratorException e) {
      throw unreadable(folder.path(), Objects.requireNonNull(e.getCause()));
    }
    return entries;
  }

  private Entry describe(@Nullable Entry parent, Path path) {
    boolean linked = parent != null && parent.isLinked();
    BasicFileAttributes attributes;
    try {
      attributes = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      // A Windows junction is "other", not a symbolic link.
      if (attributes.isSymbolicLink() || attributes.isOther()) {
        linked |= !path.equals(opened);
        if (Files.exists(path)) {
          attributes = Files.readAttributes(path, BasicFileAttributes.class);
        } else {
          refuseCircleOfLinks(path);
        }
      }
    } catch (IOException e) {
      // Editors' temporary files come and go while a folder is being listed.
      if (e instanceof NoSuchFileException && !path.equals(opened)) {
        return new Entry(this, parent, path, nameOf(path), Entry.Kind.NEITHER, 0, linked);
      }
      throw unreadable(path, e);
    }
    Entry.Kind kind =
        attributes.isDirectory()
            ? Entry.Kind.FOLDER
            : attributes.isRegularFile() ? Entry.Kind.FILE : Entry.Kind.NEITHER;
    return new Entry(this, parent, path, nameOf(path), kind, attributes.size(), linked);
  }

  private static void refuseLoop(Entry folder) throws IOException {
    Path target = folder.path().toRealPath();
    for (Entry above = folder.parent(); above != null; above = above.parent()) {
      if (above.path().toRealPath().startsWith(target)) {
        throw new GameException(folder.path() + " is a link loop: it leads back to " + target);
      }
    }
  }

  private static void refuseCircleOfLinks(Path link) throws IOException {
    Set<Path> seen = new HashSet<>();
    for (Path at = link; Files.isSymbolicLink(at); ) {
      if (!seen.add(at) || seen.size() > MAX_LINK_HOPS) {
        throw new GameException(link + " is a link loop: it never reaches a file");
      }
      at = at.resolveSibling(Files.readSymbolicLink(at)).normalize();
    }
  }

  private static String nameOf(Path path) {
    Path last = path.getFileName();
    String name = last == null ? "" : last.toString();
    if (name.indexOf('\uFFFD') < 0) {
      return name;
    }
    // Without a UTF-8 locale, as in most containers, only the URI keeps an accented name intact.
    String[] names = path.toUri().getPath().split("/", 0);
    return names[names.length - 1];
  }

  @Override
  public boolean has(Entry folder, String name) {
    return Files.exists(folder.path().resolve(name));
  }

  @Override
  public byte[] read(Entry file) {
    try {
      return Files.readAllBytes(file.path());
    } catch (IOException e) {
      throw unreadable(file.path(), e);
    }
  }

  @Override
  public Entry original(Entry file) {
    try {
      Path real = file.path().toRealPath();
      Path realRoot = opened.toRealPath();
      Entry root = way.get(opened);
      Entry original =
          root != null && real.startsWith(realRoot)
              ? root.find(realRoot.relativize(real).toString())
              : null;
      return original != null ? original : file;
    } catch (IOException e) {
      throw unreadable(file.path(), e);
    }
  }

  private static GameException unreadable(Path path, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return new GameException(path + " does not exist", cause);
    }
    String reason =
        cause instanceof AccessDeniedException
            ? "permission denied"
            : cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return new GameException(path + " cannot be read: " + reason, cause);
  }
}
