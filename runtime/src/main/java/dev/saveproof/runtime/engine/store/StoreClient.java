package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Stacks;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One server's side of the data stores: its budgets, and the requests that it has under way. */
public final class StoreClient {
  private final Server server;
  private final Throttle throttle;
  private final Set<Request> underWay = new LinkedHashSet<>();

  /** For each key, the writes that have been sent and have not acted yet, oldest first. */
  private final Map<Address, Deque<Exchange>> lanes = new HashMap<>();

  /** Keyed by the very string that was raised, which a script may catch and raise again. */
  private final IdentityHashMap<Object, Request> raised = new IdentityHashMap<>();

  private long begun;

  public StoreClient(Server server) {
    this.server = server;
    this.throttle = new Throttle(server);
  }

  /** Suspends the calling script and sends its request, which does {@code act} at the backend. */
  Object submit(Args args, Request.Call call, Address address, Consumer<Exchange> act) {
    Object pending = args.suspend();
    Request request = new Request(server, call, address);
    begun++;
    underWay.add(request);
    server.world().journal().add(request);
    Exchange exchange = new Exchange(request, args.coroutine(), act);
    if (!throttle.admit(exchange)) {
      exchange.drop(
          call.queueFullCode() + ": request was throttled, but throttled request queue was full");
    }
    return pending;
  }

  /** An error for a request that Roblox refuses at sight. */
  LuauError invalid(Address address, String message) {
    server
        .world()
        .journal()
        .note(
            server,
            Journal.Topic.INVALID_REQUEST,
            address.user(),
            message,
            Stacks.current(server.vm()));
    return LuauError.of(message);
  }

  Throttle throttle() {
    return throttle;
  }

  Deque<Exchange> lane(Address address) {
    return lanes.computeIfAbsent(address, unused -> new ArrayDeque<>(2));
  }

  void ended(Request request, Request.End how) {
    underWay.remove(request);
    request.markEnded(how);
  }

  LuauError errorFor(Request request, String message) {
    String unique = String.valueOf(message.toCharArray());
    raised.put(unique, request);
    return LuauError.of(unique);
  }

  /** The request whose failure this error is, if it is one. */
  public @Nullable Request requestThatRaised(LuauError error) {
    return raised.get(error.value());
  }

  /** How many requests this server has begun. */
  public long begun() {
    return begun;
  }

  /** Call before the number of players changes. */
  public void settleBudgets() {
    throttle.settle();
  }

  public void cutOff() {
    List.copyOf(underWay).forEach(request -> ended(request, Request.End.CUT_OFF));
  }
}
