package dev.saveproof.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.instance.Placeholder;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Vm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An {@code RBXScriptSignal}. Each handler runs on a thread of its own. */
public final class Signal extends HostObject {
  private static final int MAX_REENTRANCY = 10;
  private static final HostFunction CONNECT = method("Connect", false);
  private static final HostFunction ONCE = method("Once", true);
  private static final HostFunction WAIT = new HostFunction("Wait", Signal::await);

  /** Nothing moves or plays here, so whoever waits for one of these is let go after a second. */
  private static final Set<String> ENDINGS =
      Set.of("Completed", "Ended", "Stopped", "MoveToFinished", "Loaded");

  private final Server server;
  private final String name;
  private final List<Connection> connections = new ArrayList<>();
  private int depth;

  public Signal(Server server, String name) {
    this.server = server;
    this.name = name;
  }

  private static HostFunction method(String name, boolean once) {
    return new HostFunction(
        name,
        args -> {
          Object handler = args.get(1) instanceof Placeholder ? args.any(1) : args.function(1);
          return self(args).connect(requireNonNull(handler), once);
        });
  }

  private static Signal self(Args args) {
    return args.object(0, Signal.class, "RBXScriptSignal");
  }

  private static Object await(Args args) {
    Signal signal = self(args);
    Scheduler scheduler = signal.server.scheduler();
    if (Frames.isFrameSignal(signal.name)) {
      return scheduler.sleep(args, 0, signal.name.equals("Stepped"));
    } else if (ENDINGS.contains(signal.name)) {
      return scheduler.answerAfter(args, 1, () -> true);
    }
    Object pending = args.suspend();
    signal.connect(args.coroutine(), true);
    return pending;
  }

  /** Connects a function, or a thread that is waiting. */
  public Connection connect(Object handler, boolean once) {
    Coroutine running = server.vm().running();
    server.vm().allocate(Connection.SIZE);
    Connection connection =
        new Connection(this, handler, once, running == null ? null : running.context());
    connections.add(connection);
    if (Frames.isFrameSignal(name)) {
      server.dataModel().frames().drive(this, name);
    }
    return connection;
  }

  public boolean hasHandlers() {
    return !connections.isEmpty();
  }

  /** The connected functions and waiting threads, oldest first. */
  public List<Object> handlers() {
    return connections.stream().map(Connection::handler).toList();
  }

  public void fire(@Nullable Object... arguments) {
    if (!connections.isEmpty() && depth < MAX_REENTRANCY) {
      callAll(arguments, server.world().varies(Variant.DEFERRED_SIGNALS));
    }
  }

  /** Fires at the next resumption point, whatever the signal behaviour. */
  public void fireDeferred(@Nullable Object... arguments) {
    callAll(arguments, true);
  }

  private void callAll(@Nullable Object[] arguments, boolean isDeferred) {
    List<Connection> called = new ArrayList<>(connections);
    // One frame here stands for many, in which the handlers connected earlier would have run first.
    if (called.size() > 1
        && !Frames.isFrameSignal(name)
        && server.world().varies(Variant.HANDLERS_REVERSED)) {
      Collections.reverse(called);
    }
    depth++;
    try {
      for (Connection connection : called) {
        if (connection.isConnected()) {
          call(connection, arguments, isDeferred);
        }
      }
    } finally {
      depth--;
    }
  }

  private void call(Connection connection, @Nullable Object[] arguments, boolean isDeferred) {
    Scheduler scheduler = server.scheduler();
    Coroutine thread = scheduler.threadFor(connection.handler());
    thread.setContext(connection.context());
    if (connection.isOnce()) {
      connection.end();
    }
    if (isDeferred) {
      int generation = depth;
      scheduler.deferAction(
          thread,
          () -> {
            if (!connection.wasDisconnected()) {
              // A deferred handler is as deep in this signal as it was when the signal fired.
              depth = generation;
              scheduler.resume(thread, arguments);
              depth = 0;
            }
          });
    } else {
      scheduler.resume(thread, arguments);
    }
  }

  /** Ends every connection, as destroying an Instance does. Pending handlers still run. */
  public void endAll() {
    List.copyOf(connections).forEach(Connection::end);
  }

  /** Ends the connections of one handler. */
  public void disconnect(Object handler) {
    List.copyOf(connections).stream()
        .filter(each -> each.handler() == handler)
        .forEach(Connection::end);
  }

  void remove(Connection connection) {
    connections.remove(connections.lastIndexOf(connection));
  }

  @Override
  public String typeName() {
    return "RBXScriptSignal";
  }

  @Override
  public @Nullable Object index(Vm vm, @Nullable Object key) {
    return switch (key instanceof String member ? member : "") {
      case "Connect", "connect", "ConnectParallel" -> CONNECT;
      case "Once" -> ONCE;
      case "Wait", "wait" -> WAIT;
      default ->
          throw new LuauError(vm.describe(key) + " is not a valid member of RBXScriptSignal");
    };
  }

  @Override
  public String describe(Vm vm) {
    return "Signal " + name;
  }

  @Override
  public void references(Consumer<@Nullable Object> out) {
    connections.forEach(out);
  }
}
