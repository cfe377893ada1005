package dev.saveproof.runtime.stage;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Program;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The user's progress file: a module that says how to play the game. Thread-safe. */
public final class Guide {
  /** What {@code progress} is asked to add. */
  public static final double AMOUNT = 1000;

  private static final double FORMAT_VERSION = 1;
  private static final double PATIENCE_SECONDS = 60;

  private final Program program;

  /** Throws {@link IllegalArgumentException} if the source is not Luau. */
  public Guide(byte[] source, String fileName) {
    try {
      this.program = Program.compile(source, Values.fromText(fileName));
    } catch (LuauError syntaxError) {
      throw new IllegalArgumentException(Values.toText(syntaxError.getMessage()), syntaxError);
    }
  }

  /** The file as one server has loaded it. */
  public static final class Loaded {
    private final Server server;
    private final Table module;

    private Loaded(Server server, Table module) {
      this.server = server;
      this.module = module;
    }

    /** Starts {@code join(player)}, if the file has one. */
    void join(Instance player) {
      if (module.get("join") instanceof LuauFunction join) {
        server.perform(() -> server.scheduler().spawn(join, player));
      }
    }

    boolean makesProgress() {
      return module.get("progress") instanceof LuauFunction;
    }

    /** Calls {@code progress} for each player, and returns those for whom it worked. */
    List<User> progress(List<Instance> players) {
      List<User> progressed = new ArrayList<>();
      Set<Instance> pending = new HashSet<>(players);
      Object progress = requireNonNull(module.get("progress"));
      for (Instance player : players) {
        HostFunction call =
            new HostFunction(
                "",
                args ->
                    args.callThen(
                        progress,
                        Values.of(player, AMOUNT),
                        results -> !Boolean.FALSE.equals(Values.first(results))));
        server.perform(
            () ->
                server
                    .scheduler()
                    .spawn(
                        call,
                        Values.NONE,
                        results -> {
                          pending.remove(player);
                          if (Values.isTruthy(Values.first(results))) {
                            progressed.add(player.state(User.class));
                          }
                        }));
      }
      server.world().runUntil(pending::isEmpty, PATIENCE_SECONDS);
      return List.copyOf(progressed);
    }

    /** The developer products that the file lists. */
    public List<Double> products() {
      List<Double> ids = new ArrayList<>();
      if (module.get("products") instanceof Table products) {
        products.forEach(
            (index, id) -> {
              if (id instanceof Double number) {
                ids.add(number);
              }
            });
      }
      return ids;
    }
  }

  /** Runs the file. Throws {@link IllegalArgumentException} if it is not a progress file. */
  Loaded load(Server server) {
    List<@Nullable Object> returned = new ArrayList<>();
    Closure main = server.vm().load(program, server.vm().newEnvironment());
    int before = server.world().journal().entries().size();
    server.perform(
        () ->
            server
                .scheduler()
                .spawn(main, Values.NONE, results -> returned.add(Values.first(results))));
    server.world().runUntil(() -> !returned.isEmpty(), PATIENCE_SECONDS);
    if (server.world().runaway() != null) {
      return new Loaded(server, server.vm().newTable());
    } else if (!returned.isEmpty()
        && returned.get(0) instanceof Table module
        && Values.rawEquals(module.get("version"), FORMAT_VERSION)) {
      return new Loaded(server, module);
    }
    throw new IllegalArgumentException(
        Values.toText(
            server.world().journal().entries().stream()
                .skip(before)
                .filter(
                    entry ->
                        entry.topic() != Journal.Topic.MISSING_MODULE
                            && entry.stack().stream().anyMatch(line -> line.program() == program))
                .map(entry -> program.name() + " failed: " + entry.text())
                .findFirst()
                .orElse(program.name() + " must return a table with version = 1")));
  }
}
