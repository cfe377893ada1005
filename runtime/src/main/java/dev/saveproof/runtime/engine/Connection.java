package dev.saveproof.runtime.engine;

import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An {@code RBXScriptConnection}. */
public final class Connection extends HostObject {
  static final long SIZE = 128;
  private static final HostFunction DISCONNECT =
      new HostFunction(
          "Disconnect",
          args -> {
            Connection connection = args.object(0, Connection.class, "RBXScriptConnection");
            connection.wasDisconnected = true;
            connection.end();
            return Values.NONE;
          });

  private final Signal signal;
  private final Object handler;
  private final boolean isOnce;
  private final @Nullable Object context;
  private boolean isConnected = true;
  private boolean wasDisconnected;

  Connection(Signal signal, Object handler, boolean isOnce, @Nullable Object context) {
    this.signal = signal;
    this.handler = handler;
    this.isOnce = isOnce;
    this.context = context;
  }

  public Object handler() {
    return handler;
  }

  public boolean isConnected() {
    return isConnected;
  }

  boolean isOnce() {
    return isOnce;
  }

  /** The context of the thread that connected it. */
  @Nullable Object context() {
    return context;
  }

  /** Whether a script disconnected it, which also drops its pending handlers. */
  boolean wasDisconnected() {
    return wasDisconnected;
  }

  void end() {
    if (isConnected) {
      isConnected = false;
      signal.remove(this);
    }
  }

  @Override
  public String typeName() {
    return "RBXScriptConnection";
  }

  @Override
  public @Nullable Object index(Vm vm, @Nullable Object key) {
    return switch (key instanceof String member ? member : "") {
      case "Connected", "connected" -> isConnected;
      case "Disconnect", "disconnect" -> DISCONNECT;
      default ->
          throw new LuauError(vm.describe(key) + " is not a valid member of RBXScriptConnection");
    };
  }

  @Override
  public void references(Consumer<@Nullable Object> out) {
    out.accept(handler);
  }
}
