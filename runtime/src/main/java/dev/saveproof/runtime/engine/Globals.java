package dev.saveproof.runtime.engine;

import dev.saveproof.runtime.engine.datatype.Datatypes;
import dev.saveproof.runtime.engine.instance.Cloning;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.instance.Placeholder;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import dev.saveproof.runtime.vm.library.StandardLibrary;
import java.util.List;
import java.util.Locale;

/** The globals that Roblox adds to Luau's. */
final class Globals {
  /** The shortest wait of the deprecated {@code wait}, {@code spawn} and {@code delay}. */
  private static final double LEGACY_WAIT = 0.029;

  private Globals() {}

  static void install(Server server) {
    Vm vm = server.vm();
    StandardLibrary.install(vm);
    Table globals = vm.globals();
    Datatypes.install(vm);
    globals.set("task", task(server));
    defineLegacyThreads(server, globals);
    for (String name : List.of("game", "Game")) {
      globals.set(name, server.dataModel().root());
    }
    for (String name : List.of("workspace", "Workspace")) {
      globals.set(name, server.dataModel().service("Workspace"));
    }
    globals.set("_G", vm.newTable());
    globals.set("shared", vm.newTable());
    globals.set("Instance", instanceLibrary(server));
    globals.set("warn", globals.get("print"));
    globals.set("ypcall", globals.get("pcall"));
    globals.define("require", server.scripts()::require);
    globals.define("tick", args -> server.unixTime());
    globals.define("time", args -> server.clock());
    globals.define("elapsedTime", args -> server.clock());
    globals.define("version", args -> "0.700.0.0");
    globals.define("settings", args -> Placeholder.loose(server, "settings"));
    globals.define("UserSettings", args -> Placeholder.loose(server, "UserSettings"));
    addProfilerStubs(globals);
    StandardLibrary.freeze(vm);
  }

  private static Table task(Server server) {
    Scheduler scheduler = server.scheduler();
    Table task = server.vm().newTable();
    task.define("wait", args -> scheduler.sleep(args, seconds(args, 0), false));
    task.define(
        "spawn",
        args -> {
          Coroutine thread = thread(args, 0);
          scheduler.resume(thread, args.from(1));
          return thread;
        });
    task.define(
        "defer",
        args -> {
          Coroutine thread = thread(args, 0);
          scheduler.defer(thread, args.from(1));
          return thread;
        });
    task.define(
        "delay",
        args -> {
          Coroutine thread = thread(args, 1);
          scheduler.delay(seconds(args, 0), thread, args.from(2));
          return thread;
        });
    task.define(
        "cancel",
        args -> {
          args.object(0, Coroutine.class, "thread").close();
          return Values.NONE;
        });
    task.define("synchronize", args -> Values.NONE);
    task.define("desynchronize", args -> Values.NONE);
    return task.freeze();
  }

  private static void defineLegacyThreads(Server server, Table globals) {
    Scheduler scheduler = server.scheduler();
    globals.define(
        "wait", args -> scheduler.sleep(args, Math.max(seconds(args, 0), LEGACY_WAIT), true));
    globals.define(
        "spawn",
        args -> {
          scheduler.delay(LEGACY_WAIT, thread(args, 0), LEGACY_WAIT, server.clock());
          return Values.NONE;
        });
    globals.define(
        "delay",
        args -> {
          double seconds = Math.max(seconds(args, 0), LEGACY_WAIT);
          scheduler.delay(seconds, thread(args, 1), seconds, server.clock() + seconds);
          return Values.NONE;
        });
    for (String name : List.of("Wait", "Spawn", "Delay")) {
      globals.set(name, globals.get(name.toLowerCase(Locale.ROOT)));
    }
  }

  private static Table instanceLibrary(Server server) {
    Table library = server.vm().newTable();
    library.define(
        "new",
        args -> {
          Instance instance = Instance.create(server, args.string(0));
          if (args.get(1) instanceof Instance parent) {
            instance.setParent(parent);
          }
          return instance;
        });
    library.define("fromExisting", args -> Cloning.alone(Instance.self(args)));
    return library.freeze();
  }

  private static void addProfilerStubs(Table globals) {
    if (globals.get("debug") instanceof Table debug) {
      for (String name :
          List.of("profilebegin", "profileend", "setmemorycategory", "resetmemorycategory")) {
        debug.define(name, args -> Values.NONE);
      }
    }
  }

  /** A wait for a made-up length of time takes a second. */
  private static double seconds(Args args, int index) {
    return args.get(index) instanceof Placeholder ? 1 : args.number(index, 0);
  }

  private static Coroutine thread(Args args, int index) {
    Object body = args.get(index);
    if (body instanceof LuauFunction || body instanceof Coroutine || body instanceof Placeholder) {
      return Server.of(args).scheduler().threadFor(body);
    }
    throw args.typeError(index, "function or thread");
  }
}
