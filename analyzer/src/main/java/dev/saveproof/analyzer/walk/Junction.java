package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.value.Memory;
import dev.saveproof.analyzer.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A point where paths meet: the end of an {@code if}, a loop, a call, a pcall or a thread. */
final class Junction {
  private static final int CELLS_PER_STEP = 16;

  private final Walker walker;
  private final int mark;
  private final boolean wasFocused;
  private final List<Memory.Changes> paths = new ArrayList<>(0);
  private @Nullable Values values;
  private boolean isFocused;
  private int arrivals;

  Junction(Walker walker) {
    this.walker = walker;
    mark = walker.memory.mark();
    wasFocused = walker.isFocused;
  }

  int arrivals() {
    return arrivals;
  }

  /** The current path ends here. */
  void arrive(Values brought) {
    note(brought);
    walker.isAlive = false;
  }

  /** The current path may end here, and may go on. */
  void note(Values brought) {
    if (!walker.isAlive) {
      return;
    }
    arrivals++;
    // Paths that missed what the walk is about would only blur those that met it.
    if (isFocused && !walker.isFocused) {
      return;
    }
    if (walker.isFocused && !isFocused) {
      isFocused = true;
      paths.clear();
      values = null;
    }
    walker.spend((walker.memory.mark() - mark) / CELLS_PER_STEP);
    paths.add(walker.memory.changesSince(mark));
    values = values == null ? brought : values.or(brought);
  }

  /** Goes back to where the junction was opened, to walk another path from there. */
  void rewind() {
    walker.memory.undo(mark);
    walker.isAlive = true;
    walker.isFocused = wasFocused;
  }

  /** Ends the current path here too, and goes on from all that have arrived. */
  Values close(Values brought) {
    if (paths.isEmpty()) {
      return brought;
    }
    note(brought);
    rewind();
    walker.memory.merge(paths);
    walker.isFocused = isFocused;
    return Objects.requireNonNull(values);
  }
}
