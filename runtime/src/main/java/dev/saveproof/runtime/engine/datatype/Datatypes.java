package dev.saveproof.runtime.engine.datatype;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vector;
import dev.saveproof.runtime.vm.Vm;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Installs the datatypes' constructors. */
public final class Datatypes {
  private Datatypes() {}

  public static void install(Vm vm) {
    Table globals = vm.globals();
    globals.set("Enum", EnumType.ROOT);
    globals.set("Vector3", Vectors.library(vm));
    globals.set("CFrame", CFrame.library(vm));
    globals.set("Random", RandomGenerator.library(vm));
    globals.set("DateTime", DateTime.library(vm));
    Struct.install(vm);
  }

  /** The value that a property of this type starts with; null if it is not a datatype or enum. */
  public static @Nullable Object defaultOf(String type) {
    return switch (type) {
      case "Vector3" -> Vector.of(0, 0, 0);
      case "CFrame" -> CFrame.IDENTITY;
      default -> Struct.isType(type) ? Struct.blank(type) : EnumType.firstItem(type);
    };
  }

  /** A number argument. Like Roblox, takes anything else for 0. */
  static double number(Args args, int index) {
    Double number = Values.toNumber(args.get(index));
    return number == null ? 0 : number;
  }

  static LuauError noMember(Vm vm, @Nullable Object key, String type) {
    return new LuauError(vm.describe(key) + " is not a valid member of " + type);
  }

  /** Host functions by name, for a datatype's methods. */
  static Map<String, HostFunction> functions(Map<String, HostFunction.Body> bodies) {
    Map<String, HostFunction> functions = new HashMap<>();
    bodies.forEach((name, body) -> functions.put(name, new HostFunction(name, body)));
    return functions;
  }
}
