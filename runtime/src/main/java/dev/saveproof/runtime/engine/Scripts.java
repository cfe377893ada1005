package dev.saveproof.runtime.engine;

import dev.saveproof.game.Game;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Stat;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.instance.Placeholder;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.Continuation;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Numbers;
import dev.saveproof.runtime.vm.Program;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts a server's scripts, and runs each of its modules once. */
public final class Scripts {
  /** The context of every thread that a script has started, directly or not. */
  private static final class Run {
    boolean isStopped;
  }

  private static final class Module {
    final List<Coroutine> waiting = new ArrayList<>();
    @Nullable Coroutine loader;
    @Nullable Object result;
    @Nullable LuauError failure;
  }

  private final Server server;
  private final StandIns standIns;
  private final Map<Instance, Run> runs = new HashMap<>();
  private final Map<Instance, Module> modules = new LinkedHashMap<>();
  private final Map<Program, Instance> origins = new HashMap<>();
  private final List<@Nullable Object> adopted = new ArrayList<>();

  Scripts(Server server) {
    this.server = server;
    this.standIns = new StandIns(server);
  }

  /** False for the threads of a script that has been destroyed or disabled. */
  static boolean mayRun(@Nullable Object context) {
    return !(context instanceof Run run && run.isStopped);
  }

  void startAll() {
    List<Script> scripts = new ArrayList<>(server.world().place().game().scripts());
    scripts.removeIf(
        script ->
            script.role() != Script.Role.SERVER
                || (!script.mapped()
                    && (!server.world().conditions().runsUnmapped()
                        || script.file().ownership() == SourceFile.Ownership.TEST)));
    if (scripts.size() > 1 && server.world().varies(Variant.SCRIPTS_REVERSED)) {
      Collections.reverse(scripts);
    }
    List<Instance> instances =
        scripts.stream().map(script -> server.dataModel().instanceOf(script.node())).toList();
    for (Instance instance : instances) {
      if (server.world().runaway() == null) {
        server.perform(() -> start(instance));
      }
    }
  }

  /** Starts or stops a script that has been moved, destroyed, enabled or disabled. */
  public void reconsider(Instance script) {
    if (script.isDestroyed() || Values.isTruthy(script.stored("Disabled"))) {
      Run run = runs.remove(script);
      if (run != null) {
        run.isStopped = true;
      }
    } else if (!runs.containsKey(script) && isWhereScriptsRun(script)) {
      start(script);
    }
  }

  private static boolean isWhereScriptsRun(Instance script) {
    for (Instance at = script; at != null; at = at.parent()) {
      switch (at.className()) {
        case "Workspace", "ServerScriptService", "Backpack", "PlayerGui" -> {
          return true;
        }
        default -> {}
      }
    }
    return false;
  }

  private void start(Instance instance) {
    Script script = instance.script();
    if (script == null
        || script.role() == Script.Role.CLIENT
        || instance.isDestroyed()
        || runs.containsKey(instance)) {
      return;
    }
    Run run = new Run();
    runs.put(instance, run);
    try {
      boolean isModule = isTakenForModule(script);
      Coroutine thread =
          server
              .vm()
              .newCoroutine(
                  isModule ? new HostFunction("require", this::require) : load(instance, script));
      thread.setContext(run);
      server.scheduler().defer(thread, isModule ? Values.of(instance) : Values.NONE);
    } catch (LuauError syntaxError) {
      server.scheduler().report(syntaxError);
    }
  }

  private boolean isTakenForModule(Script script) {
    Chunk chunk =
        server.world().conditions().requiresScripts() ? script.file().parse().chunk() : null;
    return chunk != null
        && chunk.main().body().last() instanceof Stat.Return exit
        && exit.values().size() == 1;
  }

  private Closure load(Instance instance, Script script) {
    Program program = server.world().place().program(script);
    origins.putIfAbsent(program, instance);
    Table environment = server.vm().newEnvironment();
    environment.set("script", instance);
    return server.vm().load(program, environment);
  }

  @Nullable Object require(Args args) {
    Instance target = resolve(args);
    Script script = target.script();
    if (script == null) {
      return standIns.forModule(target);
    }
    Module module = modules.get(target);
    if (module == null) {
      return firstRequire(args, target, script);
    } else if (module.loader == null) {
      return outcome(module);
    } else if (module.loader == args.coroutine()) {
      throw new LuauError("Requested module was required recursively");
    }
    Object pending = args.suspend(values -> outcome(module));
    module.waiting.add(args.coroutine());
    return pending;
  }

  private Instance resolve(Args args) {
    Game game = server.world().place().game();
    Location caller = server.vm().location();
    Instance origin = caller == null ? null : origins.get(caller.program());
    Script from = origin == null ? null : origin.script();
    Object argument = args.get(0);
    if (argument instanceof Instance instance) {
      Script script = instance.script();
      if (script != null
          && (instance.className().equals("ModuleScript") || isTakenForModule(script))) {
        return instance;
      }
      return orElse(from == null ? null : game.moduleNamed(from, instance.name()), instance);
    } else if (argument instanceof String path) {
      return orElse(
          from == null ? null : game.resolve(from, path),
          Placeholder.loose(server, path.substring(path.lastIndexOf('/') + 1)));
    } else if (argument instanceof Double asset) {
      return Placeholder.loose(server, "asset " + Numbers.format(asset));
    }
    throw new LuauError("Attempted to call require with invalid argument(s).");
  }

  private Instance orElse(@Nullable Script found, Instance otherwise) {
    if (found != null) {
      return server.dataModel().instanceOf(found.node());
    } else if (otherwise.script() != null) {
      throw new LuauError("Attempted to call require with invalid argument(s).");
    }
    return otherwise;
  }

  private Object firstRequire(Args args, Instance target, Script script) {
    Closure main = load(target, script);
    Module module = new Module();
    module.loader = args.coroutine();
    modules.put(target, module);
    return args.callThen(
        main,
        Values.NONE,
        new Continuation() {
          @Override
          public @Nullable Object returned(@Nullable Object[] values) {
            module.result = Values.first(values);
            return finish(
                module,
                values.length == 1
                    ? null
                    : new LuauError("Module code did not return exactly one value"));
          }

          @Override
          public @Nullable Object failed(LuauError error) {
            server.scheduler().report(error);
            return finish(
                module, new LuauError("Requested module experienced an error while loading"));
          }
        });
  }

  private @Nullable Object finish(Module module, @Nullable LuauError failure) {
    module.loader = null;
    module.failure = failure;
    module.waiting.forEach(server.scheduler()::defer);
    module.waiting.clear();
    return outcome(module);
  }

  private static @Nullable Object outcome(Module module) {
    if (module.failure != null) {
      throw LuauError.of(module.failure.value());
    }
    return module.result;
  }

  /** Starts a script, although it is disabled or lies where scripts do not run. */
  public void awaken(Script script) {
    server.perform(() -> start(server.dataModel().instanceOf(script.node())));
  }

  public boolean wasRequired(Script module) {
    return modules.containsKey(server.dataModel().instanceOf(module.node()));
  }

  /**
   * Requires a module from outside any script, and calls its Init and Start if it has them. Of a
   * class, it first makes an object.
   */
  public void adopt(Script module) {
    Scheduler scheduler = server.scheduler();
    Consumer<@Nullable Object[]> start =
        results -> {
          for (String name :
              List.of("Init", "init", "Initialize", "initialize", "Start", "start")) {
            if (Values.first(results) instanceof Table table
                && methodOf(table, name) instanceof LuauFunction function) {
              scheduler.spawn(function, table);
            }
          }
        };
    Consumer<@Nullable Object[]> construct =
        results -> {
          if (Values.first(results) instanceof Table type
              && type.get("__index") == type
              && type.get("new") instanceof Closure constructor) {
            @Nullable Object[] arguments =
                constructor.parameterNames().stream()
                    .map(name -> name.equals("self") ? type : Placeholder.loose(server, name))
                    .toArray();
            scheduler.spawn(
                constructor, arguments, start.andThen(made -> adopted.add(Values.first(made))));
          } else {
            start.accept(results);
          }
        };
    Instance instance = server.dataModel().instanceOf(module.node());
    server.perform(
        () ->
            scheduler.spawn(
                new HostFunction("require", this::require), Values.of(instance), construct));
  }

  private static @Nullable Object methodOf(Table object, String name) {
    Table metatable = object.metatable();
    return object.get(name) == null
            && metatable != null
            && metatable.get("__index") instanceof Table type
        ? type.get(name)
        : object.get(name);
  }

  void references(Consumer<@Nullable Object> out) {
    modules.values().forEach(module -> out.accept(module.result));
    adopted.forEach(out);
    standIns.references(out);
  }
}
