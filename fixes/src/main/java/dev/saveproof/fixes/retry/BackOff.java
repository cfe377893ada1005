package dev.saveproof.fixes.retry;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.failure.Retries;
import dev.saveproof.analyzer.failure.Retry;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Branches;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Mends {@code retry-without-backoff}: the delay doubles, up to a cap, and has a random part. */
public final class BackOff implements Fix {
  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    for (Retry retry : Retries.of(analysis).all()) {
      if (Excerpts.head(retry.site()).equals(findings.get(0).span())) {
        NoSafeEdit.unless(
            retry.kind() != Retry.Kind.PROMISE, "the promise library does the retrying");
        return List.of(() -> byAttempt(retry), () -> byVariable(retry));
      }
    }
    throw new NoSafeEdit("the retry is not in sight");
  }

  /** Works the delay out from the number of the attempt. */
  private static Patch byAttempt(Retry retry) {
    Draft draft = new Draft();
    Editor editor = draft.in(retry.site());
    Expr.Call wait = wait(retry);
    String growth = "2 ^ " + exponent(editor, retry, wait == null ? retry.site().node() : wait);
    String base = base(editor, wait);
    String delay = base.equals("1") ? growth : base + " * " + growth;
    pause(
        editor,
        retry,
        (staysShort(editor.tree(), retry) ? delay : AdjustDelay.capped(delay))
            + " * "
            + AdjustDelay.JITTER,
        "");
    return draft.patch("wait about twice as long after each failed attempt");
  }

  /** An expression that is 0 after the first failure, and 1 more after each further one. */
  private static String exponent(Editor editor, Retry retry, Node at) {
    String reason = "the retry does not count its attempts upwards";
    Tree tree = editor.tree();
    Node counter = NoSafeEdit.unlessPresent(retry.counter(), reason).node();
    if (counter instanceof Stat.NumericFor loop) {
      NoSafeEdit.unless(loop.step() == null && loop.from() instanceof Expr.Num, reason);
      String name = loop.variable().name();
      if (name.equals("_")) {
        name = editor.names().variable(loop, "attempt", "try");
        editor.replace(loop.variable().start(), loop.variable().start() + 1, name);
      }
      return ((Expr.Num) loop.from()).value() == 0 ? name : "(" + name + " - 1)";
    }
    Variable variable = counter instanceof Expr expr ? tree.outline().variable(expr) : null;
    boolean countsDown =
        variable == null
            || variable.reads().stream()
                .anyMatch(
                    read ->
                        tree.parent(read) instanceof Expr.Binary step
                            && step.operator() == BinaryOperator.SUBTRACT)
            || variable.writes().stream()
                .anyMatch(
                    write ->
                        write.statement() instanceof Stat.CompoundAssign step
                            && step.operator() != BinaryOperator.ADD);
    NoSafeEdit.unless(
        !countsDown
            && tree.meansTheSameAt(counter, tree.statement(at))
            && tree.meansTheSameAt(counter, tree.statement(retry.site().node())),
        reason);
    return "(" + Nodes.path(counter) + " - 1)";
  }

  /** Whether even the last delay is below the cap. */
  private static boolean staysShort(Tree tree, Retry retry) {
    double first = retry.delay().waits().isEmpty() ? 1 : retry.delay().first();
    return retry.site().node() instanceof Stat.NumericFor loop
        && tree.resolved(loop.to()) instanceof Expr.Num attempts
        && first * Math.pow(2, attempts.value() - 1) <= AdjustDelay.CAP_SECONDS;
  }

  /** Keeps the delay in a variable of the loop's own. */
  private static Patch byVariable(Retry retry) {
    NoSafeEdit.unless(
        retry.kind() == Retry.Kind.LOOP, "the retry does not count its attempts upwards");
    Draft draft = new Draft();
    Editor editor = draft.in(retry.site());
    Stat loop = (Stat) retry.site().node();
    Expr.Call wait = wait(retry);
    NoSafeEdit.unless(
        wait == null || editor.tree().meansTheSameAt(wait, loop),
        "the delay is worked out inside the loop");
    String delay = editor.names().variable(loop, "retryDelay", "backoff");
    editor.justBefore(loop, "local " + delay + " = " + base(editor, wait));
    pause(
        editor,
        retry,
        delay + " * " + AdjustDelay.JITTER,
        delay + " = " + AdjustDelay.capped(delay + " * 2"));
    return draft.patch("wait about twice as long after each failed attempt");
  }

  private static Expr.@Nullable Call wait(Retry retry) {
    List<Site> waits = retry.delay().waits();
    if (waits.isEmpty()) {
      return null;
    }
    Site wait = Nodes.last(waits);
    Tree tree = Tree.of(retry.site());
    Node scope =
        retry.kind() == Retry.Kind.LOOP
            ? retry.site().node()
            : tree.topStatement(retry.site().node());
    NoSafeEdit.unless(
        wait.unit().equals(tree.unit())
            && scope.contains(wait.node())
            && wait.node() instanceof Expr.Call,
        "the retry waits in a helper");
    return (Expr.Call) wait.node();
  }

  private static String base(Editor editor, Expr.@Nullable Call wait) {
    return wait == null || wait.arguments().isEmpty()
        ? "1"
        : editor.operand(wait.arguments().get(0));
  }

  /** Gives the retry's wait another length, or adds a wait where a failure goes round again. */
  private static void pause(Editor editor, Retry retry, String seconds, String then) {
    Tree tree = editor.tree();
    Expr.Call wait = wait(retry);
    if (wait != null) {
      NoSafeEdit.unless(
          then.isEmpty() || tree.parent(wait) instanceof Stat.CallStatement,
          "the wait is part of a condition");
      if (wait.arguments().isEmpty()) {
        editor.insert(wait.end() - 1, seconds);
      } else {
        editor.replace(wait.arguments().get(0), seconds);
      }
      if (!then.isEmpty()) {
        editor.after(tree.statement(wait), then);
      }
      return;
    }
    String code = Code.lines("task.wait(" + seconds + ")", then);
    if (retry.kind() == Retry.Kind.RECURSION) {
      editor.before(tree.statement(retry.site().node()), code);
      return;
    }
    Block body = Nodes.body(retry.site().node());
    Way.Stop attempt =
        Way.to(retry.request()).stream()
            .filter(
                stop ->
                    retry.site().contains(stop.site())
                        && Nodes.same(stop.function(), tree.function(retry.site().node())))
            .findFirst()
            .orElseThrow(() -> new NoSafeEdit("the attempt is not in sight"));
    Variable success =
        NoSafeEdit.unlessPresent(
            tree.result(attempt.node(), 0), "no variable says whether the attempt failed");
    Branches branches = new Branches(tree, success);
    Block failure = branches.onFailure(tree.after(attempt.statement()));
    Block done = branches.onSuccess(tree.after(attempt.statement()));
    if (failure != null) {
      editor.append(failure, code);
    } else {
      editor.append(
          body.contains(attempt.node()) ? tree.block(attempt.statement()) : body,
          done != null && Nodes.isJump(done.last())
              ? code
              : Code.ifThen("not " + success.name(), code));
    }
  }
}
