package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Connection;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Signal;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.datatype.EnumItem;
import dev.saveproof.runtime.engine.instance.Bindings;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.instance.Placeholder;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code DataStoreService}, and the calls that act on single keys. */
public final class DataStoreMembers {
  private static final int MAX_NAME_BYTES = 50;
  private static final double ON_UPDATE_POLL_SECONDS = 60;

  /** A service gives out one object for each name and scope. */
  private static final class Opened {
    final Map<Address, Instance> stores = new HashMap<>();
  }

  private DataStoreMembers() {}

  public static void bind(Bindings bind) {
    bind.method("DataStoreService.GetDataStore", (self, args) -> open(self, args, false));
    bind.method("DataStoreService.GetOrderedDataStore", (self, args) -> open(self, args, true));
    bind.method(
        "DataStoreService.GetGlobalDataStore",
        (self, args) -> open(self, new Address("GlobalDataStore", "u", false, "")));
    bind.method("DataStoreService.GetRequestBudgetForRequestType", DataStoreMembers::budget);
    bind.action("DataStoreService.SetRateLimitForRequestType", DataStoreMembers::setRateLimit);
    bind.method("GlobalDataStore.GetAsync", (self, args) -> get(Store.of(self), args));
    bind.method("GlobalDataStore.SetAsync", (self, args) -> set(Store.of(self), args));
    bind.method("GlobalDataStore.UpdateAsync", (self, args) -> update(Store.of(self), args));
    bind.method("GlobalDataStore.IncrementAsync", (self, args) -> increment(Store.of(self), args));
    bind.method("GlobalDataStore.RemoveAsync", (self, args) -> remove(Store.of(self), args));
    bind.method("GlobalDataStore.OnUpdate", (self, args) -> onUpdate(Store.of(self), args));
    bind.getter(
        "DataStoreGetOptions.UseCache", self -> !Boolean.FALSE.equals(self.stored("UseCache")));
    bind.method(
        "DataStoreKeyInfo.GetUserIds",
        (self, args) ->
            Serialization.toLuau(self.server(), self.state(Version.Labels.class).userIds()));
    bind.method(
        "DataStoreKeyInfo.GetMetadata",
        (self, args) ->
            Serialization.toLuau(self.server(), self.state(Version.Labels.class).metadata()));
    for (String options : List.of("DataStoreSetOptions", "DataStoreIncrementOptions")) {
      bind.action(options + ".SetMetadata", (self, args) -> self.with("metadata", args.table(1)));
      bind.method(
          options + ".GetMetadata",
          (self, args) ->
              self.stored("metadata") instanceof Table kept ? kept.copy() : args.vm().newTable());
    }
  }

  private static Instance open(Instance service, Args args, boolean isOrdered) {
    boolean allScopes =
        args.get(3) instanceof Instance options && Values.isTruthy(options.stored("AllScopes"));
    String name = name(args, 1);
    String scope = allScopes ? "" : args.isNil(2) ? Address.DEFAULT_SCOPE : name(args, 2);
    Address base = new Address(name, scope, isOrdered, "");
    if (name.isEmpty() || (scope.isEmpty() && !allScopes)) {
      throw service.server().stores().invalid(base, "DataStore name and scope can't be empty");
    } else if (name.length() > MAX_NAME_BYTES || scope.length() > MAX_NAME_BYTES) {
      throw service.server().stores().invalid(base, "DataStore name or scope is too long");
    }
    return open(service, base);
  }

  private static Instance open(Instance service, Address base) {
    Server server = service.server();
    String className = base.isOrdered() ? "OrderedDataStore" : "DataStore";
    return service
        .state(Opened.class, Opened::new)
        .stores
        .computeIfAbsent(
            base,
            unused ->
                Instance.ofEngine(server, className, base.store())
                    .withState(new Store(server, base)));
  }

  private static String name(Args args, int index) {
    return args.get(index) instanceof Placeholder gap ? gap.name() : args.string(index);
  }

  private static String requestType(Args args) {
    String type = args.get(1) instanceof EnumItem item ? item.name() : args.string(1);
    if (Budget.named(type).isEmpty()) {
      throw args.typeError(1, "DataStoreRequestType");
    }
    return type;
  }

  private static double budget(Instance service, Args args) {
    Server server = service.server();
    String type = requestType(args);
    boolean readsZero =
        type.equals("OrderedList") && server.world().varies(Variant.ORDERED_LIST_BUDGET_ZERO);
    return readsZero ? 0 : server.stores().throttle().left(Budget.named(type));
  }

  private static void setRateLimit(Instance service, Args args) {
    String type = requestType(args);
    int base = args.integer(2);
    int perPlayer = args.integer(3);
    if (type.equals("UpdateAsync") || type.equals("OnUpdate")) {
      throw new LuauError("the rate limit of " + type + " cannot be set");
    } else if (base < 0 || base > 10_000 || perPlayer < 0 || perPlayer > 200) {
      throw new LuauError("the rate limit is out of range");
    }
    service.server().stores().throttle().setLimit(Budget.named(type).get(0), base, perPlayer);
  }

  private static Object get(Store store, Args args) {
    Address address = store.address(args);
    boolean usesCache =
        store.server().world().network().isCached()
            && !(args.get(2) instanceof Instance options
                && Boolean.FALSE.equals(options.stored("UseCache")));
    Store.Cached cached = usesCache ? store.cached(address) : null;
    if (cached != null) {
      return store.results(cached.version());
    }
    return store
        .server()
        .stores()
        .submit(
            args,
            Request.Call.GET,
            address,
            exchange -> {
              if (exchange.read()) {
                Version found = store.server().world().backend().latest(address);
                exchange.succeed(() -> store.receive(address, found));
              }
            });
  }

  private static Object set(Store store, Args args) {
    Address address = store.address(args);
    Payload payload = payload(store, address, args.get(2), args);
    return store
        .server()
        .stores()
        .submit(
            args,
            Request.Call.SET,
            address,
            exchange ->
                exchange.write(
                    payload.value(),
                    payload.labels(),
                    version -> {
                      store.remember(address, version);
                      return Values.of(address.isOrdered() ? null : version.id());
                    }));
  }

  private static Object update(Store store, Args args) {
    Address address = store.address(args);
    if (!(args.get(2) instanceof LuauFunction transform)) {
      throw store.server().stores().invalid(address, "Unable to cast value to function");
    }
    return store
        .server()
        .stores()
        .submit(
            args,
            Request.Call.UPDATE,
            address,
            exchange -> new Update(store, exchange, transform).attempt());
  }

  private static Object increment(Store store, Args args) {
    Address address = store.address(args);
    double delta = args.number(2, 1);
    Payload payload = payload(store, address, delta, args);
    return store
        .server()
        .stores()
        .submit(
            args,
            Request.Call.INCREMENT,
            address,
            exchange -> {
              Object old = store.server().world().backend().valueAt(address);
              if (!Payload.isInteger(delta) || (old != null && !Payload.isInteger(old))) {
                exchange.fail(
                    "502: API Services rejected request with error. Only integers can be incremented.");
              } else {
                exchange.write(
                    delta + (old instanceof Double number ? number : 0),
                    payload.labels(),
                    version -> store.receive(address, version));
              }
            });
  }

  private static Object remove(Store store, Args args) {
    Address address = store.address(args);
    return store
        .server()
        .stores()
        .submit(
            args,
            Request.Call.REMOVE,
            address,
            exchange -> {
              Version old = store.server().world().backend().latest(address);
              if (old == null || old.value() == null) {
                exchange.succeed(() -> store.receive(address, null));
              } else {
                exchange.write(
                    null,
                    Version.Labels.NONE,
                    removal -> {
                      store.remember(address, removal);
                      return store.results(old);
                    });
              }
            });
  }

  private static Connection onUpdate(Store store, Args args) {
    Server server = store.server();
    Address watched = store.address(args);
    Signal signal = new Signal(server, "OnUpdate");
    server
        .world()
        .backend()
        .watch(
            (address, version) -> {
              if (address.equals(watched)) {
                boolean isLocal = !server.stores().lane(address).isEmpty();
                double delay =
                    isLocal ? 0 : ON_UPDATE_POLL_SECONDS - server.clock() % ON_UPDATE_POLL_SECONDS;
                server.after(
                    delay, () -> signal.fire(Serialization.toLuau(server, version.value())));
              }
            });
    return signal.connect(args.function(2), false);
  }

  /** The value, with the user ids and options that {@code SetAsync} and its kin take after it. */
  private static Payload payload(Store store, Address address, @Nullable Object value, Args args) {
    Object metadata = args.get(4) instanceof Instance options ? options.stored("metadata") : null;
    try {
      return Payload.of(store, value, args.get(3), metadata);
    } catch (Serialization.Refusal refusal) {
      throw store.server().stores().invalid(address, refusal.reason());
    }
  }
}
