package dev.saveproof.runtime.vm;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that a VM learns about the outside world, and all that it tells it. */
public interface Host {
  /** A line from {@code print}, as a Luau string without its line end. */
  void print(String line);

  /** Seconds since 1970, for {@code os.time} and {@code os.date}. Local time is UTC. */
  double unixTime();

  /** Seconds since any fixed moment, for {@code os.clock}. */
  double clock();

  /**
   * Hands over the Luau values that only the host holds, such as its instance tree, its module
   * results and its callbacks, so that {@link Vm#walk} and the memory meter see them. Coroutines
   * that wait in {@link Args#suspend} are known already.
   */
  default void roots(Consumer<@Nullable Object> out) {}

  /**
   * Whether weak tables lose the entries that nothing else reaches. That is safe only if {@link
   * #roots} and {@link HostObject#references} leave nothing out.
   */
  default boolean clearsWeakTables() {
    return false;
  }

  /**
   * A script met a limit. This is also called for a stack overflow, which scripts can catch as they
   * can in Luau, so that a {@code pcall} never hides it from the host.
   */
  default void limitReached(LimitExceeded limit) {}
}
