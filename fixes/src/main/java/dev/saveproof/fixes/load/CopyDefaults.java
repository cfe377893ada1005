package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.session.SharedDefault;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.Names;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Mends {@code shared-default-table}: each player gets a copy of the template, to any depth. */
public final class CopyDefaults implements Fix {
  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    for (PlayerSave save : analysis.playerSaves()) {
      SharedDefault shared = SharedDefault.of(analysis, save);
      if (shared != null && shared.use().span().equals(findings.get(0).span())) {
        return List.of(() -> patch(shared, true), () -> patch(shared, false));
      }
    }
    throw new NoSafeEdit("the template is not in sight");
  }

  private static Patch patch(SharedDefault shared, boolean reusesHelper) {
    Draft draft = new Draft();
    Editor editor = draft.in(shared.use());
    Tree tree = editor.tree();
    List<Node> uses = uses(tree, shared);
    String copy = isFlat(shared) ? "table.clone" : deepCopy(editor, uses.get(0), reusesHelper);
    for (Node use : uses) {
      if (tree.parent(use) instanceof Expr.Call call && Nodes.callee(call).equals("table.clone")) {
        editor.replace(call.callee(), copy);
      } else {
        editor.insert(use.start(), copy + "(");
        editor.insert(use.end(), ")");
      }
    }
    return draft.patch("give each player a copy of the defaults with `" + copy + "`");
  }

  /** The reported use, and the others in its function that also hand on the whole template. */
  private static List<Node> uses(Tree tree, SharedDefault shared) {
    Node reported = shared.use().node();
    String path = Nodes.path(reported);
    List<Node> uses = new ArrayList<>();
    for (Expr expr : Nodes.all(tree.host(reported), Expr.class)) {
      Node parent = tree.parent(expr);
      boolean handsOn =
          parent instanceof Stat.Return
              || (parent instanceof Stat.Assign assign && Nodes.same(assign.values().get(0), expr))
              || (parent instanceof Expr.Binary either && either.operator() == BinaryOperator.OR)
              || Nodes.callee(parent).equals("table.clone")
              || (!isFlat(shared) && fillsIn(tree, expr));
      if (Nodes.same(expr, reported)
          || (handsOn && !path.isEmpty() && Nodes.path(expr).equals(path))) {
        uses.add(expr);
      }
    }
    return uses;
  }

  /** Whether a loop goes through a table, and assigns its values as they are. */
  private static boolean fillsIn(Tree tree, Expr table) {
    return !(table instanceof Expr.Function)
        && tree.statement(table) instanceof Stat.GenericFor loop
        && Nodes.same(PlayerRef.iterated(loop), table)
        && loop.variables().size() == 2
        && tree.outline().variable(loop.variables().get(1)).reads().stream()
            .anyMatch(read -> tree.parent(read) instanceof Stat.Assign);
  }

  private static boolean isFlat(SharedDefault shared) {
    Tree tree = Tree.of(shared.table());
    return shared.field() == null
        && shared.table().node() instanceof Expr.Table table
        && table.items().stream()
            .map(item -> tree.resolved(item.value()))
            .allMatch(value -> Syntax.isScalar(value) || value instanceof Expr.Str);
  }

  /** The name of the script's own deep copy, which is written if there is none. */
  private static String deepCopy(Editor editor, Node use, boolean reusesHelper) {
    Tree tree = editor.tree();
    for (String name : tree.visible(tree.statement(use)).keySet()) {
      if (reusesHelper && name.matches("(?i)deep_?(copy|clone)\\w*|(copy|clone)_?deep")) {
        return name;
      }
    }
    Stat top = tree.topStatement(use);
    Names names = editor.names();
    String name = names.function(top, "deepCopy", "copyDefaults");
    editor.paragraphBefore(
        top,
        Code.of(
            """
            local function $1($2$6)$6
              local $3 = table.clone($2)
              for $4, $5 in pairs($3) do
                if type($5) == $7 then
                  $3[$4] = $1($5)
                end
              end
              return $3
            end
            """,
            name,
            names.inner(top, "original"),
            names.inner(top, "copy"),
            names.inner(top, "key", "field"),
            names.inner(top, "value"),
            editor.style().typed("any"),
            editor.style().quote("table")));
    return name;
  }
}
