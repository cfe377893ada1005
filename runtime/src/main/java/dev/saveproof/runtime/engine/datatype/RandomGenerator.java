package dev.saveproof.runtime.engine.datatype;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.HostObject;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vector;
import dev.saveproof.runtime.vm.Vm;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** {@code Random}. Its numbers follow from the seed, but are not Roblox's own. */
final class RandomGenerator extends HostObject {
  private static final Map<String, HostFunction> METHODS =
      Datatypes.functions(
          Map.of(
              "NextNumber", args -> self(args).between(args.number(1, 0), args.number(2, 1)),
              "NextInteger",
                  args ->
                      Math.floor(
                          self(args)
                              .between(
                                  (double) (long) args.number(1), (long) args.number(2) + 1.0)),
              "NextUnitVector", args -> self(args).unitVector(),
              "Shuffle", args -> self(args).shuffle(args.table(1)),
              "Clone", args -> new RandomGenerator(self(args).state)));

  private long state;

  private RandomGenerator(long state) {
    this.state = state;
  }

  static Table library(Vm vm) {
    Table library = vm.newTable();
    library.define(
        "new",
        args ->
            new RandomGenerator(
                args.isNil(0)
                    ? Server.of(args).random().nextLong()
                    : (long) Datatypes.number(args, 0)));
    return library.freeze();
  }

  private static RandomGenerator self(Args args) {
    return args.object(0, RandomGenerator.class, "Random");
  }

  private double between(double low, double high) {
    state = new SplittableRandom(state).nextLong();
    return low + (high - low) * ((double) (state >>> 11) * 0x1p-53);
  }

  private Vector unitVector() {
    return Vectors.unit(Vector.of(between(-1, 1), between(-1, 1), between(-1, 1)));
  }

  private @Nullable Object[] shuffle(Table list) {
    for (int last = list.length(); last > 1; last--) {
      int other = 1 + (int) between(0, last);
      Object moved = list.get(last);
      list.set(last, list.get(other));
      list.set(other, moved);
    }
    return Values.NONE;
  }

  @Override
  public String typeName() {
    return "Random";
  }

  @Override
  public Object index(Vm vm, @Nullable Object key) {
    HostFunction method = METHODS.get(vm.describe(key));
    if (method == null) {
      throw Datatypes.noMember(vm, key, "Random");
    }
    return method;
  }
}
