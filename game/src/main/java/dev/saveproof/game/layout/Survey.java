package dev.saveproof.game.layout;

import dev.saveproof.game.NoScriptsException;
import dev.saveproof.game.Unread;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.rojo.Omissions;
import dev.saveproof.game.source.Conventions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What one walk over a folder finds. It stays out of hidden folders and of packages. */
final class Survey {
  final List<Entry> projects = new ArrayList<>();
  final List<Entry> scripts = new ArrayList<>();
  final List<Entry> packageFolders = new ArrayList<>();
  final List<Entry> robloxFiles = new ArrayList<>();

  /** Folders that declare themselves the top of a game, by a repository or a configuration. */
  final Set<Entry> tops = new HashSet<>();

  private final Predicate<Path> unwanted;
  private final Omissions omissions;

  Survey(Entry root, Predicate<Path> unwanted, Omissions omissions) {
    this.unwanted = unwanted;
    this.omissions = omissions;
    if (root.isFolder()) {
      walk(root);
    } else {
      note(root);
    }
  }

  private void walk(Entry folder) {
    for (Entry entry : folder.children()) {
      String name = entry.name();
      if (name.equals(".git") || name.equals(EnclosingGame.CONFIGURATION)) {
        tops.add(folder);
      } else if (!entry.isFolder()) {
        note(entry);
      } else if (!isPassedOver(name, folder)) {
        if (Conventions.isPackageFolder(entry)) {
          packageFolders.add(entry);
        } else {
          walk(entry);
        }
      }
    }
  }

  private static boolean isPassedOver(String folder, Entry parent) {
    boolean isMavenOutput = folder.equals("target") && parent.child("pom.xml") != null;
    return isMavenOutput
        || folder.startsWith(".")
        || folder.equals("node_modules")
        || folder.equals("__MACOSX");
  }

  private void note(Entry file) {
    String name = file.name();
    if (name.startsWith("._") || name.startsWith(".#") || isToolFile(name)) {
      return;
    }
    if (!file.isFile()) {
      if (Names.isScript(name) || Names.isProject(name) || name.indexOf('.') < 0) {
        omissions.add(file, Unread.Kind.MISSING_PATH, "neither a file nor a folder is there");
      }
    } else if (Names.isScript(name)) {
      scripts.add(file);
    } else if (Names.isProject(name) && !unwanted.test(file.path())) {
      projects.add(file);
    } else if ((Names.isPlace(name) || Names.isModel(name)) && !unwanted.test(file.path())) {
      robloxFiles.add(file);
    }
  }

  /** Type definitions and settings, which are written in Luau but are no part of a game. */
  private static boolean isToolFile(String name) {
    return name.endsWith(".d.luau") || name.endsWith(".d.lua") || name.equals(".config.luau");
  }

  /** The refusal for a path that holds nothing to check. */
  NoScriptsException noScriptsIn(Entry scope) {
    for (Unread item : omissions.toList()) {
      if (item.kind() == Unread.Kind.INVALID_FILE && item.path().equals(scope.path())) {
        return new NoScriptsException(scope.path() + " is " + item.reason());
      }
      boolean isCause =
          item.kind() == Unread.Kind.MISSING_PATH || item.kind() == Unread.Kind.INVALID_FILE;
      if (isCause && item.path().startsWith(scope.path())) {
        String missing = scope.path().relativize(item.path()) + ": " + item.reason();
        return new NoScriptsException(scope.path() + " has no scripts (" + missing + ")");
      }
    }
    if (robloxFiles.contains(scope)) {
      return new NoScriptsException(scope.path() + " holds no scripts");
    }
    return new NoScriptsException(
        scope.isFolder()
            ? scope.path() + " has no scripts (.luau or .lua files)"
            : scope.path()
                + " is neither a script (.luau or .lua), a place, a model nor a project that has scripts");
  }
}
