package dev.saveproof.game.layout;

import dev.saveproof.game.disk.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shares out the scripts that no project maps among games, making new ones where needed. */
final class Homes {
  private final Entry root;
  private final List<Draft> drafts;
  private final Map<Entry, List<Draft>> projectsByFolder = new HashMap<>();
  private final Set<Entry> tops;
  private int places;

  /** Adds to {@code drafts}. */
  Homes(Entry root, Set<Entry> declaredTops, List<Draft> drafts) {
    this.root = root;
    this.drafts = drafts;
    this.tops = new HashSet<>(declaredTops);
    for (Draft draft : drafts) {
      tops.add(draft.folder);
      listAt(projectsByFolder, draft.folder).add(draft);
      places += draft.isRojoPlace ? 1 : 0;
    }
  }

  void assign(List<Entry> strays) {
    Map<Entry, List<Entry>> withoutProject = new LinkedHashMap<>();
    for (Entry stray : strays) {
      Entry top = topOf(stray);
      List<Draft> projects = projectsByFolder.get(top);
      if (projects == null) {
        listAt(withoutProject, top).add(stray);
      } else {
        nearest(projects, stray).strays.add(stray);
      }
    }
    for (Map.Entry<Entry, List<Entry>> folder : withoutProject.entrySet()) {
      splitIntoPlaces(folder.getKey(), folder.getValue());
    }
  }

  private Entry topOf(Entry stray) {
    Entry below = stray;
    for (Entry at = stray.parent(); at != null && at != root; below = at, at = at.parent()) {
      if (tops.contains(at)) {
        return root.isFolder() ? at : root;
      }
    }
    // Beside several projects and under none, each folder is one more of the collection.
    boolean isCollection = places > 1 && !projectsByFolder.containsKey(root);
    return isCollection && below != stray && !isServiceOrSide(below) ? below : root;
  }

  private static boolean isServiceOrSide(Entry folder) {
    return Services.namedBy(folder) != null || Services.isSide(folder.name());
  }

  private static Draft nearest(List<Draft> projects, Entry stray) {
    for (Entry at = stray.parent(); at != null && projects.size() > 1; at = at.parent()) {
      for (Draft project : projects) {
        if (project.uses(at)) {
          return project;
        }
      }
    }
    return projects.get(0);
  }

  /** A place has one ServerScriptService, so each folder that holds one is a place. */
  private void splitIntoPlaces(Entry top, List<Entry> strays) {
    Map<Entry, List<Entry>> byPlace = new LinkedHashMap<>();
    for (Entry stray : strays) {
      Entry holder = holderOfServerScripts(stray, top);
      if (holder != null) {
        listAt(byPlace, holder);
      }
    }
    if (byPlace.size() < 2) {
      addDraft(top, strays);
      return;
    }
    List<Entry> common = new ArrayList<>();
    List<Entry> rest = new ArrayList<>();
    for (Entry stray : strays) {
      Entry place = stray.parent();
      while (place != null && !byPlace.containsKey(place)) {
        place = place.parent();
      }
      if (place != null) {
        listAt(byPlace, place).add(stray);
      } else {
        (stray.isFolder() || Whereabouts.of(stray, top).side() != null ? common : rest).add(stray);
      }
    }
    for (Map.Entry<Entry, List<Entry>> place : byPlace.entrySet()) {
      addDraft(place.getKey(), place.getValue()).strays.addAll(common);
    }
    if (!rest.isEmpty()) {
      addDraft(top, rest);
    }
  }

  private static @Nullable Entry holderOfServerScripts(Entry stray, Entry top) {
    for (Entry step : stray.stepsFrom(top)) {
      if (Leftovers.soundsStale(step.name())) {
        return null;
      }
      if (step.isFolder() && Services.SERVER.equals(Services.namedBy(step))) {
        return step.parent();
      }
    }
    return null;
  }

  private Draft addDraft(Entry top, List<Entry> strays) {
    String name = top.isFolder() ? top.name() : ScriptName.of(top.name()).name();
    Draft draft = new Draft(name, top, Draft.emptyPlace(), false);
    draft.strays.addAll(strays);
    drafts.add(draft);
    return draft;
  }

  static <T> List<T> listAt(Map<Entry, List<T>> lists, Entry key) {
    List<T> list = lists.get(key);
    if (list == null) {
      list = new ArrayList<>();
      lists.put(key, list);
    }
    return list;
  }
}
