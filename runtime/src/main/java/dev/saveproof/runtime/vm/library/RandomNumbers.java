package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;

/** One VM's {@code math.random}: the PCG32 generator, with Luau's stream and seeding. */
final class RandomNumbers {
  private static final long MULTIPLIER = 6364136223846793005L;
  private static final long INCREMENT = 105;

  private long state;

  RandomNumbers(long seed) {
    seed(seed);
  }

  void addTo(Table math) {
    math.define("random", this::random);
    math.define(
        "randomseed",
        args -> {
          seed(args.integer(0));
          return Values.NONE;
        });
  }

  private void seed(long seed) {
    state = (INCREMENT + seed) * MULTIPLIER + INCREMENT;
  }

  private long next32() {
    int bits = Integer.rotateRight((int) ((state >>> 18 ^ state) >>> 27), (int) (state >>> 59));
    state = state * MULTIPLIER + INCREMENT;
    return Integer.toUnsignedLong(bits);
  }

  private Object random(Args args) {
    if (args.count() == 0) {
      return ((double) next32() + (double) next32() * 0x1p32) * 0x1p-64;
    }
    if (args.count() > 2) {
      throw new LuauError("wrong number of arguments");
    }
    int last = args.count() - 1;
    long low = last == 0 ? 1 : args.integer(0);
    long span = args.integer(last) - low + 1;
    Library.check(args, span > 0, last, "interval is empty");
    Library.check(args, span < 1L << 32, last, "interval is too large");
    return low + ((span * next32()) >>> 32);
  }
}
