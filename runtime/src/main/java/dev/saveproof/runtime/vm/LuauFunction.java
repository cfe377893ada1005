package dev.saveproof.runtime.vm;

/** A value whose type is {@code function}. */
public abstract sealed class LuauFunction permits Closure, HostFunction {
  /** The declared name, or an empty string. */
  public abstract String name();
}
