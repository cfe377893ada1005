package dev.saveproof.fixes.autosave;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Mends {@code missing-autosave} with a staggered timer that does the saving part of the leave
 * handler, and none of its cleaning up.
 */
public final class AddAutosave implements Fix {
  private static final int SECONDS = 120;

  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    Effect.Request write =
        Fix.requestsAt(analysis, findings.get(0)).stream()
            .filter(request -> request.trigger() == Trigger.LEAVE)
            .findFirst()
            .orElseThrow(() -> new NoSafeEdit("there is no leave save to repeat"));
    Entry handler = write.context().entry();
    NoSafeEdit.unless(
        handler.origin() != null && handler.origin().entry().origin() == null,
        "each player has a leave handler of their own");
    List<Way.Stop> stops = Way.to(write);
    return List.of(() -> callSaveFunction(handler, stops), () -> reuseHandler(handler, stops));
  }

  /** Repeats the outermost call that takes just the player, and only saves. */
  private static Patch callSaveFunction(Entry handler, List<Way.Stop> stops) {
    for (int depth = stops.size() - 1; depth > 0; depth--) {
      Way.Stop stop = stops.get(depth);
      PlayerRef player = PlayerRef.at(stop);
      Tree tree = stop.tree();
      NoSafeEdit.unless(
          tree.conditions(stop.node()).isEmpty(), "the leave handler decides who is saved");
      if (player == null
          || soundsFinal(stop.statement())
          || Nodes.callee(stop.node()).matches("x?pcall|task\\.\\w+|spawn")
          || Syntax.arguments((Expr) stop.node()).stream()
              .anyMatch(argument -> !tree.variables(argument).equals(Set.of(player.root())))
          || !stops.subList(0, depth).stream()
              .allMatch(inner -> canRepeat(inner.tree(), inner.function().body().statements()))) {
        continue;
      }
      Stat at =
          tree.equals(Tree.of(handler.site()))
              ? tree.statement(handler.site().node())
              : tree.topStatement(stop.node());
      Collection<Variable> visible = tree.visible(at).values();
      if (tree.variables(stop.node()).stream()
          .allMatch(
              used -> used.isGlobal() || used.equals(player.root()) || visible.contains(used))) {
        Draft draft = new Draft();
        Editor editor = draft.in(stop.site());
        String name = player.root().name();
        NoSafeEdit.unless(!tree.visible(at).containsKey(name), "the player's name is taken");
        String call = editor.copy(stop.node());
        String callee = Nodes.callee(stop.node());
        return addTimer(
            draft,
            editor,
            at,
            name,
            call.equals(callee + "(" + name + ")")
                ? "task.spawn(" + callee + ", " + name + ")"
                : Code.of("task.spawn(function()\n  $1\nend)", call));
      }
    }
    throw new NoSafeEdit("no function only saves a player");
  }

  /** Repeats the handler, or the statements that it starts with, as a function of their own. */
  private static Patch reuseHandler(Entry handler, List<Way.Stop> stops) {
    String reason = "the leave save also does what must happen only once";
    Way.Stop stop = Nodes.last(stops);
    Expr.Function function = stop.function();
    NoSafeEdit.unless(
        stop.tree().equals(Tree.of(handler.site())) && function.parameters().size() == 1,
        "the leave handler is not connected in its own script");
    Draft draft = new Draft();
    Editor editor = draft.in(stop.site());
    Tree tree = editor.tree();
    List<Stat> body = function.body().statements();
    List<Stat> saving =
        tree.run(
            body.get(0),
            Nodes.last(tree.withDependents(tree.statementIn(function.body(), stop.node()))));
    for (Stat top : saving) {
      for (Stat.CallStatement call : Nodes.all(top, Stat.CallStatement.class)) {
        NoSafeEdit.unless(
            Nodes.onlyPreparesSave(call) || Nodes.contains(call, stop.node()), reason);
      }
    }
    NoSafeEdit.unless(
        canRepeat(tree, saving)
            && stops.subList(0, stops.size() - 1).stream()
                .allMatch(inner -> canRepeat(inner.tree(), inner.function().body().statements()))
            && saving.stream()
                .allMatch(
                    own -> Nodes.last(tree.withDependents(own)).end() <= Nodes.last(saving).end()),
        reason);
    Stat connection = tree.statement(handler.site().node());
    Stat declaration = tree.statement(function);
    String player = function.parameters().get(0).name();
    NoSafeEdit.unless(!tree.visible(connection).containsKey(player), "the player's name is taken");
    String name;
    if (saving.size() == body.size()
        && function.name() != null
        && !function.name().matches("(?i).*(remov|leav).*")
        && !(declaration instanceof Stat.GlobalFunction global
            && global.target() instanceof Expr.Field)) {
      name = function.name();
    } else if (saving.size() == body.size() && Nodes.same(declaration, connection)) {
      name = editor.names().function(connection, "savePlayer", "savePlayerData");
      editor.giveName(function, name, "", name);
    } else {
      name = editor.names().function(declaration, "savePlayer", "savePlayerData");
      String code = editor.copy(editor.withComment(saving.get(0)), Nodes.last(saving).end());
      editor.paragraphBefore(
          declaration,
          Code.of(
              "local function $1($2$3)\n  $4\nend",
              name,
              player,
              editor.style().typed("Player"),
              code));
      editor.replace(
          editor.withComment(saving.get(0)), Nodes.last(saving).end(), name + "(" + player + ")");
    }
    return addTimer(
        draft,
        editor,
        declaration.start() > connection.start() ? declaration : connection,
        player,
        "task.spawn(" + name + ", " + player + ")");
  }

  /**
   * Whether statements neither clean up, nor add to something, nor say that the player has left.
   */
  private static boolean canRepeat(Tree tree, List<Stat> statements) {
    for (Stat top : statements) {
      for (Stat statement : Nodes.all(top, Stat.class)) {
        if (Nodes.cleansUp(statement) || accumulates(tree, statement) || soundsFinal(statement)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean soundsFinal(Stat statement) {
    String receiver =
        statement instanceof Stat.CallStatement call
            ? Nodes.path(Syntax.objectOf(call.call()))
            : "";
    return (receiver + Nodes.callee(statement))
        .matches("(?i)(?!table\\.).*(remov|clear|unload|leav|kick|reset|unlock|stop).*");
  }

  private static boolean accumulates(Tree tree, Stat statement) {
    if (statement instanceof Stat.CompoundAssign sum) {
      return tree.outline().variable(sum.target()) == null;
    }
    return statement instanceof Stat.Assign assign
        && assign.targets().get(0) instanceof Expr.Field field
        && assign.values().get(0) instanceof Expr.Binary sum
        && sum.operator() == BinaryOperator.ADD
        && tree.outline().mentions(sum, field.name());
  }

  private static Patch addTimer(
      Draft draft, Editor editor, Stat after, String player, String save) {
    String interval = editor.names().constant(after, "AUTOSAVE_INTERVAL");
    String players = editor.style().players(after) + ":GetPlayers()";
    editor.after(
        after,
        Code.of(
            """

            -- Save during play too, so that a crash loses little
            local $1 = $2
            task.spawn(function()
              while true do
                task.wait($1 - #$3)
                for _, $4 in $5 do
                  if $4.Parent then
                    $6
                  end
                  $7
                end
              end
            end)
            """,
            interval,
            Code.number(SECONDS),
            players,
            player,
            editor.style().eachOf(players),
            save,
            StaggerAutosave.pauseLine(1)));
    return draft.patch("save each player every " + SECONDS + " seconds, one at a time");
  }
}
