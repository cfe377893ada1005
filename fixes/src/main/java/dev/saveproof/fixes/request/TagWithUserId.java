package dev.saveproof.fixes.request;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Arguments;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.function.Supplier;

/**
 * Mends {@code missing-user-ids}. All the writes of a file change at once, as each clears the ids.
 */
public final class TagWithUserId implements Fix {
  @Override
  public boolean belongTogether(Analysis analysis, Finding first, Finding other) {
    return first.span().file().equals(other.span().file());
  }

  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    return List.of(
        () -> {
          Draft draft = new Draft();
          for (Finding finding : findings) {
            Effect.Request write = Fix.requestsAt(analysis, finding).get(0);
            tag(draft.in(write.site()), write);
          }
          return draft.patch("store the owner's user id with the save");
        });
  }

  private static void tag(Editor editor, Effect.Request write) {
    List<Expr> arguments = Arguments.of(write);
    NoSafeEdit.unless(arguments.size() == 2, "the write's arguments are not all in sight");
    Tree tree = editor.tree();
    if (write.operation() == Operation.SET) {
      editor.insert(
          arguments.get(1).end(),
          ", " + userIds(editor, write, tree.statement(write.site().node())));
      return;
    }
    if (!(arguments.get(1) instanceof Expr.Function transform)) {
      throw new NoSafeEdit("the transform is written apart from its request");
    }
    NoSafeEdit.unless(
        Exits.resultType(editor, transform).isEmpty(),
        "the transform's declared result leaves no room for more");
    for (Stat.Return exit : tree.outline().routine(transform).returns()) {
      if (exit.values().size() == 1 && !(exit.values().get(0) instanceof Expr.Nil)) {
        editor.insert(exit.end(), ", " + userIds(editor, write, exit));
      }
    }
  }

  private static String userIds(Editor editor, Effect.Request write, Stat at) {
    Expr id = Arguments.userId(write, at);
    if (id != null) {
      return "{ " + Arguments.asNumber(editor, id) + " }";
    }
    return "{ "
        + NoSafeEdit.unlessPresent(
                PlayerRef.at(Way.to(write).get(0)), "the write has no user id at hand")
            .text()
        + ".UserId }";
  }
}
