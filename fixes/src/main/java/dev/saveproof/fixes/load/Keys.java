package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Variable;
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
import java.util.regex.Pattern;

/** The key of a request, for code that knows a player only by id. */
final class Keys {
  private static final Pattern ID = Pattern.compile("(?i)(.*\\.)?_?(u|(user|player|plr)?_?)id");

  private Keys() {}

  /** An expression that is equal for the load and the writes of one save, valid at a statement. */
  static String subject(Editor editor, Effect.Request request, Stat at) {
    Tree tree = editor.tree();
    Expr key = key(request);
    boolean hasOtherParts =
        tree.sources(key).stream()
            .flatMap(source -> tree.variables(source).stream())
            .flatMap(variable -> variable.writes().stream())
            .anyMatch(
                write ->
                    write.statement() instanceof Stat.GenericFor loop
                        && Nodes.contains(loop, key)
                        && tree.function(loop).id() == tree.host(key).id()
                        && !PlayerRef.listsPlayers(tree, loop));
    if (hasOtherParts) {
      return "tostring(" + Nodes.path(id(request, at)) + ")";
    }
    Expr visible = tree.meansTheSameAt(key, at) ? key : tree.resolved(key);
    NoSafeEdit.unless(tree.meansTheSameAt(visible, at), "the key is not known where it is needed");
    return editor.copy(visible);
  }

  /** The expression for the user id in a request's key, valid at a statement. */
  static Expr id(Effect.Request request, Stat at) {
    Tree tree = Tree.of(request.site());
    Expr id = null;
    for (Node source : tree.sources(key(request))) {
      for (Expr part : Nodes.all(source, Expr.class)) {
        id = ID.matcher(Nodes.path(part)).matches() && tree.meansTheSameAt(part, at) ? part : id;
      }
    }
    return NoSafeEdit.unlessPresent(id, "the load has neither the player nor a user id at hand");
  }

  /** Kicks the owner of a key, if they are here. */
  static String kick(Editor editor, Effect.Request load, Stat at) {
    Expr id = id(load, at);
    Variable variable = editor.tree().outline().variable(id);
    boolean isNumber = variable != null && "number".equals(variable.typeName());
    String player = editor.names().inner(at, "player", "owner");
    String number = "tonumber(" + Nodes.path(id) + ")" + (editor.style().isStrict() ? " or 0" : "");
    return Code.lines(
        Code.of(
            "local $1 = $2:GetPlayerByUserId($3)",
            player,
            editor.style().players(at),
            isNumber ? Nodes.path(id) : number),
        Code.ifThen(player, PlayerRef.kick(player, editor.style())));
  }

  private static Expr key(Effect.Request request) {
    return Arguments.of(request).get(0);
  }
}
