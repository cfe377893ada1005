package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.grammar.tree.Expr;
import java.util.List;

/** The arguments of a request, however it is called. */
public final class Arguments {
  private Arguments() {}

  /** The key and what follows, also in {@code pcall(store.SetAsync, store, key, value)}. */
  public static List<Expr> of(Effect.Request request) {
    Expr call = (Expr) request.site().node();
    List<Expr> written = Syntax.arguments(call);
    String method = request.operation().method();
    Outline outline = request.site().unit().outline();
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
}
