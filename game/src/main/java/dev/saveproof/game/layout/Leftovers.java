package dev.saveproof.game.layout;

import dev.saveproof.game.SourceFile.Ownership;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.source.ScriptFile;
import dev.saveproof.game.source.Sources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells stale copies from the unmapped scripts that belong to a game. Run beside the live scripts,
 * a copy would supply a save that the game lacks, or race with one that it has.
 */
final class Leftovers {
  private static final List<String> STALE_WORDS =
      List.of(
          "legacy",
          "old",
          "archive",
          "archived",
          "backup",
          "backups",
          "bak",
          "deprecated",
          "unused",
          "obsolete",
          "trash");

  /** Names that Studio hands out, which two scripts share without being copies. */
  private static final List<String> STOCK_NAMES = List.of("Script", "LocalScript", "ModuleScript");

  private Leftovers() {}

  static boolean soundsStale(String name) {
    return !Collections.disjoint(Names.words(name), STALE_WORDS);
  }

  /** Takes the stale ones out of a draft's strays, and groups them by the folder they came in. */
  static Map<Entry, List<Entry>> takeFrom(Draft draft, Projects projects, Sources sources) {
    Map<Entry, List<Entry>> stale = new LinkedHashMap<>();
    Map<Entry, List<Entry>> undecided = new LinkedHashMap<>();
    List<Entry> live = new ArrayList<>();
    for (Entry stray : draft.strays) {
      Entry folder = staleFolderOf(stray, draft);
      if (stray.isScript() && sources.of(stray).ownershipByPath() == Ownership.TEST) {
        live.add(stray);
      } else if (folder != null) {
        Homes.listAt(stale, folder).add(stray);
      } else if (draft.mapped.isEmpty() || stray.isFolder()) {
        live.add(stray);
      } else if (projects.ignores(stray) || soundsStale(stray.name())) {
        Homes.listAt(stale, draft.folder).add(stray);
      } else {
        Homes.listAt(undecided, unusedPartOf(stray, draft)).add(stray);
      }
    }
    Set<String> liveNames = undecided.isEmpty() ? Set.of() : namesIn(draft);
    for (Map.Entry<Entry, List<Entry>> group : undecided.entrySet()) {
      Entry folder = group.getKey().isFolder() ? group.getKey() : draft.folder;
      (areMostlyCopies(group.getValue(), liveNames) ? Homes.listAt(stale, folder) : live)
          .addAll(group.getValue());
    }
    if (live.isEmpty() && draft.mapped.isEmpty() && stale.size() == 1) {
      return Map.of();
    }
    draft.strays.clear();
    draft.strays.addAll(live);
    return stale;
  }

  /** Inside a service's folder, scripts run whatever their own folder is called. */
  private static @Nullable Entry staleFolderOf(Entry stray, Draft draft) {
    if (Services.isUnmistakable(draft.folder.name())) {
      return null;
    }
    for (Entry step : stray.stepsFrom(draft.folder)) {
      if (step == stray || (draft.mapped.isEmpty() && Services.namedBy(step) != null)) {
        return null;
      }
      if (soundsStale(step.name()) && !draft.uses(step)) {
        return step;
      }
    }
    return null;
  }

  /** The largest folder around a stray that holds nothing mapped, or else the stray itself. */
  private static Entry unusedPartOf(Entry stray, Draft draft) {
    for (Entry step : stray.stepsFrom(draft.folder)) {
      if (!draft.uses(step)) {
        return step;
      }
    }
    return stray;
  }

  private static boolean areMostlyCopies(List<Entry> scripts, Set<String> liveNames) {
    int copies = 0;
    for (Entry script : scripts) {
      copies += liveNames.contains(nameOf(script)) ? 1 : 0;
    }
    return 2 * copies > scripts.size();
  }

  private static Set<String> namesIn(Draft draft) {
    Set<String> names = new HashSet<>();
    for (ScriptFile file : draft.mapped) {
      if (file.ownershipByPath() == Ownership.OWN) {
        names.add(nameOf(file.entry()));
      }
    }
    names.removeAll(STOCK_NAMES);
    return names;
  }

  private static String nameOf(Entry script) {
    ScriptName name = ScriptName.of(script.name());
    Entry folder = script.parent();
    return name.isInit() && folder != null ? folder.name() : name.name();
  }
}
