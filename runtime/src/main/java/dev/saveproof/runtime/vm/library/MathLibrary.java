package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.Numbers;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.compiler.Intrinsic;
import java.util.function.DoubleUnaryOperator;

/** {@code math}. It uses {@link StrictMath}, so that a seed replays alike on every machine. */
final class MathLibrary {
  private static final double DEGREE = Math.PI / 180;

  private MathLibrary() {}

  static Library create() {
    return new Library()
        .function("abs", Intrinsic.ABS, unary(Math::abs))
        .function("acos", unary(StrictMath::acos))
        .function("asin", unary(StrictMath::asin))
        .function("atan2", args -> StrictMath.atan2(args.number(0), args.number(1)))
        .function("atan", unary(StrictMath::atan))
        .function("ceil", Intrinsic.CEIL, unary(Math::ceil))
        .function("cosh", unary(StrictMath::cosh))
        .function("cos", unary(StrictMath::cos))
        .function("deg", unary(x -> x / DEGREE))
        .function("exp", unary(x -> x == 1 ? Math.E : StrictMath.exp(x)))
        .function("floor", Intrinsic.FLOOR, unary(Math::floor))
        .function("fmod", args -> args.number(0) % args.number(1))
        .function("frexp", args -> splitExponent(args.number(0)))
        .function("ldexp", args -> Math.scalb(args.number(0), args.integer(1)))
        .function("log10", unary(StrictMath::log10))
        .function("log", MathLibrary::log)
        .function("max", Intrinsic.MAX, args -> extreme(args, 1))
        .function("min", Intrinsic.MIN, args -> extreme(args, -1))
        .function("modf", args -> splitFraction(args.number(0)))
        .function("pow", args -> Numbers.power(args.number(0), args.number(1)))
        .function("rad", unary(x -> x * DEGREE))
        .function("sinh", unary(StrictMath::sinh))
        .function("sin", unary(StrictMath::sin))
        .function("sqrt", Intrinsic.SQRT, unary(Math::sqrt))
        .function("tanh", unary(StrictMath::tanh))
        .function("tan", unary(StrictMath::tan))
        .function("noise", args -> Noise.at(args.number(0), args.number(1, 0), args.number(2, 0)))
        .function("clamp", MathLibrary::clamp)
        .function("sign", unary(MathLibrary::sign))
        .function("round", unary(MathLibrary::round))
        .function("map", MathLibrary::map)
        .function("lerp", MathLibrary::lerp)
        .function("isnan", args -> Double.isNaN(args.number(0)))
        .function("isinf", args -> Double.isInfinite(args.number(0)))
        .function("isfinite", args -> Double.isFinite(args.number(0)))
        .constant("pi", Math.PI)
        .constant("huge", Double.POSITIVE_INFINITY)
        .constant("nan", Double.NaN)
        .constant("e", Math.E)
        .constant("phi", (1 + Math.sqrt(5)) / 2)
        .constant("sqrt2", Math.sqrt(2))
        .constant("tau", 2 * Math.PI);
  }

  private static HostFunction.Body unary(DoubleUnaryOperator function) {
    return args -> function.applyAsDouble(args.number(0));
  }

  static double sign(double x) {
    return x > 0 ? 1 : x < 0 ? -1 : 0;
  }

  static double clamp(double x, double min, double max) {
    return x < min ? min : x > max ? max : x;
  }

  private static Object clamp(Args args) {
    double clamped = clamp(args.number(0), args.number(1), args.number(2));
    Library.check(
        args, args.number(1) <= args.number(2), 2, "max must be greater than or equal to min");
    return clamped;
  }

  private static double round(double x) {
    double whole = Math.floor(Math.abs(x));
    return Math.copySign(Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x);
  }

  private static Object extreme(Args args, int direction) {
    double best = args.number(0);
    for (int i = 1; i < args.count(); i++) {
      double candidate = args.number(i);
      if (direction * candidate > direction * best) {
        best = candidate;
      }
    }
    return best;
  }

  private static Object log(Args args) {
    double x = args.number(0);
    if (args.isNil(1)) {
      return StrictMath.log(x);
    }
    double base = args.number(1);
    if (base == 2 && x >= Double.MIN_NORMAL && Double.isFinite(x)) {
      // Taking the nearest power of two out first keeps those powers exact.
      int exponent = Math.getExponent(x * Math.sqrt(0.5)) + 1;
      return exponent + StrictMath.log(Math.scalb(x, -exponent)) / StrictMath.log(2);
    }
    return base == 10 ? StrictMath.log10(x) : StrictMath.log(x) / StrictMath.log(base);
  }

  private static Object splitExponent(double x) {
    if (x == 0 || !Double.isFinite(x)) {
      return Values.of(x, 0);
    }
    boolean subnormal = Math.abs(x) < Double.MIN_NORMAL;
    int exponent = 1 + (subnormal ? Math.getExponent(x * 0x1p64) - 64 : Math.getExponent(x));
    return Values.of(Math.scalb(x, -exponent), exponent);
  }

  private static Object splitFraction(double x) {
    double whole = x < 0 ? Math.ceil(x) : Math.floor(x);
    return Values.of(whole, Math.copySign(Double.isInfinite(x) ? 0 : x - whole, x));
  }

  private static Object map(Args args) {
    double offset = args.number(0) - args.number(1);
    double inputSpan = args.number(2) - args.number(1);
    double outputStart = args.number(3);
    return outputStart + offset * (args.number(4) - outputStart) / inputSpan;
  }

  private static Object lerp(Args args) {
    double from = args.number(0);
    double to = args.number(1);
    double fraction = args.number(2);
    return fraction == 1 ? to : from + (to - from) * fraction;
  }
}
