package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Frame;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;

/** Reads and writes of variables. */
final class Variables {
  /** What a variable of this name is, when it comes through a loader that cannot be followed. */
  private static final Value PROMISE =
      Value.of(new Atom.Named(new Thing.External(Library.PROMISE, "Promise", "")));

  private final Walker walker;

  Variables(Walker walker) {
    this.walker = walker;
  }

  /**
   * Such a variable needs no cell: its frame holds it, and it can be worked out when first read.
   */
  static boolean isConstant(Unit unit, Variable variable) {
    return variable.writes().size() == 1
        && (!variable.isGlobal()
            || unit.outline().isTopLevel(variable.writes().get(0).statement()));
  }

  /** Whether only plain statements of a script's top level assign it. No walk skips those. */
  static boolean isOnlyReplacedInOrder(Outline outline, Variable variable) {
    for (Write write : variable.writes()) {
      if (write.statement() instanceof Stat.CompoundAssign
          || !(outline.parent(write.statement()) instanceof Expr.Function function
              && outline.isMain(function))) {
        return false;
      }
    }
    return variable.writes().size() > 1 && !variable.isGlobal();
  }

  Value read(Variable variable) {
    if (variable.isProvided()) {
      return walker.world.provided(variable.name());
    }
    Frame holder = walker.frame.holderOf(variable);
    Value value =
        isConstant(holder.unit(), variable)
            ? constant(holder, variable)
            : changing(holder, variable);
    return variable.name().equals("Promise")
            && !value.has(Atom.Closure.class)
            && (value.isVague() || value.has(Atom.Named.class))
        ? PROMISE
        : value;
  }

  private Value constant(Frame holder, Variable variable) {
    Value value = holder.constant(variable);
    if (value != null) {
      return value;
    }
    Write write = variable.writes().get(0);
    Expr definition = write.value();
    if (definition == null || walker.world.standsForAllCalls(holder)) {
      return walker.world.statics.variable(holder.unit(), variable);
    }
    value = walker.world.statics.evaluate(definition, holder).get(write.position());
    holder.bind(variable, value);
    return value;
  }

  private Value changing(Frame holder, Variable variable) {
    Statics statics = walker.world.statics;
    Location location = new Location(holder, variable);
    Value value = walker.memory.get(holder, variable);
    boolean isOwn = walker.memory.owns(holder);
    if (value.has(Atom.Basic.UNTOUCHED)) {
      value = value.without(Atom.Basic.UNTOUCHED);
      if (!isOwn) {
        value =
            value.or(
                walker.plan.isPristine(location)
                    ? statics.initial(holder.unit(), variable)
                    : shared(holder, variable));
      }
    }
    // Skimming skips calls that may have assigned it, and most assignments to a script's variables.
    if (value.isNone()
        || (walker.plan.skims()
            && (variable.isWrittenByClosure()
                || (holder.function().isScript()
                    && !isOnlyReplacedInOrder(holder.unit().outline(), variable))))) {
      value = value.or(statics.variable(holder.unit(), variable));
    }
    return walker.read(location, value);
  }

  private Value shared(Frame holder, Variable variable) {
    Value recorded = holder.recorded(variable);
    if (recorded != null && !variable.isWrittenByClosure()) {
      return recorded;
    }
    boolean isAfterStart = !walker.isQuiet() && walker.context.entry().trigger() != Trigger.START;
    if (isAfterStart && isOnlyReplacedInOrder(holder.unit().outline(), variable)) {
      Write last = variable.writes().get(variable.writes().size() - 1);
      return walker.world.statics.written(holder.unit(), variable, last).marked(Marks.MEMORY);
    }
    Value anywhere = walker.world.statics.variable(holder.unit(), variable).marked(Marks.MEMORY);
    return recorded == null ? anywhere : anywhere.or(recorded);
  }

  void declare(Local local, Value value) {
    Variable variable = walker.frame.unit().outline().variable(local);
    if (isConstant(walker.frame.unit(), variable)) {
      walker.frame.bind(variable, value);
    } else if (walker.isAlive) {
      walker.memory.set(walker.frame, variable, value);
    }
  }

  /** As {@link #declare}, taking the variable's name as a hint when the value says nothing. */
  void receive(Local local, Value value) {
    Variable variable = walker.frame.unit().outline().variable(local);
    boolean saysNothing = value.isVague() && value.truthy().single() != null;
    Value hinted = saysNothing ? walker.world.statics.hinted(variable) : null;
    declare(local, hinted == null ? value : hinted.marked(value.marks()));
  }

  void assign(Variable variable, Value value, Site site) {
    if (!walker.isAlive) {
      return;
    }
    Frame holder = walker.frame.holderOf(variable);
    if (isConstant(holder.unit(), variable)) {
      holder.bind(variable, value);
      return;
    }
    walker.memory.set(holder, variable, value);
    walker.plan.onWrite(
        new Location(holder, variable), value, site, !walker.memory.owns(holder), walker.guard);
  }

  /** The numbers that a loop changes differ from turn to turn, as its own variables do. */
  void varyIn(Stat loop) {
    for (Object key : walker.memory.keys(walker.frame)) {
      Value value = walker.memory.get(walker.frame, key);
      for (Write write : value.has(Atom.Num.class) ? ((Variable) key).writes() : List.<Write>of()) {
        if (write.statement().start() > loop.start()
            && write.statement().end() <= loop.end()
            && walker.frame.unit().outline().owner(write.statement()).id()
                == walker.frame.function().syntax().id()) {
          walker.memory.set(walker.frame, key, value.widened().marked(walker.context.loopMark()));
        }
      }
    }
  }
}
