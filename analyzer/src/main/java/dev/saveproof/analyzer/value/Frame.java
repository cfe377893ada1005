package dev.saveproof.analyzer.value;

import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The variables of one call. One that no walk made stands for every call of its function. */
public final class Frame extends Holder {
  private final FunctionThing function;
  private final @Nullable Frame parent;
  private final Values varargs;
  private final boolean runsOnce;
  private final int sideDepth;
  private final Map<Variable, Value> constants = new HashMap<>();

  public Frame(
      FunctionThing function,
      @Nullable Frame parent,
      Values varargs,
      boolean runsOnce,
      int sideDepth) {
    this.sideDepth = sideDepth;
    this.function = function;
    this.parent = parent;
    this.varargs = varargs;
    this.runsOnce = runsOnce;
  }

  public FunctionThing function() {
    return function;
  }

  public Unit unit() {
    return function.unit();
  }

  public Values varargs() {
    return varargs;
  }

  /** Whether it belongs to a server's start-up, so that what it makes is shared by all players. */
  public boolean runsOnce() {
    return runsOnce;
  }

  /** How many calls away it is from code that can lead to a request. */
  public int sideDepth() {
    return sideDepth;
  }

  /** The frame, from this one outwards, that holds a variable. */
  public Frame holderOf(Variable variable) {
    Frame frame = this;
    while (frame.function.syntax().id() != variable.owner().id()) {
      frame = Objects.requireNonNull(frame.parent);
    }
    return frame;
  }

  /** The value of a variable that is assigned once, if it has been worked out. */
  public @Nullable Value constant(Variable variable) {
    return constants.get(variable);
  }

  public void bind(Variable variable, Value value) {
    constants.put(variable, value);
  }

  public void unbind(Variable variable) {
    constants.remove(variable);
  }
}
