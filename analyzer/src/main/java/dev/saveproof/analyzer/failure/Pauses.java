package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The time that passes after each attempt of a retry. */
final class Pauses {
  /** From a computation between attempts, which may come out differently each time. */
  static final long COMPUTED = Marks.spare(4);

  /** From {@code math.min} or {@code math.clamp}. */
  private static final long LIMITED = Marks.spare(5);

  /** A wait for a frame or two is no pause. */
  private static final double FRAME_SECONDS = 0.05;

  /** NaN where a pause is not known. */
  private final List<Double> seconds = new ArrayList<>();

  private final Set<Site> sites = new LinkedHashSet<>();
  private long marks;
  private boolean followsTurn;
  private boolean mayWait;
  private boolean mayChange;

  Set<Site> sites() {
    return sites;
  }

  double first() {
    return seconds.get(0);
  }

  /** An attempt is made. */
  void begin() {
    seconds.add(0.0);
  }

  void add(Effect.Yield wait, long turnMark) {
    sites.add(wait.site());
    marks |= wait.marks();
    followsTurn |= Marks.has(wait.marks(), turnMark);
    add(Marks.has(wait.marks(), Marks.CAPPED) ? Double.NaN : wait.seconds());
  }

  void addUnknown() {
    mayChange = true;
    add(Double.NaN);
  }

  private void add(double more) {
    seconds.set(seconds.size() - 1, seconds.get(seconds.size() - 1) + more);
  }

  /** Code that is not in sight runs between attempts. */
  void mayWait() {
    mayWait = true;
  }

  /** Something that the walk cannot follow is given a new value between attempts. */
  void mayChange() {
    mayChange = true;
  }

  /** The walk merges the entries of a shared list, such as one of delays. This tells them apart. */
  static Value lookedUp(Value list, Value key, Value merged) {
    Site site = list.single() instanceof Obj table ? table.site() : null;
    if (site != null
        && site.node() instanceof Expr.Table table
        && merged.single() == null
        && key.number() >= 1
        && key.number() <= table.items().size()) {
      Expr.Item item = table.items().get((int) key.number() - 1);
      if (item.key() == null && item.value() instanceof Expr.Num delay) {
        return Value.of(delay.value()).marked(merged.marks() | COMPUTED);
      }
    }
    boolean isByNumber = key.has(Atom.Num.class) || (key.isVague() && !key.hasMark(Marks.USER));
    return isByNumber ? merged.marked(COMPUTED) : merged;
  }

  /** Works out what the walk leaves open, taking the mean for a random number. */
  Values returned(Call call, Values results, boolean isBetweenAttempts) {
    Values arguments = call.arguments();
    double a = arguments.first().number();
    double b = arguments.get(1).number();
    double number =
        switch (call.name()) {
          case "math.random", "NextNumber", "NextInteger" ->
              arguments.size() == 0 ? 0.5 : (a + (arguments.size() == 1 ? 1 : b)) / 2;
          case "math.pow" -> Math.pow(a, b);
          case "math.exp" -> Math.exp(a);
          case "math.round" -> Math.rint(a);
          case "math.clamp" -> Math.min(Math.max(a, b), arguments.get(2).number());
          case "bit32.lshift" -> a * Math.pow(2, b);
          default -> Double.NaN;
        };
    long more = call.name().equals("math.min") || call.name().equals("math.clamp") ? LIMITED : 0;
    more |= call.name().startsWith("Next") && !Double.isNaN(number) ? Marks.RANDOM : 0;
    if (!Double.isNaN(number)) {
      return Values.of(
          Value.of(number).marked((results.marks() & ~Marks.LOOPS) | arguments.marks() | more));
    }
    return isBetweenAttempts && results.first().isVague()
        ? results.drop(1).after(results.first().marked(more | COMPUTED))
        : results.marked(more);
  }

  /**
   * @param attempts how many there can be; NaN if that is not known
   * @param hasOwnCap whether a comparison may be limiting the pauses
   */
  Delay delay(double attempts, boolean hasOwnCap) {
    List<Double> known = new ArrayList<>();
    for (int i = 0; i < seconds.size() && !seconds.get(i).isNaN(); i++) {
      if (i < seconds.size() - 1 || seconds.get(i) > 0) {
        known.add(seconds.get(i)); // Most do not wait after the last attempt.
      }
    }
    Delay.Growth growth = growth(known);

    return new Delay(
        growth,
        List.copyOf(sites),
        seconds.get(0),
        longest(known, attempts),
        Marks.has(marks, Marks.RANDOM | Marks.CLOCK | Marks.USER | Marks.SERVER),
        hasOwnCap || Marks.has(marks, LIMITED));
  }

  /** Past the attempts that were walked, pauses are taken to grow no faster than they last did. */
  private static double longest(List<Double> known, double attempts) {
    if (known.size() < 2 || Double.isNaN(attempts)) {
      return Double.NaN;
    }
    double last = known.get(known.size() - 1);
    double step = last - known.get(known.size() - 2);
    double unwalked = attempts - 1 - known.size();
    return step > 0 && unwalked > 0 ? last + step * unwalked : Collections.max(known);
  }

  private Delay.Growth growth(List<Double> known) {
    if (known.isEmpty()) {
      if (followsTurn && !Marks.has(marks, Marks.MISSING)) {
        return Delay.Growth.GROWING;
      }
      return mayChange || Marks.has(marks, COMPUTED) ? Delay.Growth.UNKNOWN : Delay.Growth.CONSTANT;
    }
    double longest = Collections.max(known);
    if (longest > known.get(0)) {
      return Delay.Growth.GROWING;
    }
    if (longest < FRAME_SECONDS) {
      return mayWait || mayChange ? Delay.Growth.UNKNOWN : Delay.Growth.NONE;
    }
    // One pause has nothing to grow from.
    return known.size() < 2 || seconds.get(1) == 0 ? Delay.Growth.UNKNOWN : Delay.Growth.CONSTANT;
  }
}
