package dev.saveproof.runtime.memory;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A number or a flag in a server's memory: a table field, a variable, a Value or an attribute.
 *
 * @param holder the table, function, thread or Instance that has it
 * @param owner the player whose it is, as far as can be told
 * @param isOnStack whether only suspended calls can reach it
 */
public record Spot(
    Signature signature,
    Object holder,
    @Nullable Owner owner,
    boolean isOnStack,
    Supplier<@Nullable Object> getter,
    Consumer<Object> setter) {
  /** What kind of place. */
  public enum Kind {
    FIELD,
    VARIABLE,
    VALUE,
    ATTRIBUTE
  }

  /** What stays the same about a spot from one server, and one player, to the next. */
  public record Signature(Kind kind, String name, boolean isOwned) {}

  public String name() {
    return signature.name();
  }

  public @Nullable Object get() {
    return getter.get();
  }

  /** Its number, or NaN if it holds something else. */
  public double number() {
    return get() instanceof Double number ? number : Double.NaN;
  }

  /** Fires the events of a Value or an attribute. */
  public void set(Object value) {
    setter.accept(value);
  }

  public boolean isInInstance() {
    return signature.kind() == Kind.VALUE || signature.kind() == Kind.ATTRIBUTE;
  }
}
