package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The arguments of a request, however it is called. */
public final class Arguments {
  private static final Pattern ID = Pattern.compile("(?i)(.*\\.)?_?(u|(user|player|plr)?_?)id");

  private Arguments() {}

  /** The key and what follows, also in {@code pcall(store.SetAsync, store, key, value)}. */
  public static List<Expr> of(Effect.Request request) {
    Expr call = (Expr) request.site().node();
    List<Expr> written = Syntax.arguments(call);
    String method = request.operation().method();
    Outline outline = request.site().outline();
    int key = -1;
    if (call instanceof Expr.MethodCall own && own.name().equals(method)) {
      key = 0;
    } else if (call instanceof Expr.Call plain
        && method.equals(outline.memberName(plain.callee()))) {
      key = 1;
    }
    for (int i = 0; key < 0 && i < written.size(); i++) {
      key = method.equals(outline.memberName(written.get(i))) ? i + 2 : key;
    }
    NoSafeEdit.unless(
        key >= 0 && key < written.size() && !(written.get(key) instanceof Expr.Varargs),
        "the request's arguments are not written out");
    return written.subList(key, written.size());
  }

  /** The expression for the user id in a request's key, if it is valid at a statement. */
  public static @Nullable Expr userId(Effect.Request request, Stat at) {
    Tree tree = Tree.of(request.site());
    Expr id = null;
    for (Node source : tree.sources(of(request).get(0))) {
      for (Expr part : Nodes.all(source, Expr.class)) {
        id = ID.matcher(Nodes.path(part)).matches() && tree.meansTheSameAt(part, at) ? part : id;
      }
    }
    return id;
  }

  /** A user id as a number, as games also keep them as strings. */
  public static String asNumber(Editor editor, Expr id) {
    Variable variable = editor.tree().outline().variable(id);
    boolean isNumber =
        variable == null
            ? Nodes.path(id).matches("(?i).*\\.UserId")
            : "number".equals(variable.typeName());
    return isNumber
        ? Nodes.path(id)
        : "tonumber(" + Nodes.path(id) + ")" + (editor.style().isStrict() ? " or 0" : "");
  }
}
