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
  private final boolean hadFailed;
  private final List<Memory.Changes> paths = new ArrayList<>(0);
  private @Nullable Values values;
  private boolean hasFailed;
  private int arrivals;

  Junction(Walker walker) {
    this.walker = walker;
    mark = walker.memory.mark();
    hadFailed = walker.hasFailed;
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
    // A walk that assumes a failure is about the paths that met it; others would only blur them.
    if (hasFailed && !walker.hasFailed) {
      return;
    }
    if (walker.hasFailed && !hasFailed) {
      hasFailed = true;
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
    walker.hasFailed = hadFailed;
  }

  /** Ends the current path here too, and goes on from all that have arrived. */
  Values close(Values brought) {
    if (paths.isEmpty()) {
      return brought;
    }
    note(brought);
    rewind();
    walker.memory.merge(paths);
    walker.hasFailed = hasFailed;
    return Objects.requireNonNull(values);
  }
}
