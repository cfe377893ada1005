package dev.saveproof.runtime.engine.datatype;

import dev.saveproof.runtime.engine.instance.Placeholder;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.Numbers;
import dev.saveproof.runtime.vm.Operator;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vector;
import dev.saveproof.runtime.vm.Vm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A position and a rotation, held as its three axes. */
public final class CFrame extends HostObject {
  public static final CFrame IDENTITY = at(Vectors.ZERO);
  private static final Map<String, HostFunction> METHODS = Datatypes.functions(methods());

  private final Vector position;
  private final Vector right;
  private final Vector up;
  private final Vector back;

  private CFrame(Vector position, Vector right, Vector up, Vector back) {
    this.position = position;
    this.right = right;
    this.up = up;
    this.back = back;
  }

  public static CFrame at(Vector position) {
    return new CFrame(position, Vector.of(1, 0, 0), Vectors.UP, Vector.of(0, 0, 1));
  }

  public Vector position() {
    return position;
  }

  static Table library(Vm vm) {
    Table library = vm.newTable();
    library.set("identity", IDENTITY);
    library.define("new", CFrame::construct);
    library.define(
        "lookAt",
        args ->
            looking(Vectors.of(args, 0), Vectors.minus(Vectors.of(args, 1), Vectors.of(args, 0))));
    library.define("lookAlong", args -> looking(Vectors.of(args, 0), Vectors.of(args, 1)));
    library.define(
        "fromAxisAngle",
        args -> about(Vectors.unit(Vectors.of(args, 0)), Datatypes.number(args, 1)));
    library.define(
        "fromMatrix",
        args ->
            new CFrame(
                Vectors.of(args, 0),
                Vectors.of(args, 1),
                Vectors.of(args, 2),
                Vectors.of(args, 1).cross(Vectors.of(args, 2))));
    for (String name : List.of("Angles", "fromEulerAnglesXYZ", "fromEulerAngles")) {
      library.define(name, args -> turn(args, 0).times(turn(args, 1)).times(turn(args, 2)));
    }
    for (String name : List.of("fromOrientation", "fromEulerAnglesYXZ")) {
      library.define(name, args -> turn(args, 1).times(turn(args, 0)).times(turn(args, 2)));
    }
    return library.freeze();
  }

  private static Map<String, HostFunction.Body> methods() {
    Map<String, HostFunction.Body> methods = new HashMap<>();
    methods.put("Inverse", args -> of(args, 0).inverse());
    methods.put("Orthonormalize", args -> of(args, 0));
    methods.put(
        "Lerp",
        args ->
            of(args, 1)
                .movedTo(
                    Vectors.lerp(
                        of(args, 0).position, of(args, 1).position, Datatypes.number(args, 2))));
    methods.put("ToWorldSpace", args -> of(args, 0).times(of(args, 1)));
    methods.put("ToObjectSpace", args -> of(args, 0).inverse().times(of(args, 1)));
    methods.put("PointToWorldSpace", args -> of(args, 0).point(Vectors.of(args, 1)));
    methods.put("PointToObjectSpace", args -> of(args, 0).inverse().point(Vectors.of(args, 1)));
    methods.put("VectorToWorldSpace", args -> of(args, 0).rotate(Vectors.of(args, 1)));
    methods.put("VectorToObjectSpace", args -> of(args, 0).inverse().rotate(Vectors.of(args, 1)));
    methods.put("GetComponents", args -> of(args, 0).components().toArray());
    methods.put("Components", args -> of(args, 0).components().toArray());
    methods.put("ToEulerAnglesXYZ", args -> of(args, 0).anglesXyz());
    methods.put("ToEulerAngles", args -> of(args, 0).anglesXyz());
    methods.put("ToEulerAnglesYXZ", args -> of(args, 0).anglesYxz());
    methods.put("ToOrientation", args -> of(args, 0).anglesYxz());
    return methods;
  }

  private static CFrame construct(Args args) {
    if (args.get(0) instanceof Vector from) {
      return args.get(1) instanceof Vector to ? looking(from, Vectors.minus(to, from)) : at(from);
    }
    Vector position = numbers(args, 0, 1);
    return args.count() < 12
        ? at(position)
        : new CFrame(position, numbers(args, 3, 3), numbers(args, 4, 3), numbers(args, 5, 3));
  }

  private static Vector numbers(Args args, int first, int stride) {
    return Vector.of(
        Datatypes.number(args, first),
        Datatypes.number(args, first + stride),
        Datatypes.number(args, first + 2 * stride));
  }

  private static CFrame of(Args args, int index) {
    return args.get(index) instanceof Placeholder
        ? IDENTITY
        : args.object(index, CFrame.class, "CFrame");
  }

  private static CFrame looking(Vector from, Vector direction) {
    Vector side = direction.cross(Vectors.UP);
    if (Vectors.length(side) < 1e-9) {
      return at(from);
    }
    Vector back = Vectors.times(Vectors.unit(direction), -1);
    Vector right = Vectors.unit(side);
    return new CFrame(from, right, back.cross(right), back);
  }

  private static CFrame turn(Args args, int axis) {
    return about(
        List.of(IDENTITY.right, IDENTITY.up, IDENTITY.back).get(axis),
        Datatypes.number(args, axis));
  }

  /** Rodrigues' rotation formula, applied to each axis. */
  private static CFrame about(Vector axis, double angle) {
    double cos = StrictMath.cos(angle);
    double sin = StrictMath.sin(angle);
    UnaryOperator<Vector> turned =
        v ->
            Vectors.plus(
                Vectors.plus(Vectors.times(v, cos), Vectors.times(axis.cross(v), sin)),
                Vectors.times(axis, Vectors.dot(axis, v) * (1 - cos)));
    return new CFrame(
        Vectors.ZERO,
        turned.apply(IDENTITY.right),
        turned.apply(IDENTITY.up),
        turned.apply(IDENTITY.back));
  }

  private Vector rotate(Vector v) {
    return Vectors.plus(
        Vectors.plus(Vectors.times(right, v.x()), Vectors.times(up, v.y())),
        Vectors.times(back, v.z()));
  }

  private Vector point(Vector v) {
    return Vectors.plus(position, rotate(v));
  }

  private CFrame times(CFrame other) {
    return new CFrame(
        point(other.position), rotate(other.right), rotate(other.up), rotate(other.back));
  }

  private CFrame movedTo(Vector place) {
    return new CFrame(place, right, up, back);
  }

  private CFrame inverse() {
    CFrame turned =
        new CFrame(
            Vectors.ZERO,
            new Vector(right.x(), up.x(), back.x()),
            new Vector(right.y(), up.y(), back.y()),
            new Vector(right.z(), up.z(), back.z()));
    return turned.movedTo(Vectors.minus(Vectors.ZERO, turned.rotate(position)));
  }

  private List<Double> components() {
    return Stream.of(
            position.x(),
            position.y(),
            position.z(),
            right.x(),
            up.x(),
            back.x(),
            right.y(),
            up.y(),
            back.y(),
            right.z(),
            up.z(),
            back.z())
        .map(component -> component + 0.0)
        .toList();
  }

  private @Nullable Object[] anglesXyz() {
    return Values.of(
        Math.atan2(-back.y(), back.z()), Math.asin(back.x()), Math.atan2(-up.x(), right.x()));
  }

  private @Nullable Object[] anglesYxz() {
    return Values.of(
        Math.asin(-back.y()), Math.atan2(back.x(), back.z()), Math.atan2(right.y(), up.y()));
  }

  @Override
  public String typeName() {
    return "CFrame";
  }

  @Override
  public Object index(Vm vm, @Nullable Object key) {
    String written = key instanceof String text && !text.isEmpty() ? text : "?";
    String name = Character.toUpperCase(written.charAt(0)) + written.substring(1);
    Object member =
        switch (name) {
          case "Position", "P" -> position;
          case "X" -> (double) position.x();
          case "Y" -> (double) position.y();
          case "Z" -> (double) position.z();
          case "Rotation" -> movedTo(Vectors.ZERO);
          case "RightVector", "XVector" -> right;
          case "UpVector", "YVector" -> up;
          case "ZVector" -> back;
          case "LookVector" -> Vectors.minus(Vectors.ZERO, back);
          default -> METHODS.get(name);
        };
    if (member == null) {
      throw Datatypes.noMember(vm, key, "CFrame");
    }
    return member;
  }

  @Override
  public @Nullable Object arithmetic(
      Vm vm, Operator operator, @Nullable Object left, @Nullable Object other) {
    if (other instanceof Placeholder) {
      return this;
    } else if (left == this && other instanceof CFrame frame && operator == Operator.MULTIPLY) {
      return times(frame);
    } else if (left == this && other instanceof Vector vector) {
      return switch (operator) {
        case MULTIPLY -> point(vector);
        case ADD -> movedTo(Vectors.plus(position, vector));
        case SUBTRACT -> movedTo(Vectors.minus(position, vector));
        default -> super.arithmetic(vm, operator, left, other);
      };
    }
    return super.arithmetic(vm, operator, left, other);
  }

  @Override
  public boolean isEqualTo(Vm vm, HostObject other) {
    return other instanceof CFrame frame && components().equals(frame.components());
  }

  @Override
  public String describe(Vm vm) {
    return components().stream().map(Numbers::format).collect(Collectors.joining(", "));
  }
}
