package dev.saveproof.core.support;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
      contents.forEach((path, content) -> draft(path, content, replacements));
      for (Replacement one : replacements) {
        try {
          Files.move(one.draft(), one.target(), ATOMIC_MOVE);
        } catch (IOException e) {
          throw failure(one.target(), e);
        }
      }
    } finally {
      replacements.forEach(one -> one.draft().toFile().delete());
      WRITING.release();
    }
  }

  private static void draft(Path path, byte[] content, List<Replacement> replacements) {
    try {
      boolean exists = Files.exists(path);
      Path target = exists ? path.toRealPath() : path;
      Path folder = Objects.requireNonNull(target.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      deleteDraftsOfKilledRuns(folder);
      Path draft =
          folder.resolve(".saveproof-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
      replacements.add(new Replacement(draft, target));
      if (exists) {
        Files.copy(target, draft, COPY_ATTRIBUTES);
      }
      Files.write(draft, content, CREATE, TRUNCATE_EXISTING, SYNC);
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  private static void deleteDraftsOfKilledRuns(Path folder) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, ".saveproof-*")) {
      for (Path file : files) {
        Matcher name = DRAFT.matcher(String.valueOf(file.getFileName()));
        if (name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
          file.toFile().delete();
        }
      }
    }
  }

  /** Names the user's file, and not the draft. */
  private static SaveproofException failure(Path path, IOException e) {
    String reason =
        e instanceof AccessDeniedException
            ? "permission denied"
            : e instanceof FileSystemException known && known.getReason() != null
                ? known.getReason()
                : e.getMessage();
    return new SaveproofException("cannot write " + path + ": " + reason, e);
  }
}
