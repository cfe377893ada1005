package dev.saveproof.game.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Entries from texts that are not on disk. */
public final class Memory implements Storage {
  private final Map<Entry, List<Entry>> children = new HashMap<>();
  private final Map<Entry, byte[]> contents = new HashMap<>();

  private Memory() {}

  /** A folder, said to lie at {@code root}, that holds these files and nothing else. */
  public static Entry folderOf(Path root, Map<String, String> filesByRelativePath) {
    Memory memory = new Memory();
    Entry top = new Entry(memory, null, root, "game", Entry.Kind.FOLDER, 0, false);
    Map<Path, Entry> folders = new HashMap<>();
    for (Map.Entry<String, String> file : filesByRelativePath.entrySet()) {
      String[] names = file.getKey().split("/", -1);
      Entry folder = top;
      for (int i = 0; i < names.length - 1; i++) {
        Entry next = folders.get(folder.path().resolve(names[i]));
        if (next == null) {
          next = memory.add(folder, names[i], Entry.Kind.FOLDER, 0);
          folders.put(next.path(), next);
        }
        folder = next;
      }
      byte[] bytes = file.getValue().getBytes(UTF_8);
      memory.contents.put(
          memory.add(folder, names[names.length - 1], Entry.Kind.FILE, bytes.length), bytes);
    }
    return top;
  }

  private Entry add(Entry folder, String name, Entry.Kind kind, int size) {
    Entry entry = new Entry(this, folder, folder.path().resolve(name), name, kind, size, false);
    children.computeIfAbsent(folder, unused -> new ArrayList<>()).add(entry);
    return entry;
  }

  @Override
  public List<Entry> list(Entry folder) {
    return new ArrayList<>(children.getOrDefault(folder, List.of()));
  }

  @Override
  public byte[] read(Entry file) {
    return Objects.requireNonNull(contents.get(file));
  }
}
