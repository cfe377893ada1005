package dev.saveproof.runtime.vm;

/**
 * What scripts may use.
 *
 * @param steps for each outermost {@link Coroutine#resume} or {@link Vm#call}, with all that runs
 *     inside it. A step is about one call or one turn of a short loop.
 * @param memoryBytes the estimated size of everything that the VM can reach
 */
public record Limits(long steps, long memoryBytes) {
  public static final Limits DEFAULT = new Limits(20_000_000, 64L << 20);
}
