package dev.saveproof.runtime.engine;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * What a world assumes, beyond what the game's files say.
 *
 * @param scriptMade children that scripts are known to create, which are never invented
 * @param isSurveyed whether {@code scriptMade} is complete, so that nothing need be waited for
 * @param isGenerous whether missing content is also invented for {@code FindFirstChild} and loops
 * @param runsUnmapped whether scripts start that no project puts in the game
 * @param requiresScripts whether a script that returns a value is taken for a module
 */
public record Conditions(
    Set<Variant> variants,
    Set<String> scriptMade,
    boolean isSurveyed,
    boolean isGenerous,
    boolean runsUnmapped,
    boolean requiresScripts) {
  public static final Conditions DEFAULT =
      new Conditions(Set.of(), Set.of(), false, false, true, false);

  public Conditions {
    variants = Set.copyOf(variants);
    scriptMade = Set.copyOf(scriptMade);
  }

  /** With each of these variants turned on if it was off, and off if it was on. */
  public Conditions flipping(Collection<Variant> flips) {
    Set<Variant> flipped = new HashSet<>(variants);
    for (Variant variant : flips) {
      if (!flipped.remove(variant)) {
        flipped.add(variant);
      }
    }
    return new Conditions(
        flipped, scriptMade, isSurveyed, isGenerous, runsUnmapped, requiresScripts);
  }

  /** After a survey that saw scripts create these children. */
  public Conditions knowing(Set<String> made) {
    Set<String> all = new HashSet<>(scriptMade);
    all.addAll(made);
    return new Conditions(variants, all, true, isGenerous, runsUnmapped, requiresScripts);
  }

  public Conditions generous() {
    return new Conditions(variants, scriptMade, isSurveyed, true, runsUnmapped, requiresScripts);
  }

  public Conditions withoutUnmapped() {
    return new Conditions(variants, scriptMade, isSurveyed, isGenerous, false, requiresScripts);
  }

  public Conditions requiringScripts() {
    return new Conditions(variants, scriptMade, isSurveyed, isGenerous, runsUnmapped, true);
  }
}
