package dev.saveproof.analyzer.value;

import org.jspecify.annotations.Nullable;

/** One changeable place of a {@link Holder}, in one walk's memory. */
final class Cell {
  /** Set while its holder exists, for a holder that this walk made. */
  final @Nullable Cell life;

  Value value = Value.UNTOUCHED;

  // Scratch space for Memory, which spares it a map per branch.
  int stamp;
  Value seen = Value.NONE;

  Cell(@Nullable Cell life) {
    this.life = life;
  }
}
