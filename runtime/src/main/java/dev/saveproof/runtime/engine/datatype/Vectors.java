package dev.saveproof.runtime.engine.datatype;

import dev.saveproof.runtime.engine.instance.Placeholder;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Vector;
import dev.saveproof.runtime.vm.Vm;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code Vector3}, which is Luau's own vector with some members. */
final class Vectors {
  static final Vector ZERO = Vector.of(0, 0, 0);
  static final Vector UP = Vector.of(0, 1, 0);

  private static final Map<String, HostFunction> METHODS =
      Datatypes.functions(
          Map.of(
              "Dot", args -> dot(of(args, 0), of(args, 1)),
              "Cross", args -> of(args, 0).cross(of(args, 1)),
              "Lerp", args -> lerp(of(args, 0), of(args, 1), Datatypes.number(args, 2)),
              "Min", args -> of(args, 0).zip(of(args, 1), Math::min),
              "Max", args -> of(args, 0).zip(of(args, 1), Math::max),
              "Abs", args -> of(args, 0).map(Math::abs),
              "Floor", args -> of(args, 0).map(Math::floor),
              "Ceil", args -> of(args, 0).map(Math::ceil),
              "Angle", args -> Math.acos(dot(unit(of(args, 0)), unit(of(args, 1)))),
              "FuzzyEq", args -> length(minus(of(args, 0), of(args, 1))) <= args.number(2, 1e-5)));

  private Vectors() {}

  static Table library(Vm vm) {
    vm.setVectorMembers("Vector3", Vectors::member);
    Table library = vm.newTable();
    library.define(
        "new",
        args ->
            Vector.of(
                Datatypes.number(args, 0), Datatypes.number(args, 1), Datatypes.number(args, 2)));
    library.define("FromNormalId", args -> UP);
    library.define("FromAxis", args -> UP);
    library.set("zero", ZERO);
    library.set("one", Vector.of(1, 1, 1));
    library.set("xAxis", Vector.of(1, 0, 0));
    library.set("yAxis", UP);
    library.set("zAxis", Vector.of(0, 0, 1));
    return library.freeze();
  }

  private static Object member(Vm vm, Vector vector, @Nullable Object key) {
    String name = key instanceof String text ? text : "";
    Object member =
        switch (name) {
          case "Magnitude", "magnitude" -> length(vector);
          case "Unit", "unit" -> unit(vector);
          case "lerp" -> METHODS.get("Lerp");
          default -> METHODS.get(name);
        };
    if (member == null) {
      throw Datatypes.noMember(vm, key, "Vector3");
    }
    return member;
  }

  /** A vector argument; a made-up one is zero. */
  static Vector of(Args args, int index) {
    return args.get(index) instanceof Placeholder
        ? ZERO
        : args.object(index, Vector.class, "Vector3");
  }

  static Vector plus(Vector a, Vector b) {
    return a.zip(b, Double::sum);
  }

  static Vector minus(Vector a, Vector b) {
    return a.zip(b, (x, y) -> x - y);
  }

  static Vector times(Vector a, double factor) {
    return Vector.of(a.x() * factor, a.y() * factor, a.z() * factor);
  }

  static Vector lerp(Vector a, Vector b, double alpha) {
    return a.zip(b, (x, y) -> x + (y - x) * alpha);
  }

  static double dot(Vector a, Vector b) {
    return (double) a.x() * b.x() + (double) a.y() * b.y() + (double) a.z() * b.z();
  }

  static double length(Vector a) {
    return Math.sqrt(dot(a, a));
  }

  static Vector unit(Vector a) {
    return times(a, 1 / length(a));
  }
}
