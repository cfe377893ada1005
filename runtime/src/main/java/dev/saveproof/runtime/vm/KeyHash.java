package dev.saveproof.runtime.vm;

/** Where a table places keys other than strings: as Luau does, with addresses from the seed. */
final class KeyHash {
  private static final int MURMUR = 0x5bd1e995;

  private KeyHash() {}

  static int ofNumber(double key) {
    long bits = Double.doubleToRawLongBits(key);
    int high = (int) (bits >>> 32) & Integer.MAX_VALUE;
    int low = ((int) bits ^ high >>> 18) * MURMUR;
    high = (high ^ low >>> 22) * MURMUR;
    low = (low ^ high >>> 17) * MURMUR;
    return (high ^ low >>> 19) * MURMUR;
  }

  static int ofOther(Vm vm, Object key) {
    if (key instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    if (key instanceof Vector vector) {
      return ofComponent(vector.x()) * 73856093
          ^ ofComponent(vector.y()) * 19349663
          ^ ofComponent(vector.z()) * 83492791;
    }
    return vm.addresses.hash(key);
  }

  private static int ofComponent(float component) {
    int bits = component == 0 ? 0 : Float.floatToRawIntBits(component);
    return bits ^ bits >>> 17;
  }
}
