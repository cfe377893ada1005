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
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Mends {@code missing-autosave} with a staggered timer that does the saving part of the leave
 * handler, and none of its cleaning up.
 */
public final class AddAutosave implements Fix {
  private static final int SECONDS = 120;

  /** A function's head up to the bracket after its only parameter, if that is on its first line. */
  private static final Pattern LAST_PARAMETER =
      Pattern.compile("[\\w ]*\\( *\\w+( *: *\\w+\\??)?(?= *\\))");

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
    return List.of(
        () -> callSaveFunction(handler, stops),
        () -> reuseHandler(handler, stops),
        () -> skipCleaningUp(handler, stops));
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
          || Repeatable.soundsFinal(stop.statement())
          || Nodes.callee(stop.node()).matches("x?pcall|task\\.\\w+|spawn")
          || Syntax.arguments((Expr) stop.node()).stream()
              .anyMatch(argument -> !tree.variables(argument).equals(Set.of(player.root())))
          || !Repeatable.functionsOf(stops.subList(0, depth))) {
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
    Way.Stop stop = ownStop(handler, stops);
    Expr.Function function = stop.function();
    Draft draft = new Draft();
    Editor editor = draft.in(stop.site());
    Tree tree = editor.tree();
    List<Stat> body = function.body().statements();
    Stat last = tree.statementIn(function.body(), stop.node());
    for (Stat own : tree.run(body.get(0), last)) {
      Stat dependent = Nodes.last(tree.withDependents(own));
      last = dependent.end() > last.end() ? dependent : last;
    }
    List<Stat> saving = tree.run(body.get(0), last);
    Repeatable.require(stops, saving, List.of());
    Stat connection = tree.statement(handler.site().node());
    Stat declaration = tree.statement(function);
    String player = function.parameters().get(0).name();
    NoSafeEdit.unless(!tree.visible(connection).containsKey(player), "the player's name is taken");
    String name;
    if (saving.size() == body.size()
        && hasPlainName(function, declaration)
        && !String.valueOf(function.name()).matches("(?i).*(remov|leav).*")) {
      name = String.valueOf(function.name());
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

  /** Repeats the whole handler, and tells it to leave out the cleaning up that follows its save. */
  private static Patch skipCleaningUp(Entry handler, List<Way.Stop> stops) {
    Way.Stop stop = ownStop(handler, stops);
    Expr.Function function = stop.function();
    Draft draft = new Draft();
    Editor editor = draft.in(stop.site());
    Tree tree = editor.tree();
    List<List<Stat>> cleaning = Repeatable.cleaningAfter(stop);
    Repeatable.require(
        stops, function.body().statements(), cleaning.stream().flatMap(List::stream).toList());
    Stat connection = tree.statement(handler.site().node());
    Stat declaration = tree.statement(function);
    Local player = function.parameters().get(0);
    Matcher listEnd =
        LAST_PARAMETER.matcher(editor.copy(function.start(), function.body().start()));
    boolean isInline = Nodes.same(declaration, connection);
    NoSafeEdit.unless(
        !cleaning.isEmpty()
            && listEnd.lookingAt()
            && !tree.visible(connection).containsKey(player.name())
            && (isInline || hasPlainName(function, declaration)),
        Repeatable.ONLY_ONCE);

    // Not a boolean: PlayerRemoving passes a second argument of its own, which is truthy.
    String reason = editor.names().inner(cleaning.get(0).get(0), "reason", "saveReason");
    String autosave = editor.style().quote("autosave");
    editor.insert(function.start() + listEnd.end(), ", " + reason + editor.style().typed("any"));
    for (List<Stat> run : cleaning) {
      editor.wrap(run, Code.ifThen(reason + " ~= " + autosave, "..."));
    }
    String name = String.valueOf(function.name());
    if (isInline) {
      name = editor.names().function(connection, "savePlayer", "savePlayerData");
      editor.giveName(function, name, "", name);
    }
    return addTimer(
        draft,
        editor,
        declaration.start() > connection.start() ? declaration : connection,
        player.name(),
        "task.spawn(" + name + ", " + player.name() + ", " + autosave + ")");
  }

  private static Way.Stop ownStop(Entry handler, List<Way.Stop> stops) {
    Way.Stop stop = Nodes.last(stops);
    NoSafeEdit.unless(
        stop.tree().equals(Tree.of(handler.site())) && stop.function().parameters().size() == 1,
        "the leave handler is not connected in its own script");
    return stop;
  }

  private static boolean hasPlainName(Expr.Function function, Stat declaration) {
    return function.name() != null
        && !(declaration instanceof Stat.GlobalFunction global
            && global.target() instanceof Expr.Field);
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
