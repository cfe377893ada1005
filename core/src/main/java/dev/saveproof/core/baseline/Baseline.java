package dev.saveproof.core.baseline;

import dev.saveproof.core.support.Accents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pairs today's findings with recorded ones. Each record accepts one finding at most. */
public final class Baseline {
  public static final String FILE_NAME = "saveproof.baseline.json";

  /** The ways to know a finding again, surest first. */
  private enum Likeness {
    UNCHANGED,
    FUNCTION_RENAMED,
    LINE_EDITED,
    FILE_MOVED
  }

  private final List<Mark> current;
  private final Set<Path> scripts;
  private final Set<Path> parents = new HashSet<>();
  private final BitSet accepted = new BitSet();
  private List<Mark> unmatched;

  /** Takes the paths of all the scripts that were read. */
  public Baseline(List<Mark> recorded, List<Mark> current, Set<Path> scripts) {
    this.current = current;
    this.scripts = scripts;
    for (Path script : scripts) {
      parents.add(script.getParent());
    }
    unmatched = recorded;
    for (Likeness likeness : Likeness.values()) {
      pair(likeness);
    }
  }

  private void pair(Likeness likeness) {
    Map<List<Object>, List<Mark>> waiting = new HashMap<>();
    List<Mark> left = new ArrayList<>();
    for (Mark mark : unmatched) {
      if (likeness != Likeness.FILE_MOVED || isGone(mark.path())) {
        waiting.computeIfAbsent(key(mark, likeness), key -> new ArrayList<>()).add(mark);
      } else {
        left.add(mark);
      }
    }
    for (int i = accepted.nextClearBit(0); i < current.size(); i = accepted.nextClearBit(i + 1)) {
      List<Mark> alike = waiting.get(key(current.get(i), likeness));
      if (alike != null && !alike.isEmpty()) {
        alike.remove(alike.size() - 1);
        accepted.set(i);
      }
    }
    waiting.values().forEach(left::addAll);
    unmatched = left;
  }

  private static List<Object> key(Mark mark, Likeness likeness) {
    Path path = Accents.composed(mark.path());
    return switch (likeness) {
      case UNCHANGED -> List.of(mark.rule(), path, mark.function(), mark.bareCode());
      case FUNCTION_RENAMED -> List.of(mark.rule(), path, mark.bareCode());
      case LINE_EDITED -> List.of(mark.rule(), path, mark.function(), mark.shape());
      case FILE_MOVED -> List.of(mark.rule(), mark.function(), mark.bareCode());
    };
  }

  /** Whether the current finding at an index is a recorded one. */
  public boolean accepts(int index) {
    return accepted.get(index);
  }

  /** The records that no finding answers to. */
  public List<Mark> unmatched() {
    return unmatched;
  }

  /** Whether a finding in a record's file would have been seen. */
  public boolean wasLookedFor(Mark mark) {
    return scripts.contains(mark.path()) || isGone(mark.path());
  }

  private boolean isGone(Path path) {
    Path parent = path.getParent();
    boolean isInUnreadPlace =
        !parents.contains(parent) && parent != null && Files.isRegularFile(parent);
    return !scripts.contains(path) && !Files.exists(path) && !isInUnreadPlace;
  }
}
