package dev.saveproof.analyzer.story;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a node that a reader should look at, and how to name it. */
public final class Excerpts {
  private static final int MAX_QUOTE = 48;

  private Excerpts() {}

  /** A call without its arguments, a loop or a function without its body. */
  public static Span head(Site site) {
    Node node =
        site.node() instanceof Stat.CallStatement statement ? statement.call() : site.node();
    SourceFile file = site.unit().script().file();
    if (node instanceof Expr.MethodCall call) {
      boolean isOneLine = file.lineOf(call.start()) == file.lineOf(call.nameStart());
      return new Span(
          file,
          isOneLine ? call.start() : call.nameStart(),
          call.nameStart() + call.name().length());
    }
    if (node instanceof Expr.Call call) {
      return head(new Site(site.unit(), call.callee()));
    }
    List<Block> blocks = Block.within(node);
    return new Span(
        file,
        node.start(),
        blocks.isEmpty() ? node.end() : Math.max(node.start(), blocks.get(0).start()));
  }

  /**
   * As {@link #head}, but for {@code pcall(store.GetAsync, ...)} or a helper, the method itself.
   */
  public static Span request(Effect.Request request) {
    Site site = request.site();
    if (site.node() instanceof Expr.MethodCall) {
      return head(site);
    }
    Span method = methodGiven(site, request);
    for (Context link = request.context(); method == null && link != null; link = link.parent()) {
      method = methodGiven(link.site(), request);
    }
    return method == null ? head(site) : method;
  }

  private static @Nullable Span methodGiven(Site call, Effect.Request request) {
    for (Expr argument :
        Syntax.isCall(call.node()) ? Syntax.arguments((Expr) call.node()) : List.<Expr>of()) {
      if (!Syntax.isCall(argument)
          && request.operation().method().equals(call.unit().outline().memberName(argument))) {
        return call.unit().span(argument);
      }
    }
    return null;
  }

  /** The head's text between backticks, or a stand-in if it is too long to read. */
  public static String quote(Site site, String otherwise) {
    Span span = head(site);
    String text =
        new String(
            span.file().bytes(), span.start(), span.end() - span.start(), StandardCharsets.UTF_8);
    return text.length() > MAX_QUOTE || text.contains("\n") || text.contains("`")
        ? otherwise
        : "`" + text + "`";
  }

  public static String seconds(double seconds) {
    return seconds == 1
        ? "second"
        : (seconds == Math.rint(seconds) ? Long.toString((long) seconds) : Double.toString(seconds))
            + " seconds";
  }

  /** The {@code end} of a function. */
  public static Span end(Site function) {
    return new Span(
        function.unit().script().file(),
        function.node().end() - "end".length(),
        function.node().end());
  }
}
