package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.instance.Instance;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the memory stores of an experience hold. Maps and queues are both maps of items. */
public final class MemoryStores {
  /**
   * A value that lives until a Unix time.
   *
   * @param sortKey in a queue, minus the priority
   * @param hiddenUntil in a queue, when a reader may see it again
   */
  record Item(
      String key, Object value, @Nullable Object sortKey, double expiresAt, double hiddenUntil) {}

  /** Items without a sort key first, then numbers, then strings; ties go by key. */
  static final Comparator<Item> ORDER =
      Comparator.<Item>comparingInt(
              item -> item.sortKey == null ? 0 : item.sortKey instanceof Double ? 1 : 2)
          .thenComparingDouble(item -> item.sortKey instanceof Double number ? number : 0)
          .thenComparing(item -> item.sortKey instanceof String text ? text : "")
          .thenComparing(Item::key);

  private final Map<String, Map<String, Item>> structures = new HashMap<>();
  private long queued;

  /** The items of one map or queue that have not expired. The map is live. */
  Map<String, Item> items(Instance structure) {
    double now = structure.server().unixTime();
    Map<String, Item> items =
        structures.computeIfAbsent(
            structure.className() + "/" + structure.name(), unused -> new TreeMap<>());
    structure.server().vm().charge(items.size() >> 2);
    items.values().removeIf(item -> item.expiresAt <= now);
    return items;
  }

  /** Whether any script has used a memory store. */
  public boolean isUsed() {
    return !structures.isEmpty();
  }

  /** A key for a queued item, which sorts after all the earlier ones. */
  String nextKey() {
    return String.format("%012d", ++queued);
  }
}
