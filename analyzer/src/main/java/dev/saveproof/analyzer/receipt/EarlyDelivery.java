package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.grammar.tree.Expr;
import org.jspecify.annotations.Nullable;

/** A delivery before the buyer's save has loaded. Paths that find it missing are in focus. */
final class EarlyDelivery extends Delivery {
  private static final long ABSENT = Marks.spare(2);

  /** The first test that finds no save. */
  @Nullable Site test;

  /** Whether the handler turns to a store or to unknown code, which may deliver some other way. */
  boolean hasOtherWay;

  EarlyDelivery(Analysis analysis, Entry handler) {
    super(analysis, handler);
  }

  @Override
  public Value onRead(Location location, Value value) {
    return value.is(Atom.Basic.NIL) && receivesLoaded(location) ? value.marked(ABSENT) : value;
  }

  @Override
  public Value onTest(Expr condition, Value value) {
    if (value.hasMark(ABSENT)) {
      test = test == null ? walker().site(condition) : test;
      walker().focus();
    }
    return super.onTest(condition, value);
  }

  @Override
  public void onEffect(Effect effect) {
    hasOtherWay |=
        walker().isFocused()
            && (effect instanceof Effect.MissingCall
                || (effect instanceof Effect.Request request && !isHistory(request.addresses())));
  }
}
