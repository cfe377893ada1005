package dev.saveproof.fixes.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.transform.DroppedMetadata;
import dev.saveproof.analyzer.transform.Exit;
import dev.saveproof.analyzer.transform.Transforms;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.function.Supplier;

/** Mends {@code transform-drops-metadata}: the transform hands back what the key already has. */
public final class KeepMetadata implements Fix {
  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    for (DroppedMetadata dropped : Transforms.of(analysis).droppedMetadata()) {
      if (Excerpts.request(dropped.transform().request()).equals(findings.get(0).span())) {
        return List.of(() -> patch(dropped));
      }
    }
    throw new NoSafeEdit("the transform is not in sight");
  }

  private static Patch patch(DroppedMetadata dropped) {
    FunctionThing transform = dropped.transform().function();
    Draft draft = new Draft();
    Editor editor = draft.in(transform.site());
    Expr.Function function = transform.syntax();
    NoSafeEdit.unless(
        !function.isVariadic() && Exits.resultType(editor, function).isEmpty(),
        "the transform's declared parameters or results leave no room for more");
    String info = keyInfo(editor, function);
    for (Exit exit : dropped.exits()) {
      NoSafeEdit.unless(
          transform.site().contains(exit.statement())
              && Nodes.same(editor.tree().function(exit.statement().node()), function),
          "the transform returns from a helper");
      List<Expr> values = ((Stat.Return) exit.statement().node()).values();
      String userIds = info + " and " + info + ":GetUserIds()";
      if (values.size() > 1 && values.get(1) instanceof Expr.Nil) {
        editor.replace(values.get(1), userIds);
      }
      String metadata =
          dropped.dropsMetadata() && values.size() < 3
              ? ", " + info + " and " + info + ":GetMetadata()"
              : "";
      editor.insert(
          Nodes.last(values).end(), (values.size() == 1 ? ", " + userIds : "") + metadata);
    }
    return draft.patch(
        "have the transform keep the key's user ids"
            + (dropped.dropsMetadata() ? " and metadata" : ""));
  }

  /** The name of the transform's second parameter, which is added if it has none. */
  private static String keyInfo(Editor editor, Expr.Function function) {
    List<Local> parameters = function.parameters();
    if (parameters.size() > 1 && !parameters.get(1).name().equals("_")) {
      return parameters.get(1).name();
    }
    String name = editor.names().variable(function.body().statements().get(0), "keyInfo", "info");
    if (parameters.size() > 1) {
      editor.replace(parameters.get(1).start(), parameters.get(1).start() + 1, name);
    } else {
      editor.insert(
          Exits.endOfParameters(editor, function),
          (parameters.isEmpty() ? "_, " : ", ") + name + editor.style().typed("DataStoreKeyInfo?"));
    }
    return name;
  }
}
