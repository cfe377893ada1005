package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.grammar.tree.Expr;
import java.util.List;

/** A delivery whose purchase id is found wherever it is looked up. */
final class RepeatDelivery extends Delivery {
  private static final long FOUND = Marks.spare(2);

  private final List<Site> grant;
  private boolean hasLookedUp;
  private boolean isInDoubt;
  private boolean hasGranted;

  private RepeatDelivery(Analysis analysis, Entry handler, Change grant) {
    super(analysis, handler);
    this.grant = wayTo(grant.context, grant.site);
  }

  /** Whether a grant is certainly made again, although the id was found. */
  static boolean repeats(Analysis analysis, Entry handler, Change grant) {
    RepeatDelivery delivery = new RepeatDelivery(analysis, handler, grant);
    delivery.join();
    delivery.deliver();
    return delivery.hasGranted;
  }

  private Value found() {
    hasLookedUp = true;
    walker().focus();
    return Value.SOME.marked(FOUND);
  }

  @Override
  public Value onIndex(Value base, Value key, Value result) {
    return isId(key) ? found() : super.onIndex(base, key, result);
  }

  @Override
  public Values onResults(Call call, Values results) {
    return call.name().equals("table.find") && isId(call.arguments().get(1))
        ? Values.of(found())
        : results;
  }

  @Override
  public Value onTest(Expr condition, Value value) {
    isInDoubt |= value.hasMark(FOUND | ID) && value.canBeTruthy() && value.canBeFalsy();
    return super.onTest(condition, value);
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    hasGranted |=
        hasLookedUp
            && !isInDoubt
            && walker().isFocused()
            && grant.equals(wayTo(walker().context(), target));
  }
}
