package dev.saveproof.runtime.vm;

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

  public HostFunction(String name, Body body) {
    this(name, body, null);
  }

  /** A library function whose common case the interpreter computes without calling the body. */
  public HostFunction(String name, Body body, @Nullable Intrinsic intrinsic) {
    this.name = name;
    this.body = body;
    this.intrinsic = intrinsic;
  }

  @Override
  public String name() {
    return name;
  }
}
