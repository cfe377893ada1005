package dev.saveproof.core.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.core.support.SaveproofException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;

/** Creates files and their folders, replacing nothing. Unless kept, they go again on closing. */
final class NewFiles implements AutoCloseable {
  private final Deque<Path> made = new ArrayDeque<>();

  void create(Path file, String text) {
    try {
      createFolderOf(file);
      try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
        made.push(file);
        out.write(text.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw SaveproofException.cannot("create " + file, e);
    }
  }

  private void createFolderOf(Path path) throws IOException {
    Path folder = path.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      createFolderOf(folder);
      made.push(Files.createDirectory(folder));
    }
  }

  void keep() {
    made.clear();
  }

  @Override
  public void close() {
    for (Path path : made) {
      try {
        Files.delete(path);
      } catch (IOException e) {
        throw new SaveproofException("init failed, and could not remove " + path, e);
      }
    }
  }
}
