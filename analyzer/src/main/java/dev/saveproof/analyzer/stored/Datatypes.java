package dev.saveproof.analyzer.stored;

import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.origin.Ingredients;
import dev.saveproof.analyzer.origin.Instances;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells the values that a data store cannot hold. */
final class Datatypes {
  private static final String INSTANCE = "Instance";

  private static final List<String> DATATYPES =
      List.of(
          "Vector3",
          "Vector2",
          "CFrame",
          "Color3",
          "BrickColor",
          "UDim",
          "UDim2",
          "DateTime",
          "NumberRange",
          "NumberSequence",
          "ColorSequence",
          "Region3",
          "Ray",
          "Rect",
          "TweenInfo",
          "Random",
          INSTANCE);

  private static final int MAX_TERMS = 200;

  private final Map<Term, @Nullable String> fractions = new HashMap<>();
  private final Origins origins;
  private final Instances instances;

  Datatypes(Origins origins) {
    this.origins = origins;
    instances = origins.instances();
  }

  /** The type of a value that cannot be stored; null if it can, or may. */
  @Nullable String of(Origin origin) {
    return of(origin, 2);
  }

  private @Nullable String of(Origin origin, int depth) {
    return switch (origin.kind()) {
      case PLAYER -> origin.name().isEmpty() || origin.isDeclared("Player") ? "Player" : null;
      case WRITTEN -> ofWritten(origin, depth);
      case BUILTIN ->
          origin.name().equals("Color3.toHSV")
              ? null
              : datatype(origin.name().substring(0, Math.max(0, origin.name().indexOf('.'))));
      case METHOD -> ofMethod(origin, depth);
      case MEMBER -> ofMember(origin);
      case PARAMETER -> declared(origin);
      default -> null;
    };
  }

  private static @Nullable String datatype(String name) {
    return DATATYPES.contains(name) ? name : null;
  }

  private static @Nullable String declared(Origin origin) {
    for (Variable variable : origin.variables()) {
      String type = String.valueOf(variable.typeName());
      if (List.of("Model", "Part", "BasePart", "Tool", "Folder").contains(type)) {
        return INSTANCE;
      }
      if (DATATYPES.contains(type)) {
        return type;
      }
    }
    return null;
  }

  private @Nullable String ofWritten(Origin origin, int depth) {
    if (origin.written() instanceof Expr.Function) {
      return "function";
    }
    BinaryOperator operator = origin.operator();
    boolean keepsType =
        operator == BinaryOperator.ADD
            || operator == BinaryOperator.SUBTRACT
            || operator == BinaryOperator.MULTIPLY;
    // A count that is added to is a number, and following each such sum would be dear.
    boolean isSum =
        keepsType
            && depth > 0
            && origin.written() instanceof Expr.Binary sum
            && !(sum.right() instanceof Expr.Num);
    for (Term operand : isSum ? Ingredients.operands(origins, origin) : List.<Term>of()) {
      List<Origin> values = origins.of(operand);
      String type = values.size() == 1 ? of(values.get(0), depth - 1) : null;
      if ("Vector3".equals(type) || "CFrame".equals(type)) {
        return type;
      }
    }
    return null;
  }

  private @Nullable String ofMethod(Origin origin, int depth) {
    if (origin.name().equals("GetPivot") || origin.name().equals("GetPrimaryPartCFrame")) {
      return "CFrame";
    }
    for (Term assigned : depth > 0 ? instances.assignedTo(origin) : List.<Term>of()) {
      List<Origin> values = origins.of(assigned);
      String type = values.size() == 1 ? of(values.get(0), 0) : null;
      if (type != null) {
        return type;
      }
    }
    return switch (Method.named(origin.name())) {
      case FIND_CHILD, WAIT_FOR_CHILD, FIND_ANCESTOR -> INSTANCE;
      case CLONE -> origin.name().equals("Clone") ? INSTANCE : null;
      case CHILDREN, DESCENDANTS, ALL_PLAYERS -> "list of Instances";
      case CONNECT -> "connection";
      default -> origin.name().startsWith("FindFirstChild") ? INSTANCE : null;
    };
  }

  private @Nullable String ofMember(Origin origin) {
    Origin base = Objects.requireNonNull(origin.base());
    if (base.base() != null && base.base().is(Origin.Kind.GLOBAL, "Enum")) {
      return "EnumItem";
    }
    if (base.kind() == Origin.Kind.GLOBAL && DATATYPES.contains(base.name())) {
      return base.name();
    }
    if (base.name().equals("leaderstats") && !origin.name().equals("Name") && isOfEngine(base)) {
      return INSTANCE;
    }
    if (!isOfEngine(base)) {
      return null;
    }
    return switch (origin.name()) {
      case "Position", "Orientation", "Size", "LookVector" -> "Vector3";
      case "CFrame", "BrickColor" -> origin.name();
      case "Color" -> "Color3";
      case "Character", "PrimaryPart", "HumanoidRootPart", "Team", "leaderstats" -> INSTANCE;
      case "Value" -> ofValueObject(String.valueOf(instances.classOf(origin)));
      case "" -> "list of Instances".equals(of(base, 0)) ? INSTANCE : null;
      default -> null;
    };
  }

  private static @Nullable String ofValueObject(String className) {
    return className.equals("ObjectValue") ? INSTANCE : datatype(className.replace("Value", ""));
  }

  /** Whether something is the engine's own object, and not a table with like fields. */
  private boolean isOfEngine(Origin origin) {
    Origin base = origin.base();
    if (origin.kind() == Origin.Kind.MEMBER && base != null) {
      return List.of("Character", "HumanoidRootPart", "PrimaryPart").contains(origin.name())
          || isOfEngine(base);
    }
    return origin.is(Origin.Kind.GLOBAL, "workspace")
        || origin.kind() == Origin.Kind.PLAYER
        || of(origin, 0) != null;
  }

  /** What keeps a value from being an integer; null if it is one, or may be. */
  @Nullable String fractionOf(Origin origin) {
    if (!fractions.containsKey(origin.term())) {
      fractions.put(origin.term(), null); // The answer for a sum that depends on itself.
      fractions.put(origin.term(), findFraction(origin));
    }
    return fractions.get(origin.term());
  }

  private @Nullable String findFraction(Origin origin) {
    Node written = origin.written();
    BinaryOperator operator = origin.operator();
    if (written instanceof Expr.Table) {
      return "table";
    }
    if (written instanceof Expr.Bool) {
      return "boolean";
    }
    if (written instanceof Expr.Str
        || written instanceof Expr.Interpolation
        || operator == BinaryOperator.CONCAT) {
      return "string";
    }
    double number = origins.number(List.of(origin));
    boolean isFraction =
        Double.isNaN(number)
            ? operator == BinaryOperator.DIVIDE || isFractionalCall(origin)
            : number != Math.rint(number);
    boolean keepsFraction =
        operator == BinaryOperator.ADD
            || operator == BinaryOperator.SUBTRACT
            || operator == BinaryOperator.MULTIPLY
            || origin.is(Origin.Kind.BUILTIN, "math.min")
            || origin.is(Origin.Kind.BUILTIN, "math.max");
    for (Term operand :
        keepsFraction && Double.isNaN(number) && fractions.size() < MAX_TERMS
            ? Ingredients.operands(origins, origin)
            : List.<Term>of()) {
      for (Origin value : origins.of(operand)) {
        isFraction |= !value.isPicked() && "fraction".equals(fractionOf(value));
      }
    }
    return isFraction ? "fraction" : null;
  }

  private static boolean isFractionalCall(Origin origin) {
    if (origin.kind() == Origin.Kind.MEMBER) {
      return origin.name().equals("Magnitude");
    }
    if (origin.kind() != Origin.Kind.BUILTIN && origin.kind() != Origin.Kind.METHOD) {
      return false;
    }
    return switch (origin.name()) {
      case "tick", "time", "os.clock", "math.sqrt", "GetServerTimeNow", "NextNumber" -> true;
      case "math.random" -> Syntax.arguments((Expr) origin.term().node()).isEmpty();
      default -> false;
    };
  }
}
