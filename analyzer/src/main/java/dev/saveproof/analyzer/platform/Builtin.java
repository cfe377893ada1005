package dev.saveproof.analyzer.platform;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a function of Luau's or Roblox's standard library does, where that matters here. */
public enum Builtin {
  PCALL("pcall", "ypcall"),
  XPCALL("xpcall"),
  SPAWN("task.spawn", "coroutine.resume"),
  DEFER("task.defer", "spawn", "Spawn"),
  DELAY("task.delay", "delay", "Delay"),
  SLEEP("task.wait", "wait", "Wait"),
  SUSPEND("coroutine.yield", "task.synchronize", "task.desynchronize"),
  RUNNING("coroutine.running"),
  CREATE_THREAD("coroutine.create"),
  WRAP_THREAD("coroutine.wrap"),
  REQUIRE("require"),
  SET_METATABLE("setmetatable"),
  ERROR("error"),
  ASSERT("assert"),
  /** Returns its argument, as far as the analysis can tell. */
  SAME("table.freeze"),
  /** Stands for the table that it is given, which loops can go through by themselves. */
  PAIRS("pairs", "ipairs"),
  NEXT("next"),
  INSERT("table.insert"),
  REMOVE("table.remove"),
  FIND("table.find"),
  CLONE("table.clone"),
  PACK("table.pack"),
  UNPACK("unpack", "table.unpack"),
  SELECT("select"),
  RAW_GET("rawget"),
  RAW_SET("rawset"),
  /** Calls a function argument before it returns. */
  CALL_BACK("table.sort", "table.foreach", "table.foreachi", "string.gsub"),
  TO_TEXT("tostring"),
  TO_NUMBER("tonumber"),
  FORMAT("string.format"),
  JOIN_TEXT("table.concat"),
  TYPE("type", "typeof"),
  NEW_INSTANCE("Instance.new"),
  CLOCK("tick", "time", "os.time", "os.clock", "os.date", "DateTime.now", "elapsedTime"),
  RANDOM("math.random", "Random.new"),
  LOG("print", "warn"),
  /** Anything else: a value computed from the arguments. */
  PURE;

  private static final Map<String, Builtin> BY_NAME = new HashMap<>();
  private static final Set<String> LIBRARIES =
      Set.of(
          "task",
          "coroutine",
          "table",
          "string",
          "math",
          "os",
          "debug",
          "bit32",
          "utf8",
          "buffer",
          "Instance",
          "DateTime",
          "Random");

  static {
    for (Builtin builtin : values()) {
      for (String name : builtin.names) {
        BY_NAME.put(name, builtin);
      }
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> names;

  Builtin(String... names) {
    this.names = List.of(names);
  }

  public static Builtin named(String name) {
    return BY_NAME.getOrDefault(name, PURE);
  }

  /** What a node calls by its global name; {@link #PURE} for any other node. */
  public static Builtin calledByName(@Nullable Node node) {
    return node instanceof Expr.Call call && call.callee() instanceof Expr.Global global
        ? named(global.name())
        : PURE;
  }

  /** Whether a name is {@code Enum}, or one of its types such as {@code Enum.SortDirection}. */
  public static boolean isEnumGroup(String name) {
    return name.equals("Enum") || (name.startsWith("Enum.") && !isEnumItem(name));
  }

  public static boolean isEnumItem(String name) {
    return name.startsWith("Enum.") && name.lastIndexOf('.') > "Enum".length();
  }

  /** Whether a global is a table of builtins, such as {@code task}. */
  public static boolean isLibrary(String name) {
    return LIBRARIES.contains(name);
  }
}
