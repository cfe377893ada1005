package dev.saveproof.fixes.request;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Editor;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts calls inside {@code pcall}. A failure is logged, and skips what the error used to skip,
 * unless that does not depend on the call.
 */
public final class Protection {
  /**
   * A call that can throw.
   *
   * @param onFailure code to run besides the log line, after which the function gives up
   * @param skipsRest whether a failure skips even the cleaning up, as the error did
   */
  public record Target(Expr call, Effect.Request request, String onFailure, boolean skipsRest) {
    public Target(Expr call, Effect.Request request, String onFailure) {
      this(call, request, onFailure, false);
    }
  }

  private record Results(String success, String error, Stat at) {}

  private final List<Results> declared = new ArrayList<>();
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
              || (previous.last().contains(statement) && isEnclosed(previous.last(), all));
      boolean isNext =
          isEnclosed(previous.last(), all)
              && isEnclosed(statement, all)
              && tree.after(previous.last()).stream()
                  .limit(1)
                  .anyMatch(own -> Nodes.same(own, statement));
      if (isNext) {
        previous.statements().add(statement);
      }
      if (isInside || isNext) {
        previous.targets().add(target);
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
    List<Target> own = targets.stream().filter(one -> statement.contains(one.call)).toList();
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
      if (head == null || !head.contains(target.call)) {
        return null;
      }
    }
    return head;
  }

  private void protect(Run run) {
    Stat first = run.first();
    Expr head = hoistable(first, run.targets());
    if (head != null && isHoisted(run)) {
      hoist(run, head, successName(run));
    } else if (first instanceof Stat.Declare declare) {
      declare(run, declare, successName(run));
    } else {
      enclose(run);
    }
  }

  private String successName(Run run) {
    return editor
        .names()
        .pcallResult(run.first(), 0, "success", "ok", run.onlyWrites() ? "saved" : "loaded");
  }

  private void enclose(Run run) {
    Stat first = run.first();
    NoSafeEdit.unless(
        tree.canEnclose(run.statements()),
        "the request is in a condition that cannot be moved into a `pcall`");
    Results results = spentResults(first);
    String keyword = results == null ? "local " : "";
    if (results == null) {
      String error = run.onlyWrites() ? "saveError" : "loadError";
      results =
          new Results(
              successName(run),
              editor.names().pcallResult(first, 1, "err", "errorMessage", error),
              first);
      declared.add(results);
    }
    String assignment = keyword + results.success + ", " + results.error + " = ";
    String onFailure = onFailure(run, results.success, results.error);
    Expr.Call call =
        run.statements().size() == 1 && first instanceof Stat.CallStatement only
            ? passable(only.call(), run)
            : null;
    if (call == null) {
      editor.wrap(
          run.statements(), Code.of("$1pcall(function()\n  ...\nend)\n$2", assignment, onFailure));
    } else {
      editor.insertIn(first, first.start(), assignment);
      passToPcall(call);
      editor.after(first, onFailure);
    }
  }

  /** The results of an earlier {@code pcall} in scope, which nothing reads any more. */
  private @Nullable Results spentResults(Stat at) {
    for (Results own : declared) {
      if (Nodes.same(tree.function(own.at), tree.function(at)) && tree.block(own.at).contains(at)) {
        return own;
      }
    }
    for (Variable success : tree.visible(at).values()) {
      Expr call = success.definition();
      Variable error = call == null ? null : tree.result(call, 1);
      if (error != null
          && Nodes.callee(call).equals("pcall")
          && error.name().matches("(?i)err.*")
          && tree.visible(at).containsValue(error)
          && Nodes.same(success.owner(), tree.function(at))
          && tree.loopAround(at) == null
          && Stream.concat(success.reads().stream(), error.reads().stream())
              .allMatch(
                  read ->
                      read.end() < at.start()
                          && Nodes.same(tree.function(read), success.owner()))) {
        return new Results(success.name(), error.name(), at);
      }
    }
    return null;
  }

  /** A call of one of the game's functions with plain arguments, which needs no closure. */
  private Expr.@Nullable Call passable(Expr value, Run run) {
    return value instanceof Expr.Call call
            && !editor.style().isStrict() // Luau's checker wants a second result of such a pcall.
            && run.targets().size() == 1
            && Nodes.same(run.targets().get(0).call, call)
            && editor.copy(call).startsWith(Nodes.callee(call) + "(")
            && call.arguments().stream().allMatch(argument -> !Nodes.path(argument).isEmpty())
        ? call
        : null;
  }

  private void passToPcall(Expr.Call call) {
    editor.insert(call.start(), "pcall(");
    editor.replace(
        call.callee().end(), call.callee().end() + 1, call.arguments().isEmpty() ? "" : ", ");
  }

  private boolean isHoisted(Run run) {
    return run.statements().size() == 1
        && hoistable(run.first(), run.targets()) != null
        && !(run.targets().size() > 1 && tree.canEnclose(run.statements()));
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
    Expr.Call call = declare.values().size() == 1 ? passable(declare.values().get(0), run) : null;
    if (call == null) {
      editor.insertIn(declare, start, "pcall(function()\n\treturn ");
      editor.indent(start, declare.end(), 1);
      editor.insertIn(declare, declare.end(), "\nend)");
    } else {
      passToPcall(call);
    }
    editor.after(declare, onFailure(run, success, first.name()));
  }

  private static void requireNoVarargs(Node node) {
    NoSafeEdit.unless(
        Nodes.own(node, Expr.Varargs.class).isEmpty(),
        "the request uses `...`, which a `pcall`'s function cannot see");
  }

  private String onFailure(Run run, String success, String error) {
    String action = action(run.targets().get(0).request());
    String extra =
        run.targets().stream()
            .map(Target::onFailure)
            .filter(code -> !code.isEmpty())
            .findFirst()
            .orElse("");
    return Code.ifThen(
        "not " + success,
        "warn(" + editor.style().quote("Failed to " + action + ":") + ", " + error + ")",
        extra,
        new Aftermath(editor, tree, runs).exit(run, isHoisted(run)));
  }

  private static String action(Effect.Request request) {
    String verb =
        switch (request.operation()) {
          case SET, UPDATE, INCREMENT -> "save";
          case REMOVE, REMOVE_VERSION -> "remove";
          default -> "load";
        };
    String store = request.addresses().size() == 1 ? request.addresses().get(0).name() : "";
    String preposition = verb.equals("save") ? " to " : " from ";
    return verb + (store.matches("[\\w -]{1,30}") ? preposition + store : " data");
  }
}
