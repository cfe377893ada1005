package dev.saveproof.fixes.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.transform.Transform;
import dev.saveproof.analyzer.transform.Transforms;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Purposes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Mends {@code transform-returns-nothing} by returning what the transform has worked out. */
public final class ReturnNewValue implements Fix {
  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    for (Transform transform : Transforms.of(analysis).all()) {
      Site unreturned = transform.unreturned();
      if (unreturned != null
          && Excerpts.request(transform.request()).equals(findings.get(0).span())) {
        return List.of(() -> patch(transform.function(), unreturned));
      }
    }
    throw new NoSafeEdit("the transform is not in sight");
  }

  private static Patch patch(FunctionThing transform, Site unreturned) {
    String reason = "it is not clear which value the transform should return";
    Draft draft = new Draft();
    Editor editor = draft.in(transform.site());
    Tree tree = editor.tree();
    Block body = transform.syntax().body();
    Stat last = NoSafeEdit.unlessPresent(body.last(), reason);
    String value;
    if (transform.site().contains(unreturned)) {
      Variable variable =
          NoSafeEdit.unlessPresent(holder(tree, tree.statement(unreturned.node())), reason);
      Stat.Declare declaration =
          variable.writes().isEmpty()
                  || !(variable.writes().get(0).statement() instanceof Stat.Declare declare)
              ? null
              : declare;
      body = declaration != null && body.contains(declaration) ? tree.block(declaration) : body;
      last = Nodes.last(body.statements());
      value = variable.name();
    } else if (last instanceof Stat.CallStatement call
        && !Exits.firstResults(Tree.of(unreturned), Tree.of(unreturned).function(unreturned.node()))
            .isEmpty()
        && !Purposes.isLog(call)) {
      editor.insert(call.start(), "return ");
      return draft.patch("return the new value from the transform");
    } else {
      NoSafeEdit.unless(!transform.syntax().parameters().isEmpty(), reason);
      value = transform.syntax().parameters().get(0).name();
    }
    if (last instanceof Stat.Return exit) {
      NoSafeEdit.unless(exit.values().isEmpty(), "the transform cancels the write on purpose");
      editor.insert(exit.end(), " " + value);
    } else {
      editor.append(body, "return " + value);
    }
    return draft.patch("return `" + value + "` from the transform");
  }

  /** The variable whose value, or a part of whose value, a statement sets. */
  private static @Nullable Variable holder(Tree tree, Stat statement) {
    Expr target = null;
    if (statement instanceof Stat.Declare declare) {
      return tree.outline().variable(declare.locals().get(0));
    } else if (statement instanceof Stat.Assign assign) {
      target = assign.targets().get(0);
    } else if (statement instanceof Stat.CompoundAssign assign) {
      target = assign.target();
    } else if (statement instanceof Stat.CallStatement call
        && Nodes.callee(call).startsWith("table.")) {
      target = Syntax.arguments(call.call()).stream().findFirst().orElse(null);
    }
    Variable root =
        target == null ? null : tree.variables(target).stream().findFirst().orElse(null);
    boolean isPart =
        root != null
            && root.definition() != null
            && Syntax.objectOf(root.definition()) != null
            && !Syntax.isCall(root.definition());
    return isPart ? null : root;
  }
}
