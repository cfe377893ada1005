package dev.saveproof.game.source;

import dev.saveproof.game.SourceFile.Ownership;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.place.RobloxFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hands out the one {@link ScriptFile} of each file. */
public final class Sources {
  private final Entry root;
  private final Map<Entry, ScriptFile> files = new HashMap<>();
  private final Map<Entry, DataFile> dataFiles = new HashMap<>();
  private final Map<Entry, @Nullable Entry> scriptsAround = new HashMap<>();
  private final Map<Entry, Ownership> folders = new HashMap<>();
  private final Map<Path, Text> texts = new HashMap<>();
  private final Map<Entry, RobloxFile> robloxFiles = new HashMap<>();
  private boolean reused;

  /** The names of {@code root} and of the folders above it say nothing about ownership. */
  public Sources(Entry root) {
    this.root = root;
  }

  /**
   * Sources that start afresh, but for what these have read and parsed, and for the replacements.
   */
  public Sources with(Map<Path, byte[]> replacements) {
    Sources next = new Sources(root);
    next.reused = true;
    next.texts.putAll(texts);
    next.robloxFiles.putAll(robloxFiles);
    for (Map.Entry<Path, byte[]> replacement : replacements.entrySet()) {
      Text text = texts.get(replacement.getKey());
      if (text != null) {
        next.texts.put(replacement.getKey(), text.replacedBy(replacement.getValue()));
      }
    }
    return next;
  }

  /** Whether these follow an earlier layout, which has parsed nearly all that is needed. */
  public boolean areReused() {
    return reused;
  }

  private Text textOf(Entry entry, DataFile.@Nullable Format format) {
    Text text = texts.get(entry.path());
    if (text == null) {
      text = new Text(entry, format);
      texts.put(entry.path(), text);
    }
    return text;
  }

  public ScriptFile of(Entry entry) {
    Entry original = entry.original();
    ScriptFile file = files.get(original);
    if (file == null) {
      Ownership ownership = ownershipOf(original.parent());
      if (ownership == Ownership.OWN && Conventions.isTestFile(original.name())) {
        ownership = Ownership.TEST;
      }
      file = new ScriptFile(original, textOf(original, null), ownership, containerOf(original));
      files.put(original, file);
    }
    return file;
  }

  public DataFile dataOf(Entry entry, DataFile.Format format) {
    DataFile file = dataFiles.get(entry);
    if (file == null) {
      file = new DataFile(entry, textOf(entry, format));
      dataFiles.put(entry, file);
    }
    return file;
  }

  public RobloxFile robloxFileOf(Entry entry) {
    RobloxFile file = robloxFiles.get(entry.original());
    if (file == null) {
      file = new RobloxFile(entry.original());
      robloxFiles.put(entry.original(), file);
    }
    return file;
  }

  /** Whose code a folder holds, as far as its path tells. */
  public Ownership ownershipOf(@Nullable Entry folder) {
    if (folder == null) {
      return Ownership.OWN;
    }
    Ownership ownership = folders.get(folder);
    if (ownership == null) {
      ownership = root.isWithin(folder) ? Ownership.OWN : judge(folder);
      folders.put(folder, ownership);
    }
    return ownership;
  }

  private Ownership judge(Entry folder) {
    Ownership above = ownershipOf(folder.parent());
    if (above == Ownership.VENDORED || Conventions.isPackageFolder(folder)) {
      return Ownership.VENDORED;
    }
    return Conventions.isTestFolder(folder) ? Ownership.TEST : above;
  }

  /** The nearest script that has this one among its descendants. */
  private @Nullable ScriptFile containerOf(Entry file) {
    Entry script = scriptAround(file.parent());
    if (script == file && Names.isInitScript(file.name())) {
      script = scriptAround(Objects.requireNonNull(file.parent()).parent());
    }
    return script == null || script == file ? null : of(script);
  }

  /** The script that a folder, or the nearest one above it, stands for. */
  private @Nullable Entry scriptAround(@Nullable Entry folder) {
    if (folder == null) {
      return null;
    }
    Entry script = scriptsAround.get(folder);
    if (script == null && !scriptsAround.containsKey(folder) && folder.isWithin(root)) {
      script = Names.initScriptOf(folder);
      if (script == null && folder != root) {
        script = scriptBeside(folder);
      }
      // A linked script may lie below the folder that it stands for, and so contain itself.
      if (script == null || script.original() != script) {
        script = scriptAround(folder.parent());
      }
      scriptsAround.put(folder, script);
    }
    return script;
  }

  /** Exports from Studio put a script's children in a folder of the same name. */
  private static @Nullable Entry scriptBeside(Entry folder) {
    Entry parent = folder.parent();
    if (parent == null) {
      return null;
    }
    Entry script = parent.child(folder.name() + ".lua");
    script = script != null ? script : parent.child(folder.name() + ".luau");
    return script != null && script.isFile() ? script : null;
  }
}
