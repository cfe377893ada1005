package dev.saveproof.runtime.vm.library;

import java.util.HexFormat;

/** {@code math.noise}: Ken Perlin's improved noise, in single precision. */
final class Noise {
  /** Perlin's published permutation of the bytes. */
  private static final byte[] PERMUTATION =
      HexFormat.of()
          .parseHex(
              "97a0895b5a0f830dc95f6035c2e907e18c24671e458e086325f0150a17be0694"
                  + "f778ea4b001ac53e5efcdbcb75230b2039b12158ed953857ae147d88aba844af"
                  + "4aa547868b301ba64d929ee7536fe57a3cd385e6dc695c29372ef528f4668f36"
                  + "41193fa101d85049d14c84bbd05912a9c8c4878274bc9f56a4646dc6adba0340"
                  + "34d9e2fa7c7b05ca2693767eff5255d4cfce3be32f103a11b6bd1c2adfb7aad5"
                  + "77f898022c9aa346dd99659ba72bac09811627fd13626c6e4f71e0e8b2b97068"
                  + "daf661e4fb22f2c1eed2900cbfb3a2f1513391ebf90eef6b31c0d61fb5c76a9d"
                  + "b854ccb07379322d7f0496fe8aeccd5dde72431d1848f38d80c34e42d73d9cb4");

  /** Two of x, y and z for each of sixteen gradients; a capital is negative. */
  private static final String GRADIENTS = "xyXyxYXYxzXzxZXZyzYzyZYZxyYzXyYZ";

  private Noise() {}

  static double at(double x, double y, double z) {
    float[] offset = {wrap(x), wrap(y), wrap(z)};
    int[] cell = new int[3];
    for (int axis = 0; axis < 3; axis++) {
      cell[axis] = (int) Math.floor(offset[axis]);
      offset[axis] -= (float) cell[axis];
    }
    float[] corners = new float[8];
    for (int corner = 0; corner < corners.length; corner++) {
      corners[corner] = influence(cell, offset, corner);
    }
    for (int axis = 0; axis < 3; axis++) {
      float t = offset[axis];
      float weight = t * t * t * (t * (t * 6 - 15) + 10);
      for (int i = 0; i < 4 >> axis; i++) {
        corners[i] = corners[2 * i] + weight * (corners[2 * i + 1] - corners[2 * i]);
      }
    }
    return corners[0];
  }

  /** Noise repeats every 256. The remainder of a double is slow, so it is taken only if needed. */
  private static float wrap(double x) {
    return (float) (Math.abs(x) < 256 ? x : x % 256);
  }

  /** A corner's gradient times the way from it to the point. Bit n of a corner is its axis n. */
  private static float influence(int[] cell, float[] offset, int corner) {
    int hash = 0;
    for (int axis = 0; axis < 3; axis++) {
      hash = PERMUTATION[(hash + cell[axis] + (corner >> axis & 1)) & 0xff];
    }
    float sum = 0;
    for (int term = 0; term < 2; term++) {
      char letter = GRADIENTS.charAt(2 * (hash & 15) + term);
      int axis = (letter | ' ') - 'x';
      float distance = offset[axis] - (corner >> axis & 1);
      sum += letter < 'x' ? -distance : distance;
    }
    return sum;
  }
}
