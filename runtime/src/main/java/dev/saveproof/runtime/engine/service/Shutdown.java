package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Stacks;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.datatype.EnumType;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server's orderly end: {@code BindToClose}, the players' departure, and the deadline. */
public final class Shutdown {
  public static final double DEADLINE_SECONDS = 30;
  private static final double UNTIL_PLAYERS_LEAVE = 0.05;

  private final Server server;
  private final List<LuauFunction> callbacks = new ArrayList<>();
  private final Set<Location> boundAt = new LinkedHashSet<>();
  private double begunAt = Double.POSITIVE_INFINITY;
  private int running;

  public Shutdown(Server server) {
    this.server = server;
  }

  public void bind(LuauFunction callback) {
    callbacks.add(callback);
    boundAt.addAll(Stacks.current(server.vm()));
  }

  /** The lines that were running when callbacks were bound. */
  public Set<Location> boundAt() {
    return Collections.unmodifiableSet(boundAt);
  }

  public boolean hasBegun() {
    return Double.isFinite(begunAt);
  }

  /** When it began to close; infinite if it has not. */
  public double begunAt() {
    return begunAt;
  }

  /** Begins to close, for a reason that is an item of {@code Enum.CloseReason}. */
  public void begin(String reason) {
    if (!server.isOpen()) {
      return;
    }
    begunAt = server.world().clock().now();
    server.world().journal().note(server, Journal.Topic.SERVER, null, "the server begins to close");
    List<LuauFunction> bound = new ArrayList<>(callbacks);
    if (bound.size() > 1 && server.world().varies(Variant.HANDLERS_REVERSED)) {
      Collections.reverse(bound);
    }
    running = bound.size() + 1;
    server.perform(
        () ->
            bound.forEach(
                callback ->
                    server
                        .scheduler()
                        .spawn(
                            callback,
                            Values.of(EnumType.item("CloseReason", reason)),
                            results -> finishOne())));
    server.after(UNTIL_PLAYERS_LEAVE, this::dismissPlayers);
    server.after(
        DEADLINE_SECONDS, () -> server.stop("the 30 seconds are up, and the server stops"));
  }

  private void dismissPlayers() {
    if (server.players().count() > 0 && !server.world().varies(Variant.NO_LEAVE_ON_CLOSE)) {
      server.players().all().forEach(player -> server.players().leave(player.state(User.class)));
    }
    finishOne();
  }

  private void finishOne() {
    if (--running == 0) {
      String how =
          callbacks.isEmpty()
              ? "nothing is bound to close, so the server stops"
              : "BindToClose has returned, so the server stops";
      server.after(0, () -> server.stop(how));
    }
  }

  public void references(Consumer<@Nullable Object> out) {
    callbacks.forEach(out);
  }
}
