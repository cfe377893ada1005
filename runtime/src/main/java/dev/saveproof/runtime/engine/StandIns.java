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
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a script gets when it requires a module that is not on disk. */
final class StandIns {
  private static final Program KNIT = compile("Knit");

  private final Server server;
  private final Map<Instance, Object> placeholders = new LinkedHashMap<>();
  private @Nullable Object knit;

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

  /** A placeholder, except for Knit: a game built on it would not start at all without it. */
  @Nullable Object forModule(Instance module) {
    Vm vm = server.vm();
    if (!placeholders.containsKey(module)) {
      placeholders.put(module, Placeholder.loose(server, module.name()));
      server
          .world()
          .journal()
          .note(server, Journal.Topic.MISSING_MODULE, null, module.fullName(), Stacks.current(vm));
    }
    if (module.name().equalsIgnoreCase("Knit")) {
      if (knit == null) {
        knit =
            Values.first(
                vm.call(vm.load(KNIT, vm.newEnvironment()), Placeholder.loose(server, "Packages")));
      }
      return knit;
    }
    return placeholders.get(module);
  }

  void references(Consumer<@Nullable Object> out) {
    out.accept(knit);
    placeholders.values().forEach(out);
  }
}
