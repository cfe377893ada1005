package dev.saveproof.analyzer.library;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The load fails, however often it is tried. */
final class RefusedPlan extends LoadPlan {
  private final Set<Location> homes;

  /** Where the result is first used as if the load had succeeded. */
  @Nullable Site use;

  /** Where a table is put in the place of the player's data. */
  @Nullable Site standIn;

  boolean isNoticed;
  boolean isDismissed;
  boolean isOutOfSight;

  RefusedPlan(DataLibrary library, Site load, Set<Location> homes) {
    super(library, load, false);
    this.homes = homes;
  }

  @Override
  public boolean isPlayerPresent() {
    return true;
  }

  @Override
  public Value onTest(Expr condition, Value value) {
    isNoticed |= value.hasMark(OUTCOME) && !value.has(Obj.class);
    return value;
  }

  @Override
  public Value onValue(Expr expr, Value value) {
    if (value.hasMark(OUTCOME) && value.is(Atom.Basic.NIL)) {
      Node user = walker().site(expr).outline().parent(expr);
      Expr object = user == null ? null : Syntax.objectOf(user);
      if (object != null && object.id() == expr.id()) {
        throwsAt(walker().site(Objects.requireNonNull(user)));
      }
    }
    return value;
  }

  private void throwsAt(Site site) {
    if (walker().context().inThread(Context.Kind.PCALL) != null) {
      isNoticed = true;
    } else if (use == null) {
      use = site;
    }
  }

  @Override
  public void onCall(Call call) {
    isDismissed |= hasLoaded && dismisses(call);
    if (call.target().hasMark(OUTCOME) && call.name().equals("expect")) {
      throwsAt(call.site());
    }
    isNoticed |= call.name().equals("assert") && call.arguments().first().hasMark(OUTCOME);
    isNoticed |=
        call.target().hasMark(OUTCOME)
            && (call.name().equals("catch")
                || (call.name().equals("andThen") && call.arguments().get(1).canBeTruthy()));
  }

  @Override
  public void onEffect(Effect effect) {
    isOutOfSight |=
        hasLoaded && (effect instanceof Effect.MissingCall || effect instanceof Effect.Gap);
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (hasLoaded
        && standIn == null
        && homes.contains(location)
        && value.truthy().single() instanceof Obj table
        && table.kind() == Obj.Kind.TABLE
        && !load.equals(table.site())
        && !Marks.has(walker().deepMarks(value), OUTCOME)) {
      standIn = site;
    }
  }
}
