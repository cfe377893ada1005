package dev.saveproof.core.editor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Where the bytes of one version of a text are in another. */
final class Alignment {
  /** Past this many new lines the texts are hardly related, and comparing them would be slow. */
  private static final int MAX_NEW_LINES = 1_000;

  private final List<Hunk> hunks = new ArrayList<>();
  private final byte[] before;
  private final byte[] after;

  private record Hunk(int oldStart, int oldEnd, int newStart, int newEnd) {}

  Alignment(byte[] before, byte[] after) {
    this.before = before;
    this.after = after;
    if (Arrays.equals(before, after)) {
      return;
    }
    Hunk whole = trimmed(new Hunk(0, before.length, 0, after.length));
    int[] oldStarts = lineStarts(before, whole.oldStart, whole.oldEnd);
    int[] newStarts = lineStarts(after, whole.newStart, whole.newEnd);
    List<String> oldLines = lines(before, oldStarts);
    List<String> newLines = lines(after, newStarts);
    if (countAbsent(newLines, oldLines) + countAbsent(oldLines, newLines) > 2 * MAX_NEW_LINES) {
      hunks.add(whole);
      return;
    }
    for (AbstractDelta<String> delta :
        DiffUtils.diff(oldLines, newLines, new MyersDiffWithLinearSpace<String>()).getDeltas()) {
      int from = delta.getSource().getPosition();
      int to = delta.getTarget().getPosition();
      add(oldStarts, from, delta.getSource().size(), newStarts, to, delta.getTarget().size());
    }
    hunks.replaceAll(this::trimmed);
  }

  /** The algorithm gives a changed line as a removal and an insertion, which belong together. */
  private void add(int[] oldStarts, int from, int removed, int[] newStarts, int to, int added) {
    Hunk next =
        new Hunk(oldStarts[from], oldStarts[from + removed], newStarts[to], newStarts[to + added]);
    Hunk last = hunks.isEmpty() ? null : hunks.get(hunks.size() - 1);
    if (last != null && last.oldEnd == next.oldStart) {
      hunks.set(hunks.size() - 1, new Hunk(last.oldStart, next.oldEnd, last.newStart, next.newEnd));
    } else {
      hunks.add(next);
    }
  }

  /** Where a span that started at an offset starts now. Text inserted there stays outside it. */
  int start(int offset) {
    int moved = offset;
    for (Hunk hunk : hunks) {
      if (hunk.oldEnd <= offset) {
        moved = offset + hunk.newEnd - hunk.oldEnd;
      } else if (hunk.oldStart <= offset) {
        moved = hunk.newStart;
      }
    }
    return moved;
  }

  /** Where a span ends now, which is never before its start. */
  int end(int start, int end) {
    int moved = end;
    for (Hunk hunk : hunks) {
      if (hunk.oldStart < end) {
        moved = hunk.newEnd + Math.max(0, end - hunk.oldEnd);
      }
    }
    return Math.max(start(start), moved);
  }

  private Hunk trimmed(Hunk hunk) {
    int mismatch =
        Arrays.mismatch(before, hunk.oldStart, hunk.oldEnd, after, hunk.newStart, hunk.newEnd);
    int head = mismatch < 0 ? hunk.oldEnd - hunk.oldStart : mismatch;
    int oldEnd = hunk.oldEnd;
    int newEnd = hunk.newEnd;
    while (oldEnd > hunk.oldStart + head
        && newEnd > hunk.newStart + head
        && before[oldEnd - 1] == after[newEnd - 1]) {
      oldEnd--;
      newEnd--;
    }
    return new Hunk(hunk.oldStart + head, oldEnd, hunk.newStart + head, newEnd);
  }

  /** The start of each line between two offsets, and then the second offset. */
  private static int[] lineStarts(byte[] text, int from, int to) {
    return IntStream.rangeClosed(from, to)
        .filter(at -> at == from || at == to || text[at - 1] == '\n')
        .toArray();
  }

  private static List<String> lines(byte[] text, int[] starts) {
    return IntStream.range(1, starts.length)
        .mapToObj(i -> new String(text, starts[i - 1], starts[i] - starts[i - 1], ISO_8859_1))
        .toList();
  }

  private static long countAbsent(List<String> lines, List<String> others) {
    Set<String> present = new HashSet<>(others);
    return lines.stream().filter(line -> !present.contains(line)).count();
  }
}
