package dev.saveproof.fixes.shutdown;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Purposes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the game does to save one player.
 *
 * @param subject the variable for the player, or for their id
 * @param table what the loop goes through, if that is not a list of players
 */
record Turn(Site site, List<Stat> statements, Variable subject, Stat.@Nullable GenericFor table) {
  static Turn of(Effect.Request write) {
    List<Way.Stop> stops = Way.to(write);
    for (Way.Stop stop : stops) {
      PlayerRef player = PlayerRef.at(stop);
      if (player != null
          && stops.stream().dropWhile(inner -> !inner.equals(stop)).allMatch(Turn::isForEveryone)
          && stop.statement() instanceof Stat.CallStatement call
          && !Nodes.same(stop.node(), write.site().node())
          && !Nodes.callee(call).matches("x?pcall|task\\.\\w+|spawn|delay")
          && stop.tree().variables(call).stream()
              .allMatch(
                  used ->
                      used.equals(player.root())
                          || stop.tree().outline().isMain(used.owner())
                          || used.name().equals("self"))) {
        return new Turn(stop.site(), List.of(call), player.root(), null);
      }
    }
    Site pass = Flush.pass(write).site();
    Tree tree = Tree.of(pass);
    if (!(pass.node() instanceof Stat.GenericFor loop)) {
      throw new NoSafeEdit("no loop over the players is in sight");
    }
    List<Stat> body = new ArrayList<>(loop.body().statements());
    body.removeIf(Purposes::isWait);
    body = tree.run(body.get(0), Nodes.last(body));
    NoSafeEdit.unless(
        tree.canEnclose(body)
            && body.stream()
                .noneMatch(
                    own ->
                        tree.outline().mentions(own, "Parent")
                            || tree.outline().mentions(own, "spawn")),
        "the loop saves a player in a way that does not suit one who is leaving");
    boolean isList = PlayerRef.listsPlayers(tree, loop);
    Local subject = isList ? Nodes.last(loop.variables()) : loop.variables().get(0);
    return new Turn(pass, body, tree.outline().variable(subject), isList ? null : loop);
  }

  /** The code for a player, to stand before a statement. */
  String code(Editor editor, String player, Stat at) {
    Tree tree = editor.tree();
    Set<Variable> own = new HashSet<>(Set.of(subject));
    if (table != null) {
      table.variables().forEach(local -> own.add(tree.outline().variable(local)));
    }
    Collection<Variable> visible = tree.visible(at).values();
    for (Stat statement : statements) {
      NoSafeEdit.unless(
          tree.variables(statement).stream()
              .allMatch(
                  used ->
                      used.isGlobal()
                          || own.contains(used)
                          || visible.contains(used)
                          || statements.stream().anyMatch(other -> tree.isDeclaredIn(used, other))),
          "the function that saves is not in scope where a leaving player is handled");
    }
    if (table == null) {
      return editor.copy(statements, subject, player);
    }
    NoSafeEdit.unless(
        !Nodes.path(PlayerRef.iterated(table)).isEmpty(), "the loop's table has no name");
    boolean isById = subject.name().matches("(?i).*id");
    NoSafeEdit.unless(
        isById || PlayerRef.soundsLikePlayer(subject.name()),
        "it is not clear what the loop's table is keyed by");
    String key = isById ? player + ".UserId" : player;
    String entry = Nodes.path(PlayerRef.iterated(table)) + "[" + key + "]";
    String body = editor.copy(statements, subject, key);
    if (table.variables().size() == 1
        || tree.outline().variable(table.variables().get(1)).reads().isEmpty()) {
      return Code.ifThen(entry, body);
    }
    String value = table.variables().get(1).name();
    return Code.lines("local " + value + " = " + entry, Code.ifThen(value, body));
  }

  /** Whether nothing but a player's presence decides if a call is made. */
  private static boolean isForEveryone(Way.Stop stop) {
    return stop.tree().conditions(stop.node()).stream()
        .allMatch(condition -> Nodes.path(condition).endsWith(".Parent"));
  }
}
