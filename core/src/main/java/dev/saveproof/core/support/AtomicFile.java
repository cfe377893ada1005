package dev.saveproof.core.support;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a user's files so that each is whole, old or new, whenever the process dies. */
public final class AtomicFile {
  private static final Pattern DRAFT = Pattern.compile("\\.saveproof-(\\d{1,18})--?\\d+");
  private static final Semaphore WRITING = new Semaphore(1);

  static {
    // Ctrl+C waits for a write that has begun, and lets no other begin.
    Runtime.getRuntime().addShutdownHook(new Thread(WRITING::acquireUninterruptibly));
  }

  private record Replacement(Path draft, Path target) {}

  private AtomicFile() {}

  /** Creates or replaces the file at an absolute path. Links, owner and permissions stay. */
  public static void write(Path path, byte[] content) {
    writeAll(Map.of(path, content));
  }

  /** Replaces no file until the contents of all are on disk, so that a full disk changes none. */
  public static void writeAll(Map<Path, byte[]> contents) {
    List<Replacement> replacements = new ArrayList<>();
    WRITING.acquireUninterruptibly();
    try {
      deleteStaleDrafts(contents.keySet());
      contents.forEach((path, content) -> draft(path, content, replacements));
      for (Replacement one : replacements) {
        try {
          Files.move(one.draft(), one.target(), ATOMIC_MOVE);
        } catch (IOException e) {
          throw SaveproofException.cannot("write " + one.target(), e);
        }
      }
    } finally {
      replacements.forEach(one -> one.draft().toFile().delete());
      WRITING.release();
    }
  }

  /** Deletes the drafts that killed runs left beside these files. */
  public static void cleanUpBeside(Collection<Path> files) {
    WRITING.acquireUninterruptibly();
    try {
      deleteStaleDrafts(files);
    } finally {
      WRITING.release();
    }
  }

  private static void draft(Path path, byte[] content, List<Replacement> replacements) {
    try {
      Path target = targetOf(path);
      Path folder = Objects.requireNonNull(target.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Path draft =
          folder.resolve(".saveproof-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
      replacements.add(new Replacement(draft, target));
      if (Files.exists(target)) {
        Files.copy(target, draft, COPY_ATTRIBUTES);
      }
      Files.write(draft, content, CREATE, TRUNCATE_EXISTING, SYNC);
    } catch (IOException e) {
      throw SaveproofException.cannot("write " + path, e);
    }
  }

  private static Path targetOf(Path path) throws IOException {
    return Files.exists(path) ? path.toRealPath() : path;
  }

  private static void deleteStaleDrafts(Collection<Path> neighbours) {
    Set<File> folders = new HashSet<>();
    for (Path path : neighbours) {
      try {
        folders.add(targetOf(path).toFile().getParentFile());
      } catch (IOException e) {
        throw SaveproofException.cannot("write " + path, e);
      }
    }
    for (File folder : folders) {
      for (String name : Objects.requireNonNullElse(folder.list(), new String[0])) {
        Matcher draft = DRAFT.matcher(name);
        if (draft.matches() && !isAnotherProcess(Long.parseLong(draft.group(1)))) {
          new File(folder, name).delete();
        }
      }
    }
  }

  /** This process has no draft yet, and in a container each run has the same id. */
  private static boolean isAnotherProcess(long pid) {
    return pid != ProcessHandle.current().pid() && ProcessHandle.of(pid).isPresent();
  }
}
