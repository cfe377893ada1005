package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Executes loops. One that retries an assumed failure is walked turn by turn, since its last turn
 * often differs; so is one over a few known entries. Others get a first turn, and one that stands
 * for all the rest.
 */
final class Loops {

  private static final int MAX_RETRY_STEPS = 20_000;

  /** The steps that a loop may spend on its entries one by one. */
  private static final int MAX_UNROLLED_STEPS = 2_000;

  private final Walker walker;
  private @Nullable Junction exit;
  private @Nullable Junction next;

  Loops(Walker walker) {
    this.walker = walker;
  }

  Values leave() {
    Objects.requireNonNull(exit).arrive(Values.NONE);
    return Values.NONE;
  }

  Values skipToNextTurn() {
    Objects.requireNonNull(next).arrive(Values.NONE);
    return Values.NONE;
  }

  private Values loop(Context.Kind kind, Stat node, Consumer<Junction> turns) {
    if (!walker.isAlive) {
      return Values.NONE;
    }
    Junction outerExit = exit;
    Junction outerNext = next;
    Context outer = walker.context;
    long guard = walker.guard;
    Junction end = new Junction(walker);
    exit = end;
    walker.context =
        outer.inside(
            kind,
            walker.site(node),
            kind == Context.Kind.LOOP ? new Restart.Loop(node, walker.frame) : null);
    turns.accept(end);
    walker.context = outer;
    walker.guard = guard;
    exit = outerExit;
    next = outerNext;
    return end.close(Values.NONE);
  }

  private void turn(Block body) {
    long guard = walker.guard;
    Junction end = new Junction(walker);
    next = end;
    walker.executor.run(body);
    end.close(Values.NONE);
    walker.guard = guard;
  }

  Values conditional(Stat node, Expr condition, Block body) {
    return loop(
        Context.Kind.LOOP,
        node,
        end -> {
          Junction returns = walker.executor.returns;
          int returned = returns == null ? 0 : returns.arrivals();
          boolean isWhile = node instanceof Stat.While;
          boolean isSummary = false;
          int steps = walker.steps;
          if (isWhile) {
            test(condition, true, end);
          }
          for (int turn = 0; walker.isAlive; turn++) {
            int mark = walker.memory.mark();
            int failures = walker.failures;
            int decisions = walker.decisions;
            turn(body);
            boolean isExact = turn < walker.plan.exactRetries();
            boolean isRetry =
                (walker.failures > failures || (isExact && walker.isRelevant(condition)))
                    && turn < Bounds.MAX_RETRIES
                    && walker.steps - steps < MAX_RETRY_STEPS
                    && (isExact || walker.memory.hasCountedSince(mark));
            if (!isRetry) {
              walker.memory.widenSince(mark);
            }
            boolean isDecided = test(condition, isWhile, end);
            walker.emit(new Effect.Repeat(walker.context, walker.site(node)));
            if (isRetry && (isDecided || isExact)) {
              continue;
            }
            if (isSummary || walker.decisions == decisions) {
              break;
            }
            walker.memory.widenSince(mark);
            isSummary = true;
          }
          endEndless(end.arrivals() > 0 || (returns != null && returns.arrivals() > returned));
        });
  }

  /** Lets the loop end if its condition allows, and tells whether it cannot. */
  private boolean test(Expr condition, boolean goesOnIfTruthy, Junction end) {
    Value value = walker.evaluator.condition(condition);
    boolean canGoOn = goesOnIfTruthy ? value.canBeTruthy() : value.canBeFalsy();
    boolean canEnd = goesOnIfTruthy ? value.canBeFalsy() : value.canBeTruthy();
    walker.guard |= value.marks();
    if (!canGoOn) {
      end.arrive(Values.NONE);
    } else if (canEnd) {
      end.note(Values.NONE);
    }
    return !canEnd;
  }

  /** The path that keeps going round adds nothing, unless it is the only one. */
  private void endEndless(boolean hasWayOut) {
    if (hasWayOut) {
      walker.isAlive = false;
    } else if (!walker.plan.skims()) {
      // Skimming goes on past it: Reachability says later whether what follows can run.
      walker.threads.stop();
    }
  }

  Values numeric(Stat.NumericFor node) {
    Expr stepExpr = node.step();
    Value from = walker.evaluator.value(node.from());
    Value to = walker.evaluator.value(node.to());
    double step = stepExpr == null ? 1 : walker.evaluator.value(stepExpr).number();
    double turns = Math.floor((to.number() - from.number()) / step) + 1;
    if (turns <= 0) {
      return Values.NONE;
    }
    return loop(
        Double.isInfinite(turns) ? Context.Kind.LOOP : Context.Kind.EACH,
        node,
        end -> {
          long mark = walker.context.loopMark() | ((from.marks() | to.marks()) & ~Marks.LOOPS);
          if (Double.isNaN(turns)) {
            end.note(Values.NONE);
          }
          int start = walker.memory.mark();
          int failures = walker.failures;
          int decisions = walker.decisions;
          numericTurn(node, from.marked(mark));
          if (walker.failures > failures) {
            boolean isShort = turns <= Bounds.MAX_RETRIES;
            for (int i = 1; i < (isShort ? turns : walker.plan.exactRetries()); i++) {
              double index = from.number() + i * step;
              numericTurn(node, (Double.isNaN(index) ? Value.SOME : Value.of(index)).marked(mark));
            }
            if (isShort) {
              return;
            }
          }
          walker.memory.widenSince(start);
          if (turns != 1 && walker.decisions > decisions) {
            end.note(Values.NONE);
            numericTurn(node, Value.SOME.marked(mark));
          }
        });
  }

  private void numericTurn(Stat.NumericFor node, Value index) {
    if (walker.isAlive) {
      walker.variables.declare(node.variable(), index);
      turn(node.body());
      walker.emit(new Effect.Repeat(walker.context, walker.site(node)));
    }
  }

  Values generic(Stat.GenericFor node) {
    Values sources = walker.evaluator.values(node.values());
    boolean usesNext = sources.first().single() instanceof Atom.Named && node.values().size() > 1;
    Value tables = sources.get(usesNext ? 1 : 0);
    if (!walker.heap.canIndex(tables)) {
      return Values.NONE;
    }
    List<Item> items =
        tables.has(Atom.Closure.class)
            ? iterate(node, sources)
            : Entries.of(walker, tables.canBeTruthy() ? tables : Value.SOME);
    walker.steps += items.size();
    if (items.isEmpty() && walker.plan.skims()) {
      items.add(new Item(Value.SOME, Value.SOME));
    }
    return loop(
        Context.Kind.EACH,
        node,
        end -> {
          long marks = walker.context.loopMark() | tables.marks();
          walker.guard |= tables.marks() & Marks.LOADED;
          boolean isExact = items.isEmpty() || (items.size() == 1 && walker.plan.isPlayerAlone());
          if (!isExact) {
            walker.variables.varyIn(node);
          }
          int start = walker.memory.mark();
          int steps = walker.steps;
          for (int i = 0; i < items.size() && walker.isAlive; i++) {
            Item item = items.get(i);
            boolean isLast =
                walker.skims()
                    || walker.steps - steps > MAX_UNROLLED_STEPS
                    || walker.invoker.isOverBudget();
            if (isLast) {
              item = Entries.merged(items.subList(i, items.size()));
            }
            if (isLast || item.key().isVague()) {
              end.note(Values.NONE); // There may be no such entry.
            }
            for (int position = 0; position < node.variables().size(); position++) {
              walker.variables.receive(
                  node.variables().get(position),
                  (position == 0 ? item.key() : item.value()).marked(marks));
            }
            long outerLoops = walker.playerLoops;
            walker.playerLoops |=
                Patterns.namesPlayer(item.key().pattern()) ? walker.context.loopMark() : 0;
            turn(node.body());
            walker.playerLoops = outerLoops;
            if (isLast) {
              break;
            }
          }
          if (!isExact) {
            walker.memory.widenSince(start);
          }
        });
  }

  /** Calls an iterator function once, for an item that stands for all it gives. */
  private List<Item> iterate(Stat.GenericFor node, Values sources) {
    Values given =
        walker.invoker.invoke(walker.site(node.values().get(0)), sources.first(), sources.drop(1));
    return new ArrayList<>(
        List.of(new Item(given.first().truthy().or(Value.SOME), given.get(1).or(Value.UNKNOWN))));
  }
}
