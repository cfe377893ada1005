package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import org.jspecify.annotations.Nullable;

/**
 * A call as a walk finds it.
 *
 * @param target the function, or a method's receiver
 * @param method the name after the colon, if there is one
 */
public record Call(Site site, Value target, @Nullable String method, Values arguments) {
  /** The method's name, or a builtin's such as {@code table.insert}; otherwise empty. */
  public String name() {
    if (method != null) {
      return method;
    }
    return target.single() instanceof Atom.Named named
            && named.thing() instanceof Thing.Standard standard
        ? standard.name()
        : "";
  }
}
