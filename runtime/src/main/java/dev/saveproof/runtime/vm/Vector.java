package dev.saveproof.runtime.vm;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** Luau's native vector, which Roblox calls Vector3. See {@link Vm#setVectorMembers}. */
public record Vector(float x, float y, float z) {
  public static Vector of(double x, double y, double z) {
    return new Vector((float) x, (float) y, (float) z);
  }

  public Vector map(DoubleUnaryOperator f) {
    return of(f.applyAsDouble(x), f.applyAsDouble(y), f.applyAsDouble(z));
  }

  public Vector zip(Vector other, DoubleBinaryOperator f) {
    return of(
        f.applyAsDouble(x, other.x), f.applyAsDouble(y, other.y), f.applyAsDouble(z, other.z));
  }

  public Vector cross(Vector other) {
    return new Vector(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }
}
