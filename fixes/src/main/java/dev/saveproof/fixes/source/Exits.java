package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.grammar.tree.Expr;
import java.util.List;

/** How a function tells its callers that it gave up. */
public final class Exits {
  private Exits() {}

  /** The values that a function returns first. */
  public static List<Expr> firstResults(Tree tree, Expr.Function function) {
    return tree.outline().routine(function).returns().stream()
        .filter(exit -> !exit.values().isEmpty())
        .map(exit -> exit.values().get(0))
        .toList();
  }

  /** Whether a function's first result says if it succeeded, as that of {@code pcall} does. */
  public static boolean returnsSuccess(Tree tree, Expr.Function function) {
    List<Expr> results = firstResults(tree, function);
    return !results.isEmpty()
        && results.stream().anyMatch(result -> isSuccess(tree, result))
        && results.stream()
            .allMatch(
                result ->
                    isSuccess(tree, result) || result instanceof Expr.Nil || Syntax.isCall(result));
  }

  private static boolean isSuccess(Tree tree, Expr result) {
    Variable variable = tree.outline().variable(result);
    if (variable == null) {
      return result instanceof Expr.Bool || Nodes.callee(result).endsWith("pcall");
    }
    return variable.writes().stream()
        .anyMatch(
            write ->
                write.value() instanceof Expr.Bool
                    || (write.position() == 0
                        && Syntax.isCall(write.value())
                        && (Nodes.callee(write.value()).endsWith("pcall")
                            || variable.name().matches("(?i)ok|.*success"))));
  }

  /** The type that a function is declared to return; empty if there is none. */
  public static String resultType(Editor editor, Expr.Function function) {
    String head = editor.copy(function.start(), function.body().start());
    return editor.tree().outline().isMain(function)
        ? ""
        : head.substring(endOfParameters(editor, function) - function.start())
            .replaceFirst("^\\)\\s*:?\\s*", "");
  }

  /** The offset of the bracket that closes a function's parameters. */
  public static int endOfParameters(Editor editor, Expr.Function function) {
    byte[] source = editor.tree().unit().script().file().bytes();
    int depth = 0;
    for (int at = function.start(); at < function.body().start(); at++) {
      depth += source[at] == '(' ? 1 : 0;
      if (source[at] == ')' && --depth == 0) {
        return at;
      }
    }
    throw new NoSafeEdit("the function's parameters are hard to tell from its comments");
  }

  /** The {@code return} statement with which a function gives up. */
  public static String giveUp(Editor editor, Expr.Function function) {
    Tree tree = editor.tree();
    List<Expr> results = firstResults(tree, function);
    for (Expr result : results) {
      String path = Nodes.path(result);
      if (path.matches("Enum\\.(ProductPurchase|Receipt)Decision\\.\\w+")) {
        return "return " + path.replaceFirst("\\w+$", "NotProcessedYet");
      }
    }
    if (results.isEmpty()) {
      return "return";
    }
    NoSafeEdit.unless(
        !tree.outline().isMain(function), "the module cannot give up while it is being required");
    String type = resultType(editor, function);
    boolean isFlag = returnsSuccess(tree, function) || type.matches("\\(?boolean.*");
    String first = type.replaceFirst("^\\(([^,]*).*", "$1");
    NoSafeEdit.unless(
        isFlag || !editor.style().isStrict() || first.matches("(?s)|any|.*\\?|.*\\bnil\\b.*"),
        "the function's declared result has no way to say that it failed");
    boolean wantsReason = isFlag && type.matches("\\(boolean, *string\\)");
    return isFlag
        ? "return false" + (wantsReason ? ", " + editor.style().quote("failed") : "")
        : "return nil";
  }
}
