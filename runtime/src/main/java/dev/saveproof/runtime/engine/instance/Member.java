package dev.saveproof.runtime.engine.instance;

import dev.saveproof.runtime.vm.HostFunction;
import org.jspecify.annotations.Nullable;

/**
 * A property, method, event or callback of a class.
 *
 * @param type of a property, or of a method's first result
 * @param function present for a method
 * @param getter present for a property that is computed
 */
record Member(
    Kind kind,
    String name,
    String type,
    @Nullable HostFunction function,
    Bindings.@Nullable Getter getter) {
  enum Kind {
    PROPERTY,
    METHOD,
    EVENT,
    CALLBACK
  }
}
