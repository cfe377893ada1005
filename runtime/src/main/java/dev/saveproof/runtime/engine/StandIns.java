package dev.saveproof.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.engine.instance.Placeholder;
import dev.saveproof.runtime.vm.Program;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a script gets when it requires a module that is not on disk. */
final class StandIns {
  /** A game that is built on one of these would not start, or not save, without it. */
  private static final Map<String, Program> PROGRAMS =
      Map.of("knit", compile("Knit"), "promise", compile("Promise"));

  private final Server server;
  private final Map<Instance, Object> placeholders = new LinkedHashMap<>();
  private final Map<Program, @Nullable Object> loaded = new LinkedHashMap<>();

  StandIns(Server server) {
    this.server = server;
  }

  private static Program compile(String name) {
    try (InputStream in = requireNonNull(StandIns.class.getResourceAsStream(name + ".luau"))) {
      return Program.compile(in.readAllBytes(), name);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** A placeholder, unless there is a stand-in. */
  @Nullable Object forModule(Instance module) {
    Vm vm = server.vm();
    if (!placeholders.containsKey(module)) {
      placeholders.put(module, Placeholder.loose(server, module.name()));
      server
          .world()
          .journal()
          .note(server, Journal.Topic.MISSING_MODULE, null, module.fullName(), Stacks.current(vm));
    }
    Program standIn = PROGRAMS.get(module.name().toLowerCase(Locale.ROOT));
    if (standIn != null) {
      return loaded.computeIfAbsent(
          standIn,
          program ->
              Values.first(
                  vm.call(
                      vm.load(program, vm.newEnvironment()),
                      Placeholder.loose(server, "Packages"))));
    }
    return placeholders.get(module);
  }

  void references(Consumer<@Nullable Object> out) {
    loaded.values().forEach(out);
    placeholders.values().forEach(out);
  }
}
