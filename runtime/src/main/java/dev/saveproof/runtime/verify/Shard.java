package dev.saveproof.runtime.verify;

/** Part {@code index} of {@code count} equal parts of the runs, counted from 1. */
public record Shard(int index, int count) {
  public static final Shard ALL = new Shard(1, 1);

  public Shard {
    if (index < 1 || index > count) {
      throw new IllegalArgumentException("a shard is I/N with I from 1 to N");
    }
  }

  /** Whether the job at this position, counted from 0, falls to this shard. */
  public boolean owns(int position) {
    return position % count == index - 1;
  }
}
