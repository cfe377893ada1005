package dev.saveproof.game.layout;

import dev.saveproof.game.Script.Role;
import dev.saveproof.game.SourceFile.Ownership;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.rojo.Descriptions;
import dev.saveproof.game.rojo.Omissions;
import dev.saveproof.game.rojo.Snapshots;
import dev.saveproof.game.source.Clues;
import dev.saveproof.game.source.ScriptFile;
import dev.saveproof.game.source.Sources;
import dev.saveproof.game.tree.Instance;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives scripts that no project maps a place in a tree, and a role. */
final class Inference {
  private final Instance root;
  private final Sources sources;
  private final Descriptions descriptions;
  private final Snapshots snapshots;
  private final Set<Entry> described = new HashSet<>();

  Inference(Instance root, Sources sources, Omissions omissions) {
    this.root = root;
    this.sources = sources;
    this.descriptions = new Descriptions(omissions);
    this.snapshots = new Snapshots(sources, omissions);
  }

  /** Adds scripts, models and package folders, going by their paths from {@code base}. */
  void place(List<Entry> entries, Entry base) {
    List<ScriptFile> undeclared = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry.isScript() && ScriptName.of(entry.name()).role() == null) {
        undeclared.add(sources.of(entry));
      }
    }
    if (!sources.areReused()) {
      ParallelParse.start(List.of(), undeclared).run();
    }
    for (Entry entry : entries) {
      Whereabouts where = Whereabouts.of(entry, base);
      if (entry.isScript()) {
        placeScript(entry, where);
      } else {
        placePackages(entry, where);
      }
    }
  }

  private void placePackages(Entry folder, Whereabouts where) {
    Instance packages = snapshots.ofEntry(folder);
    if (packages != null) {
      boolean isShared = where.side() == null && folder.name().equals("Packages");
      (isShared ? Services.in(root, Services.SHARED) : parentFor(where)).add(packages);
    }
  }

  private void placeScript(Entry entry, Whereabouts where) {
    ScriptName name = ScriptName.of(entry.name());
    Instance parent = parentFor(where);
    boolean standsForFolder = name.isInit() && !where.folders().isEmpty();
    Instance script = standsForFolder ? parent : parent.childOrNew(name.name(), "Folder");
    if (script.source() != null || (!standsForFolder && !script.className().equals("Folder"))) {
      script = new Instance(name.name(), "Folder");
      parent.add(script);
    }
    ScriptFile file = sources.of(entry);
    Role role = name.role() != null ? name.role() : guessRole(file, where);
    script.setSource(file, false);
    script.setClassName(
        role == Role.MODULE ? "ModuleScript" : role == Role.CLIENT ? "LocalScript" : "Script");
    descriptions.applyMeta(entry.parent(), name.name(), script);
    boolean placeDecides =
        (role == Role.SERVER && where.isExact()) || script.properties().containsKey("RunContext");
    if (role != Role.MODULE && file.ownershipByPath() == Ownership.TEST) {
      script.assumeRole(Role.DORMANT);
    } else if (!placeDecides) {
      script.assumeRole(role);
    }
  }

  private static Role guessRole(ScriptFile file, Whereabouts where) {
    Clues clues = file.clues();
    if (clues == Clues.MODULE || clues == Clues.TOOL) {
      return clues == Clues.MODULE ? Role.MODULE : Role.DORMANT;
    }
    if (file.parse().error() != null && hasDeclaredSibling(file.entry())) {
      return Role.MODULE;
    }
    return switch (String.valueOf(where.side())) {
      case Services.SERVER -> Role.SERVER;
      case Services.CLIENT, "ReplicatedFirst" -> Role.CLIENT;
      case "StarterGui", "StarterPlayer", "StarterCharacterScripts" ->
          clues == Clues.SERVER ? Role.SERVER : Role.CLIENT;
      default -> clues == Clues.CLIENT ? Role.CLIENT : Role.SERVER;
    };
  }

  /** Where scripts are marked {@code .server}, an unmarked file is a module. */
  private static boolean hasDeclaredSibling(Entry file) {
    Entry folder = file.parent();
    for (Entry sibling : folder == null ? List.<Entry>of() : folder.children()) {
      if (Names.isScript(sibling.name()) && ScriptName.of(sibling.name()).role() == Role.SERVER) {
        return true;
      }
    }
    return false;
  }

  private Instance parentFor(Whereabouts where) {
    Instance at = Services.in(root, where.service());
    boolean isSideFolder = !where.isExact() && where.service().equals(where.side());
    for (Entry folder : where.folders()) {
      String name = folder.name();
      if (isSideFolder && Services.isSide(name)) {
        // As in Rojo's template: src/server is ServerScriptService.Server.
        name = Character.toUpperCase(name.charAt(0)) + name.substring(1);
      }
      isSideFolder = false;
      at = at.childOrNew(name, "Folder");
      if (described.add(folder)) {
        descriptions.applyMeta(folder, "init", at);
      }
    }
    return at;
  }
}
