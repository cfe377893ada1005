package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The way to an effect as a stack trace shows it: one call in each function, innermost first. */
public final class Way {
  /**
   * One function on the way.
   *
   * @param site the call in it that leads on, or the effect itself
   * @param context how the walk got to that call
   */
  public record Stop(Site site, Context context) {
    public Tree tree() {
      return Tree.of(site);
    }

    public Node node() {
      return site.node();
    }

    public Stat statement() {
      return tree().statement(site.node());
    }

    public Expr.Function function() {
      return tree().function(site.node());
    }

    /** Whether its function is the one that the engine, or a spawn, starts the thread with. */
    public boolean isThreadBody() {
      Context thread = context.thread();
      Context call = context.inThread(Context.Kind.CALL);
      return call == null
          || (call.depth() == thread.depth() + 1 && call.site().equals(thread.site()));
    }
  }

  private Way() {}

  public static List<Stop> to(Effect effect) {
    return from(effect.site(), effect.context());
  }

  /** The way to a link, such as a loop or a {@code pcall}, which is its first stop. */
  public static List<Stop> to(Context link) {
    return from(link.site(), Objects.requireNonNull(link.parent()));
  }

  private static List<Stop> from(Site site, Context context) {
    List<Stop> stops = new ArrayList<>(List.of(new Stop(site, context)));
    for (Context link = context; link.parent() != null; link = link.parent()) {
      Context outer = link.parent();
      boolean startsEntry = outer.parent() == null && link.site().equals(outer.site());
      if (link.kind() == Context.Kind.CALL && !startsEntry && Syntax.isCall(link.site().node())) {
        while (outer.parent() != null
            && outer.kind() != Context.Kind.CALL
            && outer.site().equals(link.site())) {
          outer = outer.parent();
        }
        stops.add(new Stop(link.site(), outer));
      }
    }
    return stops;
  }
}
