package dev.saveproof.game.disk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saveproof.game.SourceFile.Embedding;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Entries for the scripts inside a place or model file, which lie below that file's own entry. */
public final class Embedded implements Storage {
  private record Script(Embedding embedding, String source) {}

  private final Entry file;
  private final Map<Entry, List<Entry>> children = new HashMap<>();
  private final Map<Entry, Script> scripts = new HashMap<>();

  /** By the last name in lower case, since Windows takes paths that differ in case for one. */
  private final Map<String, Integer> pathsInUse = new HashMap<>();

  public Embedded(Entry file) {
    this.file = file;
  }

  public Entry addFolder(Entry parent, String name) {
    Entry folder = new Entry(this, parent, file.path(), name, Entry.Kind.FOLDER, 0, false);
    children.put(folder, new ArrayList<>());
    return listed(folder, parent);
  }

  /** Takes the source with one char for each byte. */
  public Entry addScript(Entry parent, String name, String instancePath, String source) {
    Path path = pathFor(instancePath);
    Entry script = new Entry(this, parent, path, name, Entry.Kind.FILE, source.length(), false);
    scripts.put(script, new Script(new Embedding(file.path(), instancePath), source));
    return listed(script, parent);
  }

  private Entry listed(Entry entry, Entry parent) {
    List<Entry> siblings = children.get(parent);
    if (siblings != null) {
      siblings.add(entry);
    }
    return entry;
  }

  private Path pathFor(String instancePath) {
    try {
      return file.path().resolve(unused(asFileName(instancePath, Character.MAX_VALUE)));
    } catch (InvalidPathException e) {
      // Without a UTF-8 locale, a path cannot hold accents.
      return file.path().resolve(unused(asFileName(instancePath, '~')));
    }
  }

  /** One name that every system accepts, and that cannot lead out of the file. */
  private static String asFileName(String instancePath, char highest) {
    char[] name = (instancePath.isEmpty() ? "_" : instancePath).toCharArray();
    for (int i = 0; i < name.length; i++) {
      String refused = i == name.length - 1 ? "<>:\"/\\|?*. " : "<>:\"/\\|?*";
      if (name[i] < ' ' || name[i] > highest || refused.indexOf(name[i]) >= 0) {
        name[i] = '_';
      }
    }
    return new String(name);
  }

  /** Siblings may share a name, so the second of a path gets "(2)". */
  private String unused(String name) {
    int count = pathsInUse.getOrDefault(Names.lowerCase(name), 0);
    String free = name;
    if (count > 0) {
      do {
        free = name + " (" + ++count + ")";
      } while (pathsInUse.containsKey(Names.lowerCase(free)));
      pathsInUse.put(Names.lowerCase(name), count);
    }
    pathsInUse.put(Names.lowerCase(free), 1);
    return free;
  }

  @Nullable Embedding embeddingOf(Entry entry) {
    Script script = scripts.get(entry);
    return script == null ? null : script.embedding;
  }

  @Override
  public List<Entry> list(Entry folder) {
    return new ArrayList<>(children.getOrDefault(folder, List.of()));
  }

  @Override
  public byte[] read(Entry script) {
    return Objects.requireNonNull(scripts.get(script)).source.getBytes(ISO_8859_1);
  }
}
