package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Program;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import java.nio.charset.StandardCharsets;

/** Sets up a script that runs outside any game, with the extras of Luau's own command line. */
public final class PlainScript {
  private static final int LONGEST_CHUNK_NAME = 255;

  private PlainScript() {}

  /**
   * Installs the standard library with {@code loadstring} and {@code collectgarbage}, freezes it,
   * and returns a coroutine that will run the program. Its {@code _G} is its own environment, and
   * it counts as the main thread.
   */
  public static Coroutine start(Vm vm, Program program) {
    StandardLibrary.install(vm);
    vm.globals().define("loadstring", PlainScript::loadString);
    vm.globals().define("collectgarbage", PlainScript::collectGarbage);
    Table environment = vm.newEnvironment();
    environment.set("_G", environment);
    Coroutine main = vm.newCoroutine(vm.load(program, environment));
    main.setEnvironment(environment);
    vm.setIndex(
        vm.globals().get("coroutine"),
        "running",
        new HostFunction("running", args -> args.coroutine() == main ? null : args.vm().running()));
    StandardLibrary.freeze(vm);
    return main;
  }

  private static Object loadString(Args args) {
    String source = args.string(0);
    args.vm().charge(4L * source.length());
    args.vm().allocate(32L * source.length());
    try {
      byte[] bytes = source.getBytes(StandardCharsets.ISO_8859_1);
      Program program = Program.compile(bytes, chunkName(args.string(1, source)));
      return args.vm().load(program, args.coroutine().environment());
    } catch (LuauError invalid) {
      return Values.of(null, invalid.value());
    }
  }

  /** {@code =name} stands as it is, {@code @path} keeps its end, and source shows its start. */
  private static String chunkName(String given) {
    if (given.startsWith("=")
        || (given.startsWith("@") && given.length() <= LONGEST_CHUNK_NAME + 1)) {
      return given.substring(1, Math.min(given.length(), LONGEST_CHUNK_NAME + 1));
    }
    if (given.startsWith("@")) {
      return "..." + given.substring(given.length() - LONGEST_CHUNK_NAME + "...".length());
    }
    String line = given.lines().findFirst().orElse("");
    int room = LONGEST_CHUNK_NAME - "[string \"...\"]".length();
    String shown = line.substring(0, Math.min(line.length(), room));
    return "[string \"" + shown + (shown.length() < given.length() ? "..." : "") + "\"]";
  }

  private static Object collectGarbage(Args args) {
    String option = args.string(0, "collect");
    if (option.equals("count")) {
      return args.vm().estimatedBytes() / 1024;
    } else if (!option.equals("collect")) {
      throw new LuauError("collectgarbage must be called with 'count' or 'collect'");
    }
    args.vm().collectGarbage();
    return Values.NONE;
  }
}
