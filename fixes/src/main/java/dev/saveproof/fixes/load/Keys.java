package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.fixes.source.Arguments;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;

/** The key of a request, for code that knows a player only by id. */
final class Keys {

  private Keys() {}

  /** An expression that is equal for the load and the writes of one save, valid at a statement. */
  static String subject(Editor editor, Effect.Request request, Stat at) {
    Tree tree = editor.tree();
    Expr key = key(request);
    if (tree.loopAround(tree.statement(outermostCall(tree, key))) instanceof Stat.GenericFor loop
        && takesFrom(tree, key, loop)) {
      Expr id = Arguments.userId(request, loop);
      if (id != null && tree.meansTheSameAt(id, at)) {
        return "tostring(" + Nodes.path(id) + ")"; // The loop goes through one player's keys.
      }
    }
    Expr visible = tree.meansTheSameAt(key, at) ? key : tree.resolved(key);
    NoSafeEdit.unless(tree.meansTheSameAt(visible, at), "the key is not known where it is needed");
    return editor.copy(visible);
  }

  /** A node, or the {@code pcall} whose function it is in. */
  private static Node outermostCall(Tree tree, Node node) {
    Expr.Function function = tree.function(node);
    return Nodes.same(function, tree.host(node)) ? node : outermostCall(tree, function);
  }

  private static boolean takesFrom(Tree tree, Expr key, Stat.GenericFor loop) {
    return tree.sources(key).stream()
        .flatMap(source -> tree.variables(source).stream())
        .anyMatch(
            variable ->
                loop.variables().stream()
                    .anyMatch(local -> tree.outline().variable(local).equals(variable)));
  }

  /** Kicks the owner of a key, if they are here. */
  static String kick(Editor editor, Effect.Request load, Stat at) {
    Expr id =
        NoSafeEdit.unlessPresent(
            Arguments.userId(load, at), "the load has neither the player nor a user id at hand");
    String player = editor.names().inner(at, "player", "owner");
    return Code.lines(
        Code.of(
            "local $1 = $2:GetPlayerByUserId($3)",
            player,
            editor.style().players(at),
            Arguments.asNumber(editor, id)),
        Code.ifThen(player, PlayerRef.kick(player, editor.style())));
  }

  private static Expr key(Effect.Request request) {
    return Arguments.of(request).get(0);
  }
}
