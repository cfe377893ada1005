package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.grammar.tree.Expr;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What makes the engine call a function. */
public final class Signals {
  private Signals() {}

  /** The signal or callback that a function is given to here, if it is given to one. */
  public static @Nullable String nameOf(Site handover) {
    Outline outline = handover.outline();
    if (!(handover.node() instanceof Expr.MethodCall call)) {
      return outline.memberName(handover.node());
    }
    if (Method.named(call.name()) != Method.CONNECT) {
      return null;
    }
    // A holder of connections takes the signal first.
    Expr signal =
        Globals.definitionOf(
            outline, call.arguments().size() > 1 ? call.arguments().get(0) : call.object());
    if (signal instanceof Expr.Field field && "Client".equals(outline.memberName(field.object()))) {
      return "OnServerEvent"; // One of Knit's remote signals.
    }
    return Objects.requireNonNullElse(outline.memberName(signal), "");
  }
}
