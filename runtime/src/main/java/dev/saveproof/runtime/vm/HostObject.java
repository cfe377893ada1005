package dev.saveproof.runtime.vm;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A userdata whose behaviour is written in Java. Each default raises the error that Luau gives for
 * a missing metamethod. None of these methods may yield, but the functions that they return may.
 *
 * <p>The VM stores nothing in a host object, so an immutable one may be shared by many VMs. As a
 * table key it counts by identity.
 */
public abstract class HostObject {
  /** What {@code typeof} returns. */
  public abstract String typeName();

  /** {@code object[key]}. */
  public @Nullable Object index(Vm vm, @Nullable Object key) {
    throw Errors.index(vm, this, key);
  }

  /** {@code object[key] = value}. */
  public void setIndex(Vm vm, @Nullable Object key, @Nullable Object value) {
    throw Errors.index(vm, this, key);
  }

  /** The function that {@code object:name(...)} calls, with the object as its first argument. */
  public @Nullable Object method(Vm vm, String name) {
    return index(vm, name);
  }

  /** The function that {@code object(...)} calls, with the object first; null if there is none. */
  public @Nullable LuauFunction callHandler(Vm vm) {
    return null;
  }

  /** The generator, state and first key for {@code for ... in object}; null if there are none. */
  public @Nullable Object @Nullable [] iterate(Vm vm) {
    return null;
  }

  /** The table that a library function gets in its place; null if it cannot stand for one. */
  public @Nullable Table asTable(Vm vm) {
    return null;
  }

  /** Applies an operator, of which this object is one operand (both, for negation). */
  public @Nullable Object arithmetic(
      Vm vm, Operator operator, @Nullable Object left, @Nullable Object right) {
    throw Errors.arithmetic(vm, operator, left, right);
  }

  /** {@code left < right} or {@code left <= right}, of which this object is one operand. */
  public boolean less(Vm vm, @Nullable Object left, @Nullable Object right, boolean orEqual) {
    throw Errors.order(vm, left, right, orEqual);
  }

  /** {@code object == other}, asked only for two distinct objects. */
  public boolean isEqualTo(Vm vm, HostObject other) {
    return false;
  }

  /** {@code #object}. */
  public @Nullable Object length(Vm vm) {
    throw Errors.length(vm, this);
  }

  /** What {@code tostring} returns. */
  public String describe(Vm vm) {
    return typeName() + ": " + vm.address(this);
  }

  /** What {@code getmetatable} returns. */
  public @Nullable Object visibleMetatable() {
    return "The metatable is locked";
  }

  /** Hands over each Luau value that this object holds, for {@link Vm#walk} and the meter. */
  public void references(Consumer<@Nullable Object> out) {}

  /** Roughly how many bytes it takes, without its references. */
  public long size() {
    return 128;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public final int hashCode() {
    return System.identityHashCode(this);
  }
}
