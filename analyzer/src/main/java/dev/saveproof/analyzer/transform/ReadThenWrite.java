package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Node;

/** A walk to a read and on to a write of the same key, which shows whether one feeds the other. */
final class ReadThenWrite extends Plan {
  private static final long READ = Marks.spare(0);

  /** From asking whether a value beats the one that was read, as a record does. */
  private static final long RANKED = Marks.spare(1);

  private final Address address;
  private final Site read;
  private final Site write;
  private boolean dependsOnRead;

  private ReadThenWrite(Address address, Site read, Site write) {
    this.address = address;
    this.read = read;
    this.write = write;
  }

  static boolean dependsOnRead(
      World world, Address address, Effect.Request read, Effect.Request write) {
    ReadThenWrite plan = new ReadThenWrite(address, read.site(), write.site());
    Walker walker = new Walker(world, plan);
    Entry writing = write.context().entry();
    if (read.context().entry() == writing) {
      walker.run(commonCall(read.context(), write.context()));
      return plan.dependsOnRead;
    }
    walker.run(read.context().entry());
    for (Entry connected : walker.takeConnected()) {
      writing = connected.function() == writing.function() ? connected : writing;
    }
    walker.run(writing);
    return plan.dependsOnRead;
  }

  private static Context commonCall(Context first, Context second) {
    Context link = first;
    while (link.parent() != null && !(link.kind() == Context.Kind.CALL && second.isWithin(link))) {
      link = link.parent();
    }
    return link;
  }

  @Override
  public boolean isolatesScripts() {
    return true;
  }

  @Override
  public boolean seeksWaits() {
    return true;
  }

  @Override
  public Values onAnswer(Effect.Request request, Values results) {
    return request.site().equals(read)
            && request.operation() == Operation.GET
            && request.canReach(address)
        ? results.marked(READ)
        : results;
  }

  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    boolean ranks =
        operator.isOrdering()
            && left.hasMark(READ) != right.hasMark(READ)
            && left.isVague()
            && right.isVague();
    return ranks ? result.marked(RANKED) : result;
  }

  @Override
  public void onRequest(Effect.Request request, Values arguments, Values written) {
    dependsOnRead |=
        request.site().equals(write)
            && request.operation() == Operation.SET
            && request.canReach(address)
            && (Marks.has(request.valueMarks(), READ) || Marks.has(request.guardMarks(), RANKED));
  }
}
