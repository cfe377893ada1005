package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.datatype.EnumItem;
import dev.saveproof.runtime.engine.instance.Bindings;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The calls that list stores, keys and versions, or read several keys or older versions. */
public final class ListingMembers {
  private static final int MAX_SORTED_PAGE = 100;
  private static final double MAX_MILLIS_AHEAD = 600_000;

  private ListingMembers() {}

  public static void bind(Bindings bind) {
    bind.method("DataStoreService.ListDataStoresAsync", ListingMembers::listStores);
    bind.method("OrderedDataStore.GetSortedAsync", (self, args) -> sorted(Store.of(self), args));
    bind.method("GlobalDataStore.BatchGetAsync", (self, args) -> batchGet(Store.of(self), args));
    bind.method("DataStore.ListKeysAsync", (self, args) -> listKeys(Store.of(self), args));
    bind.method("DataStore.ListVersionsAsync", (self, args) -> listVersions(Store.of(self), args));
    bind.method(
        "DataStore.RemoveVersionAsync", (self, args) -> removeVersion(Store.of(self), args));
    bind.method(
        "DataStore.GetVersionAsync",
        (self, args) -> {
          String id = args.string(2);
          return getVersion(Store.of(self), args, version -> version.id().equals(id));
        });
    bind.method(
        "DataStore.GetVersionAtTimeAsync",
        (self, args) -> {
          double millis = args.number(2);
          if (millis <= 0 || millis > self.server().unixTime() * 1000 + MAX_MILLIS_AHEAD) {
            throw self.server()
                .stores()
                .invalid(
                    Store.of(self).address(args), "InvalidTimestamp: the time is out of range");
          }
          return getVersion(Store.of(self), args, version -> version.updatedAt() <= millis);
        });
  }

  private static Backend backend(Server server) {
    return server.world().backend();
  }

  private static List<Version> history(Server server, Address address) {
    Version latest = backend(server).latest(address);
    return latest == null ? List.of() : latest.history();
  }

  private static Object list(
      Args args, Address address, String className, int pageSize, Supplier<List<Object>> items) {
    Server server = Server.of(args);
    Pages.Turner turner =
        (later, turn) ->
            server
                .stores()
                .submit(later, Request.Call.LIST, address, exchange -> exchange.succeed(turn));
    return server
        .stores()
        .submit(
            args,
            Request.Call.LIST,
            address,
            exchange -> {
              exchange.request().markRead(null);
              Instance pages = Pages.of(server, className, items.get(), pageSize, turner);
              exchange.succeed(() -> Values.of(pages));
            });
  }

  private static int pageSize(Args args, int index, int otherwise) {
    int size = args.integer(index, 0);
    return size > 0 ? size : otherwise;
  }

  private static Object listStores(Instance service, Args args) {
    Server server = service.server();
    String prefix = args.string(1, "");
    return list(
        args,
        new Address("", "", false, ""),
        "DataStoreListingPages",
        pageSize(args, 2, 32),
        () ->
            backend(server).stores().stream()
                .filter(store -> !store.isOrdered() && store.store().startsWith(prefix))
                .map(Address::store)
                .distinct()
                .sorted()
                .<Object>map(
                    name ->
                        Instance.ofEngine(server, "DataStoreInfo", "Instance")
                            .with("DataStoreName", name))
                .toList());
  }

  private static Object sorted(Store store, Args args) {
    Server server = store.server();
    boolean isAscending = Values.isTruthy(args.get(1));
    int size = args.integer(2, 50);
    double min = args.number(3, -0x1p63);
    double max = args.number(4, 0x1p63);
    if (size < 1 || size > MAX_SORTED_PAGE || !Payload.isInteger(min) || !Payload.isInteger(max)) {
      throw server.stores().invalid(store.base(), "106: The page size or a bound is not valid.");
    } else if (min > max) {
      throw server
          .stores()
          .invalid(store.base(), "107: MaxValue must be greater than or equal to MinValue.");
    }
    return list(
        args,
        store.base(),
        "DataStorePages",
        size,
        () -> {
          List<Map.Entry<String, Double>> rows = new ArrayList<>();
          backend(server)
              .keysOf(store.base())
              .forEach(
                  (key, version) -> {
                    if (version.value() instanceof Double value && value >= min && value <= max) {
                      rows.add(Map.entry(key, value));
                    }
                  });
          rows.sort(
              Map.Entry.comparingByValue(
                  isAscending
                      ? Comparator.<Double>naturalOrder()
                      : Comparator.<Double>reverseOrder()));
          return rows.stream()
              .<Object>map(row -> Pages.row(server, row.getKey(), row.getValue()))
              .toList();
        });
  }

  private static Object batchGet(Store store, Args args) {
    Server server = store.server();
    Table keys = args.table(1);
    if (!store.base().isOrdered() || keys.length() < 1 || keys.length() > MAX_SORTED_PAGE) {
      throw server
          .stores()
          .invalid(store.base(), "BatchGetAsync takes 1 to 100 keys of an ordered data store");
    }
    List<Address> addresses =
        IntStream.rangeClosed(1, keys.length()).mapToObj(i -> store.address(keys.get(i))).toList();
    return server
        .stores()
        .submit(
            args,
            Request.Call.GET,
            addresses.get(0),
            exchange -> {
              Table found = server.vm().newTable();
              addresses.stream()
                  .skip(1)
                  .forEach(further -> server.stores().throttle().pay(exchange));
              for (Address address : addresses) {
                if (backend(server).valueAt(address) instanceof Double value) {
                  found.set(address.key(), Serialization.toLuau(server, Map.of("value", value)));
                }
              }
              exchange.succeed(() -> Values.of(found));
            });
  }

  private static Object listKeys(Store store, Args args) {
    Server server = store.server();
    String prefix = args.string(1, "");
    boolean excludesDeleted = Values.isTruthy(args.get(4));
    Address base = store.base();
    boolean allScopes = base.scope().isEmpty();
    return list(
        args,
        base,
        "DataStoreKeyPages",
        pageSize(args, 2, 50),
        () -> {
          List<Object> keys = new ArrayList<>();
          for (Address scope : backend(server).stores()) {
            if (scope.equals(base)
                || (allScopes && !scope.isOrdered() && scope.store().equals(base.store()))) {
              backend(server)
                  .keysOf(scope)
                  .forEach(
                      (key, version) -> {
                        String name = allScopes ? scope.scope() + "/" + key : key;
                        if (name.startsWith(prefix)
                            && !(excludesDeleted && version.value() == null)) {
                          keys.add(
                              Instance.ofEngine(server, "DataStoreKey", "Instance")
                                  .with("KeyName", name));
                        }
                      });
            }
          }
          return keys;
        });
  }

  private static Object listVersions(Store store, Args args) {
    Server server = store.server();
    Address address = store.address(args);
    boolean isDescending =
        args.get(2) instanceof EnumItem direction && direction.name().equals("Descending");
    double min = args.number(3, 0);
    double max = args.number(4, 0);
    return list(
        args,
        address,
        "DataStoreVersionPages",
        pageSize(args, 5, 1024),
        () ->
            history(server, address).stream()
                .filter(
                    version ->
                        version.updatedAt() >= min && (max == 0 || version.updatedAt() <= max))
                .sorted(
                    Comparator.comparingLong(
                        version -> isDescending ? -version.number() : version.number()))
                .<Object>map(
                    version ->
                        Instance.ofEngine(server, "DataStoreObjectVersionInfo", "Instance")
                            .with("Version", version.id())
                            .with("CreatedTime", version.updatedAt())
                            .with("IsDeleted", version.value() == null))
                .toList());
  }

  private static Object getVersion(Store store, Args args, Predicate<Version> wanted) {
    Address address = store.address(args);
    return store
        .server()
        .stores()
        .submit(
            args,
            Request.Call.GET_VERSION,
            address,
            exchange -> {
              Version found =
                  history(store.server(), address).stream().filter(wanted).findFirst().orElse(null);
              exchange.request().markRead(found == null ? null : found.value());
              exchange.succeed(() -> store.results(found));
            });
  }

  private static Object removeVersion(Store store, Args args) {
    Server server = store.server();
    Address address = store.address(args);
    String id = args.string(2);
    return server
        .stores()
        .submit(
            args,
            Request.Call.REMOVE_VERSION,
            address,
            exchange -> {
              List<Version> history = history(server, address);
              Version rest = null;
              for (int i = history.size() - 1; i >= 0; i--) {
                Version kept = history.get(i);
                if (!kept.id().equals(id)) {
                  rest =
                      new Version(
                          kept.number(),
                          kept.value(),
                          kept.createdAt(),
                          kept.updatedAt(),
                          kept.labels(),
                          rest);
                }
              }
              backend(server).replace(address, rest);
              exchange.succeed(() -> Values.NONE);
            });
  }
}
