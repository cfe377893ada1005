package dev.saveproof.analyzer.effect;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.grammar.tree.Expr;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a request goes. Name, scope and key are {@link Patterns}.
 *
 * @param opening the call that opened the store, if it is known
 */
public record Address(
    @Nullable Site opening, boolean isOrdered, String name, String scope, String key) {
  public Address withKey(String other) {
    return new Address(opening, isOrdered, name, scope, other);
  }

  public boolean namesPlayer() {
    return Patterns.namesPlayer(key) || Patterns.namesPlayer(scope) || Patterns.namesPlayer(name);
  }

  /** Whether both can be the same record of one player. */
  public boolean canMatch(Address other) {
    boolean isNameless = name.equals(Patterns.UNKNOWN) || other.name.equals(Patterns.UNKNOWN);
    return isOrdered == other.isOrdered
        && (isNameless
            ? Objects.equals(opening, other.opening)
                || (isOpenedOnDemand() && other.isOpenedOnDemand())
            : Patterns.canMatch(name, other.name))
        && Patterns.canMatch(scope, other.scope)
        && Patterns.canMatch(key, other.key);
  }

  public boolean canMatchAny(List<Address> others) {
    for (Address other : others) {
      if (other.canMatch(this)) {
        return true;
      }
    }
    return false;
  }

  /** Whether both are written the same way. */
  public boolean isSameAs(Address other) {
    return canMatch(other)
        && (!name.equals(Patterns.UNKNOWN) || Objects.equals(opening, other.opening))
        && name.equals(other.name)
        && scope.equals(other.scope)
        && key.equals(other.key);
  }

  /** The store as a finding names it. */
  public String storeLabel() {
    return name.equals(Patterns.UNKNOWN) ? "the data store" : '"' + Patterns.display(name) + '"';
  }

  /** Whether a function opens it under whatever name it is given, as another one may too. */
  private boolean isOpenedOnDemand() {
    return name.equals(Patterns.UNKNOWN)
        && Patterns.namesPlayer(key)
        && opening != null
        && !opening.isTopLevel()
        && !Syntax.arguments((Expr) opening.node()).isEmpty()
        && isGivenName(Syntax.arguments((Expr) opening.node()).get(0));
  }

  private static boolean isGivenName(Expr name) {
    return name instanceof Expr.LocalRef
        || (name instanceof Expr.Field field && field.name().equals("Name"));
  }
}
