package dev.saveproof.core.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Shorthand for building nested documents. */
final class Lists {
  private Lists() {}

  static <T, R> List<R> each(List<T> items, Function<T, R> describe) {
    return items.stream().map(describe).toList();
  }

  /** The list under a key, which starts empty. */
  static <K, T> List<T> at(Map<K, List<T>> groups, K key) {
    return groups.computeIfAbsent(key, unused -> new ArrayList<>());
  }
}
