package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Hears what a walk does, on living paths only. A method that returns a value decides what the walk
 * goes on with, so it can add {@link Marks#spare marks} or make an assumption.
 */
public class Observer {
  private @Nullable Walker walker;

  void attach(Walker observed) {
    walker = observed;
  }

  /** The walk, which knows the current context, conditions and memory. */
  protected final Walker walker() {
    return Objects.requireNonNull(walker);
  }

  public void onEnter(FunctionThing function) {}

  /** Hears of a {@code return} statement. */
  public void onReturn(Site statement, Values values) {}

  /** Hears of each expression but calls. {@link Walker#site} says where it stands. */
  public Value onValue(Expr expr, Value value) {
    return value;
  }

  /** Hears of each operator but {@code and} and {@code or}, those of compound assignments too. */
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    return result;
  }

  /** Hears of whatever decides a branch or a loop, the left of {@code and} and {@code or} too. */
  public Value onTest(Expr condition, Value value) {
    return value;
  }

  /** Hears of a call in the source, before it is made. */
  public void onCall(Call call) {}

  /** Hears of the same call when it has returned. */
  public Values onResults(Call call, Values results) {
    return results;
  }

  /** What a transform is given: the stored value and its key's information. */
  public Values onTransform(Site request, List<Address> addresses, Values arguments) {
    return arguments;
  }

  /**
   * Hears of a request once its transform has run, and before it fails.
   *
   * @param written the value, user ids and metadata or options that it writes
   */
  public void onRequest(Effect.Request request, Values arguments, Values written) {}

  /** Hears of the same request on the path where it has succeeded. */
  public Values onAnswer(Effect.Request request, Values results) {
    return results;
  }

  public void onEffect(Effect effect) {}

  /** Hears that the current path waits for ever, or for a request that hangs. */
  public void onStall() {}

  /** What is thrown. The current path ends with it. */
  public Value onThrow(Value error) {
    return error;
  }

  /** What a read of a location gives, given what memory says. */
  public Value onRead(Location location, Value value) {
    return value;
  }

  /** Hears of {@code base[key]}, whatever the base is. */
  public Value onIndex(Value base, Value key, Value result) {
    return result;
  }

  /** Hears of an assignment or insertion into anything, a value that is unknown included. */
  public void onAssign(Site target, Value base, Value key, Value value) {}

  /** Hears of a write. It is lasting unless it goes to something that only this thread has. */
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {}

  /** Hears of values that are given to code which the walk does not follow. */
  public void onEscape(Values values) {}
}
