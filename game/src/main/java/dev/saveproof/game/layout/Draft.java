package dev.saveproof.game.layout;

import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.source.ScriptFile;
import dev.saveproof.game.tree.Instance;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A game that can still take in scripts. */
final class Draft {
  final String name;
  final Entry folder;
  final Instance root;

  /** Whether a project made it, and that project describes a whole place. */
  final boolean isRojoPlace;

  /** The script files that its project maps. */
  final Set<ScriptFile> mapped;

  /** The scripts and package folders that it is to take in, though no project maps them. */
  final List<Entry> strays = new ArrayList<>();

  private final Set<Entry> foldersInUse = new HashSet<>();

  Draft(String name, Entry folder, Instance root, boolean isRojoPlace) {
    this.name = name;
    this.folder = folder;
    this.root = root;
    this.isRojoPlace = isRojoPlace;
    this.mapped = scriptFilesIn(root);
  }

  static Instance emptyPlace() {
    return new Instance("game", "DataModel");
  }

  static Set<ScriptFile> scriptFilesIn(Instance tree) {
    Set<ScriptFile> files = new LinkedHashSet<>();
    for (Instance instance : tree.withSources()) {
      if (instance.source() instanceof ScriptFile file) {
        files.add(file);
      }
    }
    return files;
  }

  /** Whether the project maps a script in or below a folder. */
  boolean uses(Entry someFolder) {
    if (foldersInUse.isEmpty()) {
      for (ScriptFile file : mapped) {
        Entry above = file.entry().parent();
        while (above != null && foldersInUse.add(above)) {
          above = above.parent();
        }
      }
    }
    return foldersInUse.contains(someFolder);
  }
}
