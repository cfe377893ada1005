package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.datatype.EnumItem;
import dev.saveproof.runtime.engine.instance.Bindings;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.store.Pages;
import dev.saveproof.runtime.engine.store.Serialization;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code MemoryStoreService}. Each call acts atomically, just before it returns. */
public final class MemoryStoreMembers {
  private static final double CALL_SECONDS = 0.03;
  private static final double QUEUE_POLL_SECONDS = 2;
  private static final double MAX_TTL = 3_888_000;
  private static final int MAX_KEY_BYTES = 128;
  private static final int MAX_VALUE_BYTES = 32 * 1024;

  private MemoryStoreMembers() {}

  public static void bind(Bindings bind) {
    for (String kind : List.of("HashMap", "SortedMap", "Queue")) {
      bind.method(
          "MemoryStoreService.Get" + kind,
          (self, args) ->
              Instance.ofEngine(self.server(), "MemoryStore" + kind, args.string(1))
                  .withState(args.number(2, 30)));
    }
    for (String map : List.of("MemoryStoreHashMap", "MemoryStoreSortedMap")) {
      remote(bind, map + ".GetAsync", (self, args) -> results(self, items(self).get(key(args))));
      remote(
          bind,
          map + ".SetAsync",
          (self, args) -> put(self, key(args), args.get(2), args.get(4), args.number(3)) != null);
      remote(bind, map + ".UpdateAsync", MemoryStoreMembers::update);
      remote(
          bind,
          map + ".RemoveAsync",
          (self, args) -> {
            items(self).remove(key(args));
            return Values.NONE;
          });
    }
    remote(bind, "MemoryStoreSortedMap.GetSizeAsync", (self, args) -> items(self).size());
    remote(bind, "MemoryStoreSortedMap.GetRangeAsync", MemoryStoreMembers::range);
    remote(
        bind,
        "MemoryStoreHashMap.ListItemsAsync",
        (self, args) ->
            Pages.of(
                self.server(),
                "MemoryStoreHashMapPages",
                rows(self, items(self).values().stream()),
                Math.max(1, args.integer(1)),
                (later, turn) ->
                    self.server().scheduler().answerAfter(later, CALL_SECONDS, turn::get)));
    bindQueue(bind);
  }

  private static void bindQueue(Bindings bind) {
    remote(
        bind,
        "MemoryStoreQueue.AddAsync",
        (self, args) -> {
          put(
              self,
              self.server().world().memoryStores().nextKey(),
              args.get(1),
              0 - args.number(3, 0),
              args.number(2));
          return Values.NONE;
        });
    remote(bind, "MemoryStoreQueue.GetSizeAsync", (self, args) -> items(self).size());
    remote(bind, "MemoryStoreQueue.ReadAsync", (self, args) -> read(self, args, 0));
    remote(
        bind,
        "MemoryStoreQueue.RemoveAsync",
        (self, args) -> {
          List.of(args.string(1).split(",", -1)).forEach(items(self)::remove);
          return Values.NONE;
        });
  }

  private static void remote(Bindings bind, String member, Bindings.Method act) {
    bind.method(
        member,
        (self, args) ->
            self.server().scheduler().answerAfter(args, CALL_SECONDS, () -> act.call(self, args)));
  }

  private static Map<String, MemoryStores.Item> items(Instance structure) {
    return structure.server().world().memoryStores().items(structure);
  }

  private static String key(Args args) {
    String key = args.string(1);
    if (key.isEmpty() || key.length() > MAX_KEY_BYTES) {
      throw new LuauError("a memory store key must have 1 to 128 characters");
    }
    return key;
  }

  private static MemoryStores.@Nullable Item put(
      Instance structure,
      String key,
      @Nullable Object value,
      @Nullable Object sortKey,
      double ttl) {
    if (ttl < 0 || ttl > MAX_TTL) {
      throw new LuauError("the expiration must be from 0 to 3888000 seconds");
    }
    Server server = structure.server();
    Object stored = Payloads.copy(server, value, MAX_VALUE_BYTES);
    return items(structure)
        .put(key, new MemoryStores.Item(key, stored, sortKey, server.unixTime() + ttl, 0));
  }

  private static @Nullable Object[] results(Instance map, MemoryStores.@Nullable Item item) {
    return item == null
        ? Values.of(null, null)
        : Values.of(Serialization.toLuau(map.server(), item.value()), item.sortKey());
  }

  private static Object update(Instance map, Args args) {
    String key = key(args);
    @Nullable Object[] changed =
        Arrays.copyOf(args.vm().call(args.function(2), results(map, items(map).get(key))), 2);
    if (changed[0] == null) {
      return results(map, null);
    }
    put(map, key, changed[0], changed[1], args.number(3));
    return results(map, items(map).get(key));
  }

  private static Object range(Instance map, Args args) {
    boolean isDescending =
        args.get(1) instanceof EnumItem direction && direction.name().equals("Descending");
    Stream<MemoryStores.Item> items =
        items(map).values().stream()
            .filter(item -> !(args.get(3) instanceof Table lower) || compare(item, lower) > 0)
            .filter(item -> !(args.get(4) instanceof Table upper) || compare(item, upper) < 0)
            .sorted(isDescending ? MemoryStores.ORDER.reversed() : MemoryStores.ORDER)
            .limit(Math.max(0, args.integer(2)));
    return args.vm().newList(rows(map, items));
  }

  private static int compare(MemoryStores.Item item, Table bound) {
    String key = bound.get("key") instanceof String text ? text : item.key();
    return MemoryStores.ORDER.compare(
        item, new MemoryStores.Item(key, "", bound.get("sortKey"), 0, 0));
  }

  private static List<Object> rows(Instance map, Stream<MemoryStores.Item> items) {
    return items
        .<Object>map(
            item -> {
              Table row = Pages.row(map.server(), item.key(), item.value());
              row.set("sortKey", item.sortKey());
              return row;
            })
        .toList();
  }

  /** The id of a read is the keys of its items, joined by commas. */
  private static Object read(Instance queue, Args args, double waited) {
    Server server = queue.server();
    int count = Math.max(1, args.integer(1));
    Map<String, MemoryStores.Item> items = items(queue);
    List<MemoryStores.Item> taken =
        items.values().stream()
            .filter(item -> item.hiddenUntil() <= server.unixTime())
            .sorted(MemoryStores.ORDER)
            .limit(count)
            .toList();
    if (taken.size() < (Values.isTruthy(args.get(2)) ? count : 1)) {
      double timeout = args.number(3, -1);
      return timeout >= 0 && waited >= timeout
          ? Values.of(null, null)
          : server
              .scheduler()
              .answerAfter(
                  args, QUEUE_POLL_SECONDS, () -> read(queue, args, waited + QUEUE_POLL_SECONDS));
    }
    double hiddenUntil = server.unixTime() + queue.state(Double.class);
    taken.forEach(
        item ->
            items.put(
                item.key(),
                new MemoryStores.Item(
                    item.key(), item.value(), item.sortKey(), item.expiresAt(), hiddenUntil)));
    return Values.of(
        Serialization.toLuau(server, taken.stream().map(MemoryStores.Item::value).toList()),
        taken.stream().map(MemoryStores.Item::key).collect(Collectors.joining(",")));
  }
}
