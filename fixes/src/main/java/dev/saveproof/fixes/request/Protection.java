package dev.saveproof.fixes.request;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts calls inside {@code pcall}. A failure is logged, and skips what the error used to skip,
 * unless that does not depend on the call.
 */
public final class Protection {
  /**
   * A call that can throw.
   *
   * @param onFailure code to run besides the log line
   */
  public record Target(Expr call, Effect.Request request, String onFailure) {}

  /** Consecutive statements that share one {@code pcall}. */
  private record Run(List<Stat> statements, List<Target> targets) {
    Stat first() {
      return statements.get(0);
    }

    Stat last() {
      return Nodes.last(statements);
    }

    boolean onlyWrites() {
      return statements.stream().allMatch(Stat.CallStatement.class::isInstance)
          && targets.stream().allMatch(target -> target.request.operation().changesStore());
    }
  }

  private final Editor editor;
  private final Tree tree;
  private final List<Run> runs = new ArrayList<>();

  private Protection(Editor editor) {
    this.editor = editor;
    tree = editor.tree();
  }

  /** Protects the targets, and returns the last statement that holds one. */
  public static Stat apply(Editor editor, List<Target> targets) {
    Protection protection = new Protection(editor);
    List<Target> inOrder = new ArrayList<>(targets);
    inOrder.sort(Comparator.comparingInt(target -> target.call.start()));
    inOrder.forEach(target -> protection.add(target, inOrder));
    protection.runs.forEach(protection::protect);
    return protection.runs.isEmpty()
        ? editor.tree().statement(Nodes.last(inOrder).call)
        : Nodes.last(protection.runs).last();
  }

  private void add(Target target, List<Target> all) {
    if (tree.parent(target.call) instanceof Expr.Call outer
        && Nodes.callee(outer).endsWith("pcall")
        && Nodes.same(outer.arguments().get(0), target.call)) {
      editor.insert(target.call.start(), "function()\n\treturn ");
      editor.indent(target.call.start(), target.call.end(), 1);
      editor.insert(target.call.end(), "\nend");
      return;
    }
    Stat statement = tree.statement(target.call);
    Run previous = runs.isEmpty() ? null : Nodes.last(runs);
    if (previous != null && Nodes.same(tree.function(previous.last()), tree.function(statement))) {
      boolean isInside =
          Nodes.same(previous.last(), statement)
              || (Nodes.contains(previous.last(), statement) && isEnclosed(previous.last(), all));
      boolean isNext =
          isEnclosed(previous.last(), all)
              && isEnclosed(statement, all)
              && tree.after(previous.last()).stream()
                  .limit(1)
                  .anyMatch(own -> Nodes.same(own, statement));
      if (isNext) {
        previous.statements.add(statement);
      }
      if (isInside || isNext) {
        previous.targets.add(target);
        return;
      }
    }
    runs.add(new Run(new ArrayList<>(List.of(statement)), new ArrayList<>(List.of(target))));
  }

  /** Whether a statement goes into the {@code pcall} whole, rather than one of its values. */
  private boolean isEnclosed(Stat statement, List<Target> targets) {
    if (statement instanceof Stat.Declare || !tree.canEnclose(List.of(statement))) {
      return false;
    }
    List<Target> own = targets.stream().filter(one -> Nodes.contains(statement, one.call)).toList();
    return own.size() > 1 || hoistable(statement, own) == null;
  }

  /** The expression in a statement's head that can be worked out before it, with the targets. */
  private @Nullable Expr hoistable(Stat statement, List<Target> targets) {
    Expr head = null;
    if (statement instanceof Stat.If branch) {
      head = branch.clauses().get(0).condition();
    } else if (statement instanceof Stat.GenericFor loop) {
      head = PlayerRef.iterated(loop);
    } else if (statement instanceof Stat.Return exit && exit.values().size() == 1) {
      head = exit.values().get(0);
    }
    for (Target target : targets) {
      if (head == null || !Nodes.contains(head, target.call)) {
        return null;
      }
    }
    return head;
  }

  private void protect(Run run) {
    Stat first = run.first();
    String success =
        editor
            .names()
            .pcallResult(first, 0, "success", "ok", run.onlyWrites() ? "saved" : "loaded");
    Expr head = hoistable(first, run.targets);
    if (run.statements.size() == 1 && head != null && !isEnclosedWhole(run)) {
      hoist(run, head, success);
    } else if (first instanceof Stat.Declare declare) {
      declare(run, declare, success);
    } else {
      NoSafeEdit.unless(
          tree.canEnclose(run.statements),
          "the request is in a condition that cannot be moved into a `pcall`");
      String error =
          editor
              .names()
              .pcallResult(
                  first, 1, "err", "errorMessage", run.onlyWrites() ? "saveError" : "loadError");
      editor.wrap(
          run.statements,
          Code.of(
              """
              local $1, $2 = pcall(function()
                ...
              end)
              $3
              """,
              success,
              error,
              onFailure(run, success, error)));
    }
  }

  private boolean isEnclosedWhole(Run run) {
    return run.targets.size() > 1 && tree.canEnclose(run.statements);
  }

  private void hoist(Run run, Expr head, String success) {
    requireNoVarargs(head);
    String result = editor.names().variable(run.first(), "result", "stored", "response");
    editor.before(
        run.first(),
        Code.of(
            """
            local $1, $2 = pcall(function()
              return $3
            end)
            $4
            """,
            success,
            result,
            editor.copy(head),
            onFailure(run, success, result)));
    editor.replace(head, result);
  }

  private void declare(Run run, Stat.Declare declare, String success) {
    requireNoVarargs(declare);
    Local first = declare.locals().get(0);
    int start = declare.values().get(0).start();
    editor.insert(first.start(), success + ", ");
    editor.insertIn(declare, start, "pcall(function()\n\treturn ");
    editor.indent(start, declare.end(), 1);
    editor.insertIn(declare, declare.end(), "\nend)");
    editor.after(declare, onFailure(run, success, first.name()));
  }

  private static void requireNoVarargs(Node node) {
    NoSafeEdit.unless(
        Nodes.own(node, Expr.Varargs.class).isEmpty(),
        "the request uses `...`, which a `pcall`'s function cannot see");
  }

  private String onFailure(Run run, String success, String error) {
    String action = action(run.targets.get(0).request);
    String extra =
        run.targets.stream()
            .map(Target::onFailure)
            .filter(code -> !code.isEmpty())
            .findFirst()
            .orElse("");
    return Code.ifThen(
        "not " + success,
        "warn(" + editor.style().quote("Failed to " + action + ":") + ", " + error + ")",
        extra,
        exit(run));
  }

  private static String action(Effect.Request request) {
    String verb =
        switch (request.operation()) {
          case SET, UPDATE, INCREMENT -> "save";
          case REMOVE, REMOVE_VERSION -> "remove";
          default -> "load";
        };
    String store = request.addresses().size() == 1 ? request.addresses().get(0).name() : "";
    return verb + " " + (store.matches("[\\w -]{1,30}") ? store : "data");
  }

  /** The jump that follows a failure; empty if the code can simply go on. */
  private String exit(Run run) {
    Stat last = run.last();
    List<Stat> rest = new ArrayList<>(tree.rest(last));
    if (run.first() instanceof Stat.Return || hoistable(run.first(), run.targets) != null) {
      rest.add(0, run.first());
    }
    boolean canGoOn =
        rest.stream().allMatch(next -> Nodes.isWait(next) || (run.onlyWrites() && isCleanUp(next)));
    Stat loop = tree.loopAround(last);
    if (loop instanceof Stat.GenericFor each
        && (run.onlyWrites() || PlayerRef.listsPlayers(tree, each))) {
      return canGoOn ? "" : "continue";
    }
    if (loop instanceof Stat.While timer && !isPaging(run)) {
      Stat wait = timer.body().statements().stream().filter(Nodes::isWait).findFirst().orElse(null);
      if (wait != null || Nodes.isWait(timer.condition())) {
        boolean wouldSpin = wait != null && wait.start() > last.start();
        return canGoOn
            ? ""
            : Code.lines(wouldSpin && wait != null ? editor.copy(wait) : "", "continue");
      }
    }
    return canGoOn && loop == null ? "" : Exits.giveUp(editor, tree.function(last));
  }

  private static boolean isPaging(Run run) {
    return run.targets.stream().anyMatch(one -> one.request.operation() == Operation.NEXT_PAGE);
  }

  /** Another write, or the clearing of an entry. */
  private boolean isCleanUp(Stat statement) {
    return (statement instanceof Stat.Assign assign && assign.values().get(0) instanceof Expr.Nil)
        || runs.stream()
            .anyMatch(
                run ->
                    run.onlyWrites()
                        && run.statements.stream().anyMatch(own -> Nodes.same(own, statement)));
  }
}
