package dev.saveproof.fixes.retry;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.failure.Retries;
import dev.saveproof.analyzer.failure.Retry;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Mends {@code uncapped-backoff} and {@code retry-without-jitter} in the argument of the wait. */
public final class AdjustDelay implements Fix {
  static final int CAP_SECONDS = 30;
  static final String JITTER = "(0.5 + math.random())";

  private final String summary;
  private final BiFunction<Editor, Expr, String> adjusted;

  private AdjustDelay(String summary, BiFunction<Editor, Expr, String> adjusted) {
    this.summary = summary;
    this.adjusted = adjusted;
  }

  public static AdjustDelay cap() {
    return new AdjustDelay(
        "cap the retry delay at " + CAP_SECONDS + " seconds",
        (editor, delay) -> capped(editor.copy(delay)));
  }

  public static AdjustDelay jitter() {
    return new AdjustDelay(
        "give the retry delay a random part",
        (editor, delay) ->
            (bindsTightly(delay) ? editor.copy(delay) : editor.operand(delay)) + " * " + JITTER);
  }

  private static boolean bindsTightly(Expr delay) {
    return delay instanceof Expr.Binary product
        && Set.of(BinaryOperator.MULTIPLY, BinaryOperator.POWER).contains(product.operator());
  }

  static String capped(String delay) {
    return "math.min(" + delay + ", " + CAP_SECONDS + ")";
  }

  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    for (Retry retry : Retries.of(analysis).all()) {
      for (Site wait : retry.delay().waits()) {
        if (Excerpts.head(wait).equals(findings.get(0).span())
            && wait.node() instanceof Expr.Call call
            && !call.arguments().isEmpty()) {
          return List.of(() -> patch(wait, call.arguments().get(0)));
        }
      }
    }
    throw new NoSafeEdit("the delay is not written out");
  }

  private Patch patch(Site wait, Expr delay) {
    Draft draft = new Draft();
    Editor editor = draft.in(wait);
    editor.replace(delay, adjusted.apply(editor, delay));
    return draft.patch(summary);
  }
}
