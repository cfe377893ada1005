package dev.saveproof.runtime.engine.instance;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Signal;
import dev.saveproof.runtime.engine.datatype.Datatypes;
import dev.saveproof.runtime.engine.store.Pages;
import dev.saveproof.runtime.vm.Vector;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the members that nothing simulates answer with. */
final class Defaults {
  private static final double WEB_CALL_SECONDS = 0.05;
  private static final Set<String> TRUE_AT_FIRST =
      Set.of(
          "Archivable",
          "Enabled",
          "Visible",
          "CanCollide",
          "CanTouch",
          "CanQuery",
          "CharacterAutoLoads",
          "Neutral",
          "DataReady");
  private static final Map<String, Double> NUMBERS =
      Map.of(
          "Health",
          100.0,
          "MaxHealth",
          100.0,
          "WalkSpeed",
          16.0,
          "JumpPower",
          50.0,
          "MaxPlayers",
          50.0,
          "RespawnTime",
          5.0,
          "AccountAge",
          400.0,
          "Gravity",
          196.2,
          "ClockTime",
          14.0,
          "PlaceVersion",
          100.0);

  private Defaults() {}

  static @Nullable Object property(Instance owner, String name, String type) {
    return switch (type) {
      case "boolean" -> TRUE_AT_FIRST.contains(name);
      case "number" -> NUMBERS.getOrDefault(name, 0.0);
      case "Vector3" -> name.equals("Size") ? Vector.of(4, 1, 2) : Vector.of(0, 0, 0);
      default -> {
        if (!EngineClass.exists(type)) {
          yield ofType(owner.server(), name, type);
        }
        // A model that the place file holds is likely to have its PrimaryPart.
        yield name.equals("PrimaryPart") && !owner.isScriptMade()
            ? Placeholder.under(owner, name)
            : null;
      }
    };
  }

  static Bindings.Method method(String name, String type, boolean yields) {
    Bindings.Method result =
        (self, args) -> name.startsWith("Find") ? null : ofType(self.server(), name, type);
    return !yields
        ? result
        : (self, args) ->
            self.server()
                .scheduler()
                .answerAfter(args, WEB_CALL_SECONDS, () -> result.call(self, args));
  }

  private static @Nullable Object ofType(Server server, String name, String type) {
    return switch (type) {
      case "nil" -> null;
      case "boolean" -> false;
      case "number" -> 0.0;
      case "string" -> "";
      case "table" -> server.vm().newTable();
      case "RBXScriptSignal" -> new Signal(server, name);
      case "Instance", "Model" -> Placeholder.loose(server, name);
      default -> {
        Object datatype = Datatypes.defaultOf(type);
        if (datatype != null) {
          yield datatype;
        } else if (type.endsWith("Pages")) {
          yield Pages.empty(server, type);
        }
        yield EngineClass.exists(type)
            ? Instance.ofEngine(server, type, type)
            : Placeholder.loose(server, name);
      }
    };
  }
}
