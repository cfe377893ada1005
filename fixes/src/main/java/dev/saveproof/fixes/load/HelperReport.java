package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.fixes.source.Branches;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;

/** Has a helper that returns the data, or nothing, also return whether the read succeeded. */
final class HelperReport {
  private static final String REASON =
      "the helper that makes the load does not tell a failure from an empty save";

  private HelperReport() {}

  /** Changes the helper and its call, and returns the caller's name for the outcome. */
  static String add(Draft draft, Attempt caller, Attempt helper) {
    Editor editor = draft.in(helper.stop().site());
    Expr.Function function = helper.stop().function();
    for (Stat.Return exit : editor.tree().outline().routine(function).returns()) {
      NoSafeEdit.unless(exit.values().size() <= 1, REASON);
      if (helper.recursion() == null || !exit.contains(helper.recursion())) {
        editor.insert(
            exit.end(), (exit.values().isEmpty() ? " nil, " : ", ") + outcomeAt(exit, helper));
      }
    }
    String type = Exits.resultType(editor, function);
    if (!type.isEmpty()) {
      NoSafeEdit.unless(!type.startsWith("("), REASON);
      int from = Exits.endOfParameters(editor, function);
      int to = function.body().start();
      editor.replace(from, to, "): (" + type + ", boolean)");
    }
    requireNoCallerSees(helper);
    return receive(draft.in(caller.stop().site()), caller);
  }

  /** A second result would become a further argument where a call is the last of a list. */
  private static void requireNoCallerSees(Attempt helper) {
    String name = String.valueOf(helper.stop().function().name());
    Tree tree = helper.tree();
    for (Node call : Nodes.within(tree.outline().main())) {
      if (call instanceof Expr && Nodes.callee(call).replaceFirst(".*[.:]", "").equals(name)) {
        Node user = tree.parent(call);
        NoSafeEdit.unless(
            !(user instanceof Expr.Table) && !Nodes.callee(user).startsWith("table."), REASON);
      }
    }
  }

  private static String outcomeAt(Stat.Return exit, Attempt helper) {
    Tree tree = helper.tree();
    Variable success = NoSafeEdit.unlessPresent(helper.success(), REASON);
    Branches branches = new Branches(tree, success);
    if (exit.end() < helper.whole().start()) {
      return "true";
    } else if (tree.visible(exit).containsValue(success)) {
      return !branches.canRun(exit, true)
          ? "false"
          : branches.canRun(exit, false) ? success.name() : "true";
    }
    Stat loop = NoSafeEdit.unlessPresent(helper.retries(), REASON);
    NoSafeEdit.unless(
        tree.jumpsOutOf(Nodes.body(loop).statements()).stream()
            .noneMatch(jump -> jump instanceof Stat.Break && branches.canRun(jump, true)),
        REASON);
    return "false";
  }

  private static String receive(Editor editor, Attempt caller) {
    Tree tree = editor.tree();
    Stat statement = caller.statement();
    Node call = caller.stop().node();
    String name = editor.names().variable(statement, "loaded", "loadSucceeded");
    if (tree.parent(call) instanceof Stat.Declare declare && declare.locals().size() == 1) {
      String head = editor.copy(declare.start(), call.start()).replaceFirst("\\s*=\\s*$", "");
      editor.insert(declare.start() + head.length(), ", " + name);
      return name;
    }
    boolean isConditional =
        tree.ancestors(call).stream()
            .anyMatch(
                outer ->
                    outer instanceof Expr.IfElse
                        || (outer instanceof Expr.Binary both && both.right().contains(call)));
    NoSafeEdit.unless(
        !isConditional
            && Block.within(statement).isEmpty()
            && !(tree.parent(call) instanceof Stat.CallStatement),
        REASON);
    String data = editor.names().variable(statement, "saved", "stored");
    editor.justBefore(statement, Code.of("local $1, $2 = $3", data, name, editor.copy(call)));
    editor.replace(call, data);
    return name;
  }
}
