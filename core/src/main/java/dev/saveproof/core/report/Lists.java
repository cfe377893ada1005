package dev.saveproof.core.report;

import java.util.List;
import java.util.function.Function;

/** Shorthand for building nested documents. */
final class Lists {
  private Lists() {}

  static <T, R> List<R> each(List<T> items, Function<T, R> describe) {
    return items.stream().map(describe).toList();
  }
}
