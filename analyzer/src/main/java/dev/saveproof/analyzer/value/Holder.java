package dev.saveproof.analyzer.value;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something with changeable places: an object, or the variables of a call. */
public abstract sealed class Holder permits Obj, Frame {
  /** The memory of the walk that made it, which alone writes {@link #cells}. */
  @Nullable Memory home;

  /** The mark of that memory when it was made. */
  int birth;

  @Nullable Cell life;
  @Nullable Map<Object, Cell> cells;

  /** What the walk that made it left under a key, if anything. */
  public @Nullable Value recorded(Object key) {
    Cell cell = cells == null ? null : cells.get(key);
    Value value = cell == null ? Value.NONE : cell.value.without(Atom.Basic.UNTOUCHED);
    return value.isNone() ? null : value;
  }

  public Set<Object> recordedKeys() {
    return cells == null ? Set.of() : cells.keySet();
  }
}
