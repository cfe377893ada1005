package dev.saveproof.runtime.vm;

import dev.saveproof.runtime.vm.compiler.Intrinsic;
import org.jspecify.annotations.Nullable;

/** A function written in Java. One that keeps no state may be shared by many VMs. */
public final class HostFunction extends LuauFunction {
  /** What a host function does. */
  public interface Body {
    /**
     * Returns one value, an {@code Object[]} of any number of values ({@link Values#of}, {@link
     * Values#NONE}), or what {@link Args#suspend} or {@link Args#callThen} returned. Throws {@link
     * LuauError} to raise an error.
     */
    @Nullable Object call(Args args);
  }

  private final String name;
  final Body body;
  final @Nullable Intrinsic intrinsic;

  final Object[] held;

  public HostFunction(String name, Body body) {
    this(name, body, null, new Object[0]);
  }

  /** A library function whose common case the interpreter computes without calling the body. */
  public HostFunction(String name, Body body, Intrinsic intrinsic) {
    this(name, body, intrinsic, new Object[0]);
  }

  private HostFunction(String name, Body body, @Nullable Intrinsic intrinsic, Object[] held) {
    this.held = held;
    this.name = name;
    this.body = body;
    this.intrinsic = intrinsic;
  }

  @Override
  public String name() {
    return name;
  }

  /** Whether {@link Vm#walk} finds values inside it, as it does in a wrapped coroutine. */
  public boolean holdsValues() {
    return held.length > 0;
  }

  /** The same function, known to {@link Vm#walk} and the meter as holding these values. */
  public HostFunction holding(Object... values) {
    return new HostFunction(name, body, intrinsic, values);
  }
}
