package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How the code at some place names the player that it is dealing with.
 *
 * @param root the variable that {@code text} starts with
 */
public record PlayerRef(String text, Variable root) {
  private static final Pattern PLAYER_NAME = Pattern.compile("(?i)(.*\\.)?_?(p|pl|.*plr|.*player)");
  private static final Set<String> PLAYER_MEMBERS =
      Set.of("leaderstats", "Kick", "Character", "CharacterAdded", "DisplayName", "PlayerGui");

  /** The one player that a stop's call is made from, if a variable in scope holds them. */
  public static @Nullable PlayerRef at(Way.Stop stop) {
    Tree tree = stop.tree();
    Collection<Variable> visible = tree.visible(stop.statement()).values();
    Map<String, PlayerRef> players = new LinkedHashMap<>();
    Map<String, PlayerRef> identified = new LinkedHashMap<>();
    for (Node source : tree.sources(stop.node())) {
      for (Expr expr : Nodes.all(source, Expr.class)) {
        Variable root = Nodes.path(expr).isEmpty() ? null : tree.variables(expr).iterator().next();
        if (root != null && visible.contains(root) && isPlayer(stop, expr, root)) {
          PlayerRef player = new PlayerRef(Nodes.path(expr), root);
          players.put(player.text, player);
          if (isIdOf(tree, expr)) {
            identified.put(player.text, player);
          }
        }
      }
    }
    Collection<PlayerRef> found = (players.size() == 1 ? players : identified).values();
    return found.size() == 1 ? found.iterator().next() : null;
  }

  /** The statement that sends the player away after a failed load. */
  public static String kick(String player, Style style) {
    return player + ":Kick(" + style.quote("Your data could not be loaded. Please rejoin.") + ")";
  }

  private static boolean isIdOf(Tree tree, Expr expr) {
    return tree.parent(expr) instanceof Expr.Field field && field.name().equalsIgnoreCase("UserId");
  }

  private static boolean isPlayer(Way.Stop stop, Expr expr, Variable root) {
    Tree tree = stop.tree();
    boolean soundsLikeOne = soundsLikePlayer(Nodes.path(expr));
    if (expr instanceof Expr.Field) {
      return soundsLikeOne && isIdOf(tree, expr);
    }
    if (root.isGlobal()
        || root.writes().stream()
            .skip(1)
            .anyMatch(write -> write.statement().start() < stop.node().start())) {
      return false;
    }
    if ("Player".equals(root.typeName()) || comesFromEngine(stop, root.writes().get(0))) {
      return true;
    }
    boolean hasId = false;
    boolean hasMember = false;
    for (Expr read : root.reads()) {
      Node user = Objects.requireNonNull(tree.parent(read));
      if (Nodes.callee(user).matches("type(of)?")) {
        return false; // It may as well be an id or a name.
      }
      boolean isObject = Nodes.same(Syntax.objectOf(user), read);
      hasId |= isIdOf(tree, read);
      hasMember |=
          isObject && PLAYER_MEMBERS.contains(String.valueOf(tree.outline().memberName(user)));
    }
    return soundsLikeOne ? hasId || hasMember || isPassedPlayer(stop, root) : hasId && hasMember;
  }

  private static boolean comesFromEngine(Way.Stop stop, Write write) {
    Entry entry = stop.context().entry();
    if (write.statement() instanceof Stat.GenericFor loop) {
      return write.position() == 1 && listsPlayers(stop.tree(), loop);
    }
    return write.position() == 0
        && entry.function().site().equals(new Site(stop.site().unit(), write.statement()))
        && Set.of(Trigger.JOIN, Trigger.LEAVE, Trigger.REMOTE).contains(entry.trigger())
        && entry.function().syntax().parameters().get(0).name().matches("(?!self$|_$).*");
  }

  /** Whether a parameter gets, on this way, what its caller knows to be a player. */
  private static boolean isPassedPlayer(Way.Stop stop, Variable parameter) {
    Context call = stop.context().inThread(Context.Kind.CALL);
    return call != null
        && call.parent() != null
        && parameter.writes().get(0).statement() instanceof Expr.Function
        && Syntax.isCall(call.site().node())
        && !stop.isThreadBody()
        && at(Way.to(call).get(0)) != null
        && Syntax.arguments((Expr) call.site().node()).stream()
            .noneMatch(argument -> Nodes.path(argument).matches("(?i).*(id|name)"));
  }

  /** Whether a loop goes through the result of {@code GetPlayers}. */
  public static boolean listsPlayers(Tree tree, Stat.GenericFor loop) {
    Expr list = tree.resolved(iterated(loop));
    return list instanceof Expr.MethodCall call
        && (call.name().equals("GetPlayers")
            || (call.name().equals("GetChildren")
                && Nodes.path(call.object()).endsWith("Players")));
  }

  /** The table of a loop, without {@code pairs}, {@code ipairs} or {@code next}. */
  public static Expr iterated(Stat.GenericFor loop) {
    Expr first = loop.values().get(0);
    if (first instanceof Expr.Call call
        && Nodes.callee(call).matches("i?pairs")
        && !call.arguments().isEmpty()) {
      return call.arguments().get(0);
    }
    return Nodes.path(first).equals("next") ? Nodes.last(loop.values()) : first;
  }

  public static boolean soundsLikePlayer(String name) {
    return PLAYER_NAME.matcher(name).matches();
  }
}
