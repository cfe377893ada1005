package dev.saveproof.runtime.engine.datatype;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.instance.Placeholder;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Operator;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A datatype that is no more than its fields, such as {@code Color3} or {@code UDim2}. */
final class Struct extends HostObject {
  /** The fields of each type, in the order in which {@code new} takes them. */
  private static final Map<String, List<String>> FIELDS =
      Stream.of(
              "Vector2 X Y",
              "Vector2int16 X Y",
              "Vector3int16 X Y Z",
              "Color3 R G B",
              "UDim Scale Offset",
              "UDim2 X Y",
              "BrickColor Name",
              "NumberRange Min Max",
              "NumberSequence Keypoints",
              "ColorSequence Keypoints",
              "NumberSequenceKeypoint Time Value Envelope",
              "ColorSequenceKeypoint Time Value",
              "TweenInfo Time EasingStyle EasingDirection RepeatCount Reverses DelayTime",
              "Ray Origin Direction",
              "Rect Min Max",
              "Region3",
              "Region3int16 Min Max",
              "RaycastParams",
              "OverlapParams",
              "CatalogSearchParams",
              "PhysicalProperties Density Friction Elasticity",
              "Font Family Weight Style",
              "Faces",
              "Axes",
              "PathWaypoint Position Action",
              "Content")
          .map(line -> List.of(line.split(" ", -1)))
          .collect(
              Collectors.toMap(
                  words -> words.get(0),
                  words -> words.subList(1, words.size()),
                  (a, b) -> a,
                  LinkedHashMap::new));

  private static final Map<String, List<String>> OTHER_CONSTRUCTORS =
      Map.of(
          "BrickColor",
              List.of(
                  "random",
                  "Random",
                  "palette",
                  "White",
                  "Gray",
                  "DarkGray",
                  "Black",
                  "Red",
                  "Yellow",
                  "Green",
                  "Blue"),
          "Font", List.of("fromEnum", "fromName", "fromId"),
          "Content", List.of("fromUri", "fromAssetId", "fromObject"),
          "Color3", List.of("fromHSV"));

  private static final HostFunction LERP = new HostFunction("Lerp", args -> args.get(0));

  private final String type;
  private final Map<String, Object> fields = new LinkedHashMap<>(8);

  private Struct(String type, @Nullable Object... values) {
    this.type = type;
    List<String> names = requireNonNull(FIELDS.get(type));
    for (int i = 0; i < names.size(); i++) {
      Object value = i < values.length ? values[i] : null;
      fields.put(names.get(i), value == null ? 0.0 : value);
    }
  }

  static boolean isType(String name) {
    return FIELDS.containsKey(name);
  }

  static Struct blank(String type) {
    return switch (type) {
      case "UDim2" -> udim2(0, 0, 0, 0);
      case "BrickColor" -> new Struct(type, "Medium stone grey");
      default -> new Struct(type);
    };
  }

  static void install(Vm vm) {
    for (String type : FIELDS.keySet()) {
      Table library = vm.newTable();
      library.define("new", args -> new Struct(type, args.from(0)));
      for (String name : OTHER_CONSTRUCTORS.getOrDefault(type, List.of())) {
        library.define(name, args -> blank(type));
      }
      addSpecials(type, library);
      vm.globals().set(type, library.freeze());
    }
  }

  private static void addSpecials(String type, Table library) {
    switch (type) {
      case "Color3" -> {
        library.define(
            "fromRGB",
            args ->
                color(
                    Datatypes.number(args, 0),
                    Datatypes.number(args, 1),
                    Datatypes.number(args, 2)));
        library.define("fromHex", args -> fromHex(args.string(0)));
      }
      case "UDim2" -> {
        library.define(
            "new",
            args ->
                udim2(
                    Datatypes.number(args, 0),
                    Datatypes.number(args, 1),
                    Datatypes.number(args, 2),
                    Datatypes.number(args, 3)));
        library.define(
            "fromScale", args -> udim2(Datatypes.number(args, 0), 0, Datatypes.number(args, 1), 0));
        library.define(
            "fromOffset",
            args -> udim2(0, Datatypes.number(args, 0), 0, Datatypes.number(args, 1)));
      }
      case "Vector2" -> {
        library.set("zero", blank(type));
        library.set("one", new Struct(type, 1.0, 1.0));
      }
      case "NumberRange" ->
          library.define(
              "new", args -> new Struct(type, args.get(0), args.get(args.isNil(1) ? 0 : 1)));
      default -> {}
    }
  }

  private static Struct color(double red, double green, double blue) {
    return new Struct("Color3", red / 255, green / 255, blue / 255);
  }

  private static Struct fromHex(String text) {
    String digits = text.replace("#", "");
    if (!digits.matches("\\p{XDigit}{3}|\\p{XDigit}{6}")) {
      throw new LuauError("Unable to convert characters to hex value");
    }
    int rgb =
        Integer.parseInt(digits.length() == 3 ? digits.replaceAll("\\w", "$0$0") : digits, 16);
    return color(rgb >> 16, (rgb >> 8) & 255, rgb & 255);
  }

  private static Struct udim2(double xScale, double xOffset, double yScale, double yOffset) {
    return new Struct(
        "UDim2", new Struct("UDim", xScale, xOffset), new Struct("UDim", yScale, yOffset));
  }

  private double number(String field) {
    return fields.get(field) instanceof Double number ? number : 0;
  }

  @Override
  public String typeName() {
    return type;
  }

  @Override
  public Object index(Vm vm, @Nullable Object key) {
    String name = vm.describe(key);
    Object field = fields.get(name.length() == 1 ? name.toUpperCase(Locale.ROOT) : name);
    if (field != null) {
      return field;
    }
    return switch (name) {
      case "Magnitude", "magnitude" -> Math.hypot(number("X"), number("Y"));
      case "Unit", "unit" -> this;
      case "Color" -> blank("Color3");
      case "Lerp", "lerp" -> LERP;
      case "ToHSV" -> new HostFunction(name, args -> Values.of(0, 0, 0));
      case "ToHex" ->
          new HostFunction(
              name,
              args ->
                  String.format(
                      "%02x%02x%02x",
                      Math.round(255 * number("R")),
                      Math.round(255 * number("G")),
                      Math.round(255 * number("B"))));
      default -> Placeholder.loose(Server.of(vm), name);
    };
  }

  @Override
  public void setIndex(Vm vm, @Nullable Object key, @Nullable Object value) {
    if (!type.endsWith("Params") && !type.equals("Font")) {
      throw new LuauError(vm.describe(key) + " cannot be assigned to");
    }
    fields.compute(vm.describe(key), (name, old) -> value);
  }

  @Override
  public @Nullable Object arithmetic(
      Vm vm, Operator operator, @Nullable Object left, @Nullable Object right) {
    if (!(type.startsWith("Vector") || type.startsWith("UDim")) || operator == Operator.CONCAT) {
      return super.arithmetic(vm, operator, left, right);
    }
    Struct result = new Struct(type);
    fields.forEach(
        (name, own) ->
            result.fields.put(
                name, combine(vm, operator, own, part(left, name), part(right, name))));
    return result;
  }

  private static @Nullable Object part(@Nullable Object operand, String field) {
    return operand instanceof Struct struct ? struct.fields.get(field) : operand;
  }

  private static Object combine(
      Vm vm, Operator operator, Object own, @Nullable Object left, @Nullable Object right) {
    if (own instanceof Struct nested) {
      return requireNonNull(nested.arithmetic(vm, operator, left, right));
    } else if (left instanceof Double a && right instanceof Double b) {
      return switch (operator) {
        case ADD -> a + b;
        case SUBTRACT -> a - b;
        case MULTIPLY -> a * b;
        case NEGATE -> -a;
        default -> a / b;
      };
    }
    return own;
  }

  @Override
  public boolean isEqualTo(Vm vm, HostObject other) {
    return other instanceof Struct struct
        && struct.type.equals(type)
        && fields.keySet().stream()
            .allMatch(name -> vm.equal(fields.get(name), struct.fields.get(name)));
  }

  @Override
  public String describe(Vm vm) {
    return fields.values().stream().map(vm::describe).collect(Collectors.joining(", "));
  }

  @Override
  public void references(Consumer<@Nullable Object> out) {
    fields.values().stream().filter(value -> !(value instanceof Double)).forEach(out);
  }
}
