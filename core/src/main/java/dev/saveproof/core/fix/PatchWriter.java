package dev.saveproof.core.fix;

import dev.saveproof.core.support.AtomicFile;
import dev.saveproof.core.support.SaveproofException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts changes on disk. They were verified together, so none is written unless all can be. */
final class PatchWriter {
  private PatchWriter() {}

  static void write(List<FileChange> changes) {
    Map<Path, FileChange> byFile = new LinkedHashMap<>();
    for (FileChange change : changes) {
      requireUnchanged(change);
      FileChange twin = byFile.put(change.realPath(), change);
      if (twin != null && !Arrays.equals(twin.after().bytes(), change.after().bytes())) {
        throw refusal(
            change,
            "is a link to the same file as "
                + twin.before().path()
                + ", which needs another patch");
      }
    }
    Map<Path, byte[]> patched = new LinkedHashMap<>();
    byFile.forEach((file, change) -> patched.put(file, change.after().bytes()));
    try {
      AtomicFile.writeAll(patched);
    } catch (SaveproofException failure) {
      // On Windows, a file that another program holds open fails only as it is replaced.
      byFile.values().stream()
          .filter(change -> holds(change, change.after().bytes()))
          .forEach(change -> AtomicFile.write(change.realPath(), change.before().bytes()));
      throw failure;
    }
  }

  private static boolean holds(FileChange change, byte[] content) {
    try {
      return Arrays.equals(Files.readAllBytes(change.realPath()), content);
    } catch (IOException e) {
      throw refusal(change, "can no longer be read");
    }
  }

  private static void requireUnchanged(FileChange change) {
    if (!holds(change, change.before().bytes())) {
      throw refusal(change, "has changed since it was read");
    }
    // Replacing a file needs no permission on the file itself.
    if (!Files.isWritable(change.realPath())) {
      throw refusal(change, "is read-only");
    }
  }

  private static SaveproofException refusal(FileChange change, String problem) {
    return new SaveproofException(
        change.before().path() + " " + problem + ", so nothing was written");
  }
}
