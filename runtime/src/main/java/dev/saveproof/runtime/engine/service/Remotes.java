package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.instance.Bindings;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Vm;
import org.jspecify.annotations.Nullable;

/** Bindables, and the server's half of remotes. There are no clients, so nothing reaches one. */
public final class Remotes {
  private static final int MAX_DEPTH = 100;

  private Remotes() {}

  public static void bind(Bindings bind) {
    bind.action(
        "BindableEvent.Fire", (self, args) -> self.fire("Event", copies(args.vm(), args.from(1))));
    bind.method("BindableFunction.Invoke", Remotes::invoke);
    bind.method(
        "RemoteFunction.InvokeClient",
        (self, args) -> self.server().scheduler().answerAfter(args, 0.1, () -> null));
  }

  /** Waits, as Roblox does, until some script has set the callback. */
  private static @Nullable Object invoke(Instance self, Args args) {
    Object callback = self.stored("OnInvoke");
    if (callback != null) {
      return args.callThen(
          callback, copies(args.vm(), args.from(1)), results -> copies(args.vm(), results));
    }
    Object pending = args.suspend(values -> invoke(self, args));
    self.signal("OnInvoke changed").connect(args.coroutine(), true);
    return pending;
  }

  /** Tables cross a bindable as copies without their metatables. */
  private static @Nullable Object[] copies(Vm vm, @Nullable Object[] values) {
    @Nullable Object[] copies = values.clone();
    for (int i = 0; i < copies.length; i++) {
      copies[i] = copy(vm, copies[i], 0);
    }
    return copies;
  }

  private static @Nullable Object copy(Vm vm, @Nullable Object value, int depth) {
    if (!(value instanceof Table table)) {
      return value;
    } else if (depth == MAX_DEPTH) {
      throw new LuauError("tables cannot be cyclic");
    }
    vm.charge(1);
    Table copy = vm.newTable();
    table.forEach((key, item) -> copy.set(key, copy(vm, item, depth + 1)));
    return copy;
  }
}
