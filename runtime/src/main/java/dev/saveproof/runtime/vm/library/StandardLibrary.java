package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Vm;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Installs Luau's standard library. None of it reaches a file, a process or the network. */
public final class StandardLibrary {
  private static final Library BASE = BaseLibrary.create();

  private static final Map<String, Library> TABLES = new LinkedHashMap<>();

  static {
    TABLES.put("coroutine", CoroutineLibrary.create());
    TABLES.put("table", TableLibrary.create());
    TABLES.put("os", OsLibrary.create());
    TABLES.put("string", StringLibrary.create());
    TABLES.put("math", MathLibrary.create());
    TABLES.put("debug", DebugLibrary.create());
    TABLES.put("utf8", Utf8Library.create());
    TABLES.put("bit32", BitLibrary.create());
    TABLES.put("buffer", BufferLibrary.create());
    TABLES.put("vector", VectorLibrary.create());
  }

  private StandardLibrary() {}

  /**
   * Adds the base functions and the library tables, which a host may extend and then freeze. What
   * {@code _G}, {@code require}, {@code loadstring} and {@code collectgarbage} mean is up to it.
   */
  public static void install(Vm vm) {
    Table globals = vm.globals();
    BASE.addTo(globals);
    TABLES.forEach((name, library) -> globals.set(name, library.newTable(vm)));
    globals.set("unpack", vm.index(globals.get("table"), "unpack"));
    new RandomNumbers(vm.seed()).addTo((Table) Objects.requireNonNull(globals.get("math")));

    Table stringMetatable = vm.newTable();
    stringMetatable.set("__index", globals.get("string"));
    vm.setStringMetatable(stringMetatable);
  }

  /** Freezes the globals, the tables directly in them and the string metatable, as Roblox does. */
  public static void freeze(Vm vm) {
    vm.freezeGlobals();
    Objects.requireNonNull(vm.metatable("")).freeze();
  }
}
