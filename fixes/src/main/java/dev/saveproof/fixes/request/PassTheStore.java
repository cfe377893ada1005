package dev.saveproof.fixes.request;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.layout.Misuses;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.grammar.tree.Expr;
import java.util.List;
import java.util.function.Supplier;

/** Mends the {@code invalid-request} that is a slip of the pen: a method without its store. */
public final class PassTheStore implements Fix {
  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    for (Misuses.Misuse misuse : Misuses.of(analysis)) {
      if (misuse.kind() == Misuses.Kind.NO_STORE
          && Excerpts.request(misuse.request()).equals(findings.get(0).span())) {
        return List.of(() -> patch(misuse.request()));
      }
    }
    throw new NoSafeEdit("only the author knows which argument or store is meant");
  }

  private static Patch patch(Effect.Request request) {
    Draft draft = new Draft();
    Editor editor = draft.in(request.site());
    String method = request.operation().method();
    Expr call = (Expr) request.site().node();
    if (call instanceof Expr.Call plain
        && plain.callee() instanceof Expr.Field field
        && field.name().equals(method)) {
      int from = field.object().end();
      editor.replace(
          from, field.end(), editor.copy(from, field.end()).replace("." + method, ":" + method));
      return draft.patch("call `" + method + "` with a colon");
    }
    for (Expr argument : Syntax.arguments(call)) {
      if (argument instanceof Expr.Field field
          && field.name().equals(method)
          && !Nodes.path(field).isEmpty()) {
        editor.insert(field.end(), ", " + Nodes.path(field.object()));
        return draft.patch("give `" + method + "` its store");
      }
    }
    throw new NoSafeEdit("the method is taken from its store somewhere else");
  }
}
