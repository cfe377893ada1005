package dev.saveproof.game.place;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saveproof.game.disk.Embedded;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A place or model file, whichever format its name suggests. One without scripts is only skimmed
 * until its instances are asked for. Safe to use from any thread.
 */
public final class RobloxFile {
  private final Entry entry;
  private final Map<Item, Entry> scripts = new HashMap<>();
  private boolean isSkimmed;
  private @Nullable Item root;
  private @Nullable FormatException failure;

  public RobloxFile(Entry entry) {
    this.entry = entry;
  }

  public synchronized boolean holdsScripts() throws FormatException {
    if (!isSkimmed) {
      read(true);
    }
    if (failure != null) {
      throw failure;
    }
    return !scripts.isEmpty();
  }

  /** A folder of the file's top-level instances. */
  public synchronized Item root() throws FormatException {
    if (root == null && failure == null) {
      read(false);
    }
    if (failure != null) {
      throw failure;
    }
    return Objects.requireNonNull(root);
  }

  /** What stands for the file that a script would have; null for any other instance. */
  public synchronized @Nullable Entry entryOf(Item item) {
    return scripts.get(item);
  }

  private void read(boolean onlyForScripts) {
    isSkimmed = true;
    try {
      Limits limits = new Limits();
      new Limits().addBytes(entry.size());
      root = parse(entry.readOnce(), limits, onlyForScripts);
      if (root != null) {
        listScripts(root, entry, "", new Embedded(entry), limits);
      }
    } catch (FormatException e) {
      failure = e;
    }
  }

  private static @Nullable Item parse(byte[] bytes, Limits limits, boolean onlyForScripts)
      throws FormatException {
    int magicLength = Math.min(bytes.length, Chunks.MAGIC.length());
    if (new String(bytes, 0, magicLength, ISO_8859_1).equals(Chunks.MAGIC)) {
      BinaryReader reader = new BinaryReader(bytes, limits);
      return onlyForScripts && !reader.holdsScripts() ? null : reader.read();
    }
    XmlReader reader = new XmlReader(bytes, limits);
    return onlyForScripts && !reader.mayHoldScripts() ? null : reader.read();
  }

  /** Lays the scripts out as Rojo would, so that packages and tests are known as in a folder. */
  private void listScripts(Item item, Entry folder, String prefix, Embedded files, Limits limits)
      throws FormatException {
    for (Item child : item.children()) {
      if (!child.holdsScripts()) {
        continue;
      }
      String name = Names.fromLuau(child.name());
      String path = prefix + name;
      limits.addPath(path);
      boolean isFolder = false;
      for (Item grandchild : child.children()) {
        isFolder |= grandchild.holdsScripts();
      }
      Entry home = isFolder ? files.addFolder(folder, name) : folder;
      if (Item.isScript(child.className())) {
        limits.addScript();
        String fileName = isFolder ? "init.luau" : name + ".luau";
        scripts.put(child, files.addScript(home, fileName, path, child.source()));
      }
      listScripts(child, home, path + ".", files, limits);
    }
  }
}
