package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finds the calls and loops around a request that can learn of its failure, and so act on it. */
final class Witnesses {
  private Witnesses() {}

  /** The links of the request's context, the innermost first. */
  static List<Context> of(Effect.Request request) {
    List<Context> witnesses = new ArrayList<>();
    Context catcher = Catches.catcherOf(request.context());
    boolean knows = true;
    boolean isNear = true;
    for (Context link = catcher; link != null; link = link.parent()) {
      boolean catches = link.kind() == Context.Kind.PCALL || link.kind() == Context.Kind.PROMISE;
      knows |= catches && !isDropped(link.site());
      if (knows) {
        witnesses.add(link);
      }
      if (link.kind() == Context.Kind.THREAD) {
        knows = false;
      } else if (link.kind() == Context.Kind.CALL && isDropped(link.site()) && !isLocal(link)) {
        // A loop right around the call may be testing what that leaves in memory.
        knows &= isNear && isInReactiveLoop(link);
        isNear = false;
      }
    }
    return witnesses;
  }

  private static boolean isDropped(Site call) {
    return call.parent() instanceof Stat.CallStatement;
  }

  /** Whether a function stands inside its caller, whose variables it can set. */
  private static boolean isLocal(Context call) {
    Site function = Objects.requireNonNull(call.function()).site();
    Outline outline = function.outline();
    return function.unit() == call.site().unit()
        && !outline.isTopLevel(function.node())
        && outline.owner(function.node()).id() == outline.owner(call.site().node()).id();
  }

  private static boolean isInReactiveLoop(Context call) {
    Context loop = Objects.requireNonNull(call.parent());
    return Syntax.isLoop(loop.site().node()) && Circuit.canReact(loop.site());
  }
}
