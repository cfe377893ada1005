package dev.saveproof.analyzer.library;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a game does when a library tells it that another server has taken a session. */
final class LossListeners extends Plan {
  private final DataLibrary library;
  private @Nullable Site listener;
  private boolean responds;

  LossListeners(World world, DataLibrary library) {
    this.library = library;
    Flow flow = world.flow();
    for (String signal : library.lossSignals()) {
      for (Site use : flow.program().uses(signal)) {
        FunctionThing owner = flow.owner(use);
        if (!owner.isScript()
            && flow.callers(owner).isEmpty()
            && flow.handovers(owner).isEmpty()
            && !flow.isExported(owner)
            && owner.name() != null) {
          continue; // Nothing runs it.
        }
        listener = listener == null ? use : listener;
        List<FunctionThing> handlers = handlersOf(flow, use);
        responds |= handlers.isEmpty();
        for (FunctionThing handler : handlers) {
          new Walker(world, this).run(world.entry(Trigger.EVENT, handler));
        }
      }
    }
    for (Site poll : flow.program().uses("IsActive")) {
      Outline outline = poll.outline();
      for (Node node : Blocks.outwards(poll)) {
        responds |=
            (node instanceof Stat.While || node instanceof Stat.Repeat)
                && outline.mentions(outline.owner(node), "Kick");
      }
    }
  }

  /** The functions given to the call that a signal or a listening method is part of. */
  private static List<FunctionThing> handlersOf(Flow flow, Site use) {
    Node call =
        use.node() instanceof Expr.MethodCall ? use.node() : use.outline().parent(use.node());
    List<FunctionThing> handlers = new ArrayList<>();
    for (Expr argument :
        call != null && Syntax.isCall(call) ? Syntax.arguments((Expr) call) : List.<Expr>of()) {
      for (Thing thing : flow.things(use.unit(), argument)) {
        if (thing instanceof FunctionThing function) {
          handlers.add(function);
        }
      }
    }
    return handlers;
  }

  /** Whether the player is, or may be, kicked, teleported or loaded again. */
  boolean responds() {
    return responds;
  }

  @Nullable Site listener() {
    return listener;
  }

  @Override
  public boolean isPlayerPresent() {
    return true;
  }

  @Override
  public void onCall(Call call) {
    // Cleaning up runs whatever the holder was given, which may kick.
    boolean cleansUp =
        call.target().atoms().stream()
            .anyMatch(
                atom ->
                    atom instanceof Atom.Named named
                        && named.thing() instanceof Thing.External external
                        && external.library() == Library.CLEANUP);
    responds |= LoadPlan.dismisses(call) || library.loads().contains(call.name()) || cleansUp;
  }

  @Override
  public void onEffect(Effect effect) {
    responds |= effect instanceof Effect.MissingCall || effect instanceof Effect.Gap;
  }
}
