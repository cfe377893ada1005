package dev.saveproof.runtime.vm;

/** Luau's native vector, which Roblox calls Vector3. See {@link Vm#setVectorMembers}. */
public record Vector(float x, float y, float z) {
  public static Vector of(double x, double y, double z) {
    return new Vector((float) x, (float) y, (float) z);
  }
}
