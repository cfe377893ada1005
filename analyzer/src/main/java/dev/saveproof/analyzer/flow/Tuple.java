package dev.saveproof.analyzer.flow;

import org.jspecify.annotations.Nullable;

/** The arguments or the results of a call, by position. */
interface Tuple {
  /** How many values of a call or of {@code ...} are followed. */
  int TAIL = 4;

  Tuple NONE = index -> null;

  /** Null where nothing of interest can stand. */
  @Nullable Slot at(int index);

  default Tuple drop(int count) {
    return index -> at(index + count);
  }

  default Tuple after(@Nullable Slot first) {
    return index -> index == 0 ? first : at(index - 1);
  }
}
