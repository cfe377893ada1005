package dev.saveproof.core.report;

import dev.saveproof.game.Unread;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Says what was not read in a line for each kind, however many paths there are. */
final class UnreadText {
  private static final int MAX_PATHS_NAMED = 3;

  private UnreadText() {}

  static Page draw(Page page, List<Unread> unread) {
    page.add(Ink.MAGENTA, "not read");
    page.add(Ink.BOLD, ": this report cannot vouch for these paths").endLine();
    Map<String, List<Unread>> groups = new TreeMap<>();
    for (Unread item : unread) {
      // Each package manager has its own command.
      boolean isPackages = item.kind() == Unread.Kind.MISSING_PACKAGES;
      String key = item.kind().name() + (isPackages ? item.reason() : "");
      Lists.at(groups, key).add(item);
    }
    for (List<Unread> group : groups.values()) {
      page.add("  - " + paths(group, page.style) + ": " + reason(group)).endLine();
    }
    return page;
  }

  private static String paths(List<Unread> group, ReportStyle style) {
    int named = group.size() > MAX_PATHS_NAMED ? MAX_PATHS_NAMED - 1 : group.size();
    List<String> paths = new ArrayList<>();
    for (Unread item : group.subList(0, named)) {
      paths.add(style.show(item.path()));
    }
    if (named < group.size()) {
      paths.add((group.size() - named) + " more");
    }
    return Words.list(paths, "and");
  }

  private static String reason(List<Unread> group) {
    Unread first = group.get(0);
    for (Unread item : group) {
      if (!item.reason().equals(first.reason())) {
        return switch (first.kind()) {
          case PLACE_FILE, MODEL_FILE -> "these may hold scripts";
          case MISSING_PATH, MISSING_PACKAGES -> "named by a project or a link, but missing";
          case INVALID_FILE -> "not valid; `--format json` says why";
        };
      }
    }
    return first.reason();
  }
}
