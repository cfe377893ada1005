package dev.saveproof.core.support;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;

/** Writes a user's file so that it is whole, old or new, whenever the process dies. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Creates or replaces the file at an absolute path. Links and permissions stay as they are. */
  public static void write(Path path, byte[] content) {
    try {
      boolean exists = Files.exists(path);
      Path target = exists ? path.toRealPath() : path;
      Path folder = Objects.requireNonNull(target.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Path draft =
          folder.resolve(".saveproof-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
      try {
        try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
          if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
          }
          out.write(content);
          out.getFD().sync();
        }
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
      throw new SaveproofException("cannot write " + path + ": " + reason, e);
    }
  }
}
