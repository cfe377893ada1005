package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.instance.Bindings;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What stands behind a {@code Pages} object: a listing as it was when it was asked for. */
public final class Pages {
  /** Makes the request for the next page, and calls {@code turn} if it succeeds. */
  public interface Turner {
    Object request(Args args, Supplier<@Nullable Object[]> turn);
  }

  private final List<Object> items;
  private final int size;
  private final Turner turner;
  private int start;

  private Pages(List<Object> items, int size, Turner turner) {
    this.items = items;
    this.size = size;
    this.turner = turner;
  }

  public static Instance of(
      Server server, String className, List<Object> items, int size, Turner turner) {
    return Instance.ofEngine(server, className, "Instance")
        .withState(new Pages(items, size, turner));
  }

  public static Instance empty(Server server, String className) {
    return of(server, className, List.of(), 1, (args, turn) -> turn.get());
  }

  /** A {@code {key, value}} item, from a stored value. */
  public static Table row(Server server, String key, Object value) {
    Table row = server.vm().newTable();
    row.set("key", key);
    row.set("value", Serialization.toLuau(server, value));
    return row;
  }

  public static void bind(Bindings bind) {
    bind.getter("Pages.IsFinished", self -> self.state(Pages.class).isFinished());
    bind.method(
        "Pages.GetCurrentPage", (self, args) -> args.vm().newList(self.state(Pages.class).page()));
    bind.method(
        "Pages.AdvanceToNextPageAsync", (self, args) -> self.state(Pages.class).advance(args));
  }

  private boolean isFinished() {
    return items.size() - start <= size;
  }

  private List<Object> page() {
    return items.subList(start, isFinished() ? items.size() : start + size);
  }

  private Object advance(Args args) {
    if (isFinished()) {
      throw new LuauError("No pages to advance to");
    }
    return turner.request(
        args,
        () -> {
          start += isFinished() ? 0 : size;
          return Values.NONE;
        });
  }
}
