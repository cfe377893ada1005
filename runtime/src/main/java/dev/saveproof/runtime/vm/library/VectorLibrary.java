package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Vector;
import java.util.function.DoubleBinaryOperator;

/** {@code vector}, in single precision. */
final class VectorLibrary {
  private VectorLibrary() {}

  static Library create() {
    return new Library()
        .function(
            "create",
            args ->
                Vector.of(args.number(0), args.number(1), args.count() > 2 ? args.number(2) : 0))
        .function("magnitude", args -> magnitude(vector(args, 0)))
        .function("normalize", VectorLibrary::normalize)
        .function("cross", args -> vector(args, 0).cross(vector(args, 1)))
        .function("dot", args -> dot(vector(args, 0), vector(args, 1)))
        .function("angle", VectorLibrary::angle)
        .function("floor", args -> vector(args, 0).map(Math::floor))
        .function("ceil", args -> vector(args, 0).map(Math::ceil))
        .function("abs", args -> vector(args, 0).map(Math::abs))
        .function("sign", args -> vector(args, 0).map(MathLibrary::sign))
        .function("clamp", VectorLibrary::clamp)
        .function("max", args -> fold(args, (best, next) -> next > best ? next : best))
        .function("min", args -> fold(args, (best, next) -> next < best ? next : best))
        .function("lerp", VectorLibrary::lerp)
        .constant("zero", new Vector(0, 0, 0))
        .constant("one", new Vector(1, 1, 1));
  }

  private static Vector vector(Args args, int index) {
    return args.object(index, Vector.class, "vector");
  }

  private static Object fold(Args args, DoubleBinaryOperator operator) {
    Vector result = vector(args, 0);
    for (int i = 1; i < args.count(); i++) {
      result = result.zip(vector(args, i), operator);
    }
    return result;
  }

  private static float dot(Vector u, Vector v) {
    return u.x() * v.x() + u.y() * v.y() + u.z() * v.z();
  }

  private static float magnitude(Vector v) {
    return (float) Math.sqrt(dot(v, v));
  }

  private static Object normalize(Args args) {
    float scale = 1 / magnitude(vector(args, 0));
    return vector(args, 0).map(component -> component * scale);
  }

  private static Object angle(Args args) {
    Vector normal = vector(args, 0).cross(vector(args, 1));
    double angle = StrictMath.atan2(magnitude(normal), dot(vector(args, 0), vector(args, 1)));
    return !args.isNil(2) && dot(normal, vector(args, 2)) < 0 ? -angle : angle;
  }

  private static Object clamp(Args args) {
    Vector v = vector(args, 0);
    Vector min = vector(args, 1);
    Vector max = vector(args, 2);
    return Vector.of(
        clampAxis(args, 'x', v.x(), min.x(), max.x()),
        clampAxis(args, 'y', v.y(), min.y(), max.y()),
        clampAxis(args, 'z', v.z(), min.z(), max.z()));
  }

  private static double clampAxis(Args args, char axis, float value, float min, float max) {
    if (!(min <= max)) {
      throw args.error(2, "max." + axis + " must be greater than or equal to min." + axis);
    }
    return MathLibrary.clamp(value, min, max);
  }

  private static Object lerp(Args args) {
    Vector from = vector(args, 0);
    Vector to = vector(args, 1);
    float t = (float) args.number(2);
    return t == 1 ? to : from.zip(to, (a, b) -> (float) a + (float) (b - a) * t);
  }
}
