package dev.saveproof.fixes.autosave;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.Autosave;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Purposes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Mends {@code unstaggered-autosave}, and keeps the time between two saves of a player. */
public final class StaggerAutosave implements Fix {
  private static final int FULL_SERVER = 50;

  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    for (PlayerSave save : analysis.playerSaves()) {
      for (Autosave autosave : analysis.timers().autosaves(save)) {
        if (!autosave.isStaggered()
            && Excerpts.head(autosave.pass().site()).equals(findings.get(0).span())) {
          NoSafeEdit.unless(
              autosave.pass().site().node() instanceof Stat,
              "the players are gone through by a function, not a loop");
          return hasOtherUses(analysis, save, autosave)
              ? List.of(() -> paceOnRequest(analysis, autosave))
              : List.of(() -> pace(autosave), () -> delayEach(autosave));
        }
      }
    }
    throw new NoSafeEdit("the timer is not in sight");
  }

  /** Whether the loop also serves, say, the shutdown, which has no time to pause. */
  private static boolean hasOtherUses(Analysis analysis, PlayerSave save, Autosave autosave) {
    Site pass = autosave.pass().site();
    Context timer = autosave.timer();
    Flow flow = analysis.world().flow();
    FunctionThing function = flow.owner(pass);
    boolean isHelper =
        !function.equals(timer.function())
            && !timer.site().contains(pass)
            && !function.equals(timer.entry().function());
    return (isHelper && flow.callers(function).size() > 1)
        || save.writes().stream()
            .filter(
                write ->
                    write.trigger() != Trigger.EXPORT
                        && write.trigger() != autosave.write().trigger())
            .anyMatch(
                write ->
                    write.context().chain().stream().anyMatch(link -> link.site().equals(pass)));
  }

  /** The pause between players: a second, or less where a full server would not fit in a period. */
  private static double pause(Autosave autosave) {
    for (double pause : new double[] {1, 0.5, 0.2}) {
      if (!(autosave.seconds() < pause * FULL_SERVER)) {
        return pause;
      }
    }
    return 0.1;
  }

  /** Pauses after each player, and takes the pauses off the timer's own wait. */
  private static Patch pace(Autosave autosave) {
    Draft draft = new Draft();
    Editor editor = draft.in(autosave.pass().site());
    Stat loop = (Stat) autosave.pass().site().node();
    shortenWait(draft, autosave);
    pauseAfterEach(editor, autosave, isStillHere(editor, loop), pauseLine(pause(autosave)));
    return draft.patch("pause between players in the autosave, and keep its period");
  }

  private static void pauseAfterEach(
      Editor editor, Autosave autosave, String maySave, String wait) {
    Stat loop = (Stat) autosave.pass().site().node();
    Block body = Nodes.body(loop);
    NoSafeEdit.unless(!Nodes.isJump(body.last()), "the loop's body ends in a jump");
    boolean isSnapshot = isSnapshot(editor.tree(), loop);
    NoSafeEdit.unless(
        isSnapshot || !autosave.write().context().thread().isWithin(autosave.pass()),
        "the loop goes through a table that may change during a pause");
    if (isSnapshot && !editor.tree().outline().mentions(loop, "Parent")) {
      onlyIf(editor, body, maySave);
    }
    // A table may hold entries that are long done with, and those must not cost a pause each.
    Stat last = Nodes.last(body.statements());
    if (!isSnapshot
        && last instanceof Stat.If due
        && Block.within(due).size() == 1
        && due.contains(nodeIn(autosave.pass(), Way.to(autosave.write())))) {
      editor.append(due.clauses().get(0).body(), wait);
    } else {
      editor.after(last, wait);
    }
  }

  private static void onlyIf(Editor editor, Block body, String condition) {
    List<Stat> statements = body.statements();
    if (!condition.contains(" or ")
        && Nodes.last(statements) instanceof Stat.If only
        && only.clauses().size() == 1
        && only.otherwise() == null
        && statements.stream().allMatch(own -> own instanceof Stat.Declare || Nodes.same(own, only))
        && !(only.clauses().get(0).condition() instanceof Expr.Binary either
            && either.operator() == BinaryOperator.OR)) {
      editor.insert(only.clauses().get(0).condition().start(), condition + " and ");
    } else {
      editor.wrap(statements, Code.ifThen(condition, "..."));
    }
  }

  private static void shortenWait(Draft draft, Autosave autosave) {
    Node timer = autosave.timer().site().node();
    List<Node> waits = new ArrayList<>();
    if (timer instanceof Stat.While || timer instanceof Stat.Repeat) {
      waits.addAll(Nodes.body(timer).statements());
      waits.add(
          timer instanceof Stat.While loop ? loop.condition() : ((Stat.Repeat) timer).condition());
      waits.removeIf(node -> !Purposes.isWait(node));
    }
    Editor editor = draft.in(autosave.timer().site());
    NoSafeEdit.unless(
        waits.size() == 1 && !countsTicks(editor.tree(), autosave),
        "the timer has no one wait that is its period");
    List<Expr> arguments =
        Syntax.arguments(
            waits.get(0) instanceof Stat.CallStatement wait ? wait.call() : (Expr) waits.get(0));
    NoSafeEdit.unless(arguments.size() == 1, "the timer has no one wait that is its period");
    Expr period = arguments.get(0);
    boolean isLoose =
        period instanceof Expr.IfElse
            || (period instanceof Expr.Binary both
                && both.operator().compareTo(BinaryOperator.CONCAT) >= 0);
    double pause = pause(autosave);
    editor.insert(period.start(), isLoose ? "(" : "");
    editor.insert(
        period.end(),
        (isLoose ? ")" : "")
            + " - #"
            + playersOf(editor, autosave)
            + ":GetPlayers()"
            + (pause == 1 ? "" : " * " + Code.number(pause)));
  }

  /** The Players service at the timer, under the name that the loop has for it if that will do. */
  private static String playersOf(Editor editor, Autosave autosave) {
    Site timer = autosave.timer().site();
    return timer.contains(autosave.pass().site())
            && autosave.pass().site().node() instanceof Stat.GenericFor loop
            && PlayerRef.iterated(loop) instanceof Expr.MethodCall list
            && list.name().equals("GetPlayers")
            && editor.tree().meansTheSameAt(list, (Stat) timer.node())
        ? editor.copy(list.object())
        : editor.style().players((Stat) timer.node());
  }

  /** Whether the timer ticks faster than it saves, and keeps count of when a pass is due. */
  private static boolean countsTicks(Tree tree, Autosave autosave) {
    Node timer = autosave.timer().site().node();
    Node pass = nodeIn(autosave.timer(), Way.to(autosave.pass()));
    return Nodes.own(timer, Stat.If.class).stream()
        .filter(branch -> branch.start() < pass.start())
        .flatMap(branch -> tree.variables(branch.clauses().get(0).condition()).stream())
        .filter(variable -> variable.writes().size() > 1)
        .flatMap(variable -> variable.writes().stream())
        .anyMatch(write -> timer.contains(write.statement()));
  }

  /** Gives each player's save a delay of its own, which leaves the timer's thread as it is. */
  private static Patch delayEach(Autosave autosave) {
    Draft draft = new Draft();
    Editor editor = draft.in(autosave.pass().site());
    Stat loop = (Stat) autosave.pass().site().node();
    List<Stat> body = Nodes.body(loop).statements();
    NoSafeEdit.unless(
        editor.tree().canEnclose(body), "the loop's body cannot run in a thread of its own");
    String isHere = isStillHere(editor, loop);
    String count = editor.names().variable(loop, "offset", "saveOffset");
    editor.before(loop, "local " + count + " = 0");
    editor.wrap(
        body,
        Code.of(
            """
            $1 += $2 -- Spreads the saves out
            task.delay($1, function()
              if $3 then
                ...
              end
            end)
            """,
            count,
            Code.number(pause(autosave)),
            isHere));
    return draft.patch("give each player's autosave an offset of its own");
  }

  /** Gives the function with the loop a parameter, so that only the timer has it pause. */
  private static Patch paceOnRequest(Analysis analysis, Autosave autosave) {
    List<Way.Stop> stops = Way.to(autosave.pass());
    String reason =
        "the autosave shares its loop with code that must not pause, through several calls";
    NoSafeEdit.unless(
        stops.size() > 1 && autosave.timer().site().contains(stops.get(1).site()), reason);
    Draft draft = new Draft();
    Editor editor = draft.in(autosave.pass().site());
    Stat loop = (Stat) autosave.pass().site().node();
    Expr.Function function = stops.get(0).function();
    NoSafeEdit.unless(
        !function.isVariadic() && function.parameters().size() == (function.isMethod() ? 1 : 0),
        reason);
    Expr call = (Expr) stops.get(1).node();
    boolean isHandedOver = Nodes.callee(call).matches("pcall|task\\.(spawn|defer)");
    NoSafeEdit.unless(Syntax.arguments(call).size() == (isHandedOver ? 1 : 0), reason);
    String pause =
        editor.names().variable(function.body().statements().get(0), "pause", "secondsApart");
    editor.insert(Exits.endOfParameters(editor, function), pause + editor.style().typed("number?"));
    // The engine gives a callback arguments of its own, such as the reason for a shutdown.
    Flow flow = analysis.world().flow();
    boolean isCallback =
        flow.handovers(flow.owner(autosave.pass().site())).stream()
            .anyMatch(use -> !autosave.timer().site().contains(use));
    String number = editor.style().quote("number");
    String isAsked = isCallback ? "type(" + pause + ") == " + number : pause;
    String isUnasked = isCallback ? "type(" + pause + ") ~= " + number : "not " + pause;
    // At shutdown the players leave while the loop runs, and must be saved all the same.
    String maySave = isUnasked + " or " + isStillHere(editor, loop);
    pauseAfterEach(editor, autosave, maySave, Code.ifThen(isAsked, "task.wait(" + pause + ")"));
    draft
        .in(stops.get(1).site())
        .insert(call.end() - 1, (isHandedOver ? ", " : "") + Code.number(pause(autosave)));
    if (!Nodes.callee(call).startsWith("task.")) {
      shortenWait(draft, autosave);
    }
    return draft.patch("have the autosave, and only the autosave, pause between players");
  }

  /** The condition that a loop's current player has not left since the loop began. */
  private static String isStillHere(Editor editor, Stat loop) {
    if (!(loop instanceof Stat.GenericFor each)) {
      throw new NoSafeEdit("the loop counts through a list that may change during a pause");
    }
    if (isSnapshot(editor.tree(), each)) {
      String item = Nodes.last(each.variables()).name();
      return isUserId(item)
          ? editor.style().players(loop) + ":GetPlayerByUserId(" + item + ")"
          : item + ".Parent";
    }
    Expr table = PlayerRef.iterated(each);
    boolean isGetter = Syntax.isCall(table) && Syntax.arguments(table).isEmpty();
    NoSafeEdit.unless(
        !Nodes.path(table).isEmpty() || (isGetter && isOwner(each.variables().get(0).name())),
        "the loop goes through a list that may be stale after a pause");
    String entry =
        (isGetter ? editor.copy(table) : Nodes.path(table))
            + "["
            + each.variables().get(0).name()
            + "]";
    boolean usesValue =
        each.variables().size() > 1
            && !editor.tree().outline().variable(each.variables().get(1)).reads().isEmpty();
    return usesValue ? entry + " == " + each.variables().get(1).name() : entry;
  }

  static String pauseLine(double seconds) {
    return "task.wait(" + Code.number(seconds) + ") -- Spreads the saves over the interval";
  }

  /** Whether a loop goes through a list of players, or their ids, that was made for it. */
  private static boolean isSnapshot(Tree tree, Stat loop) {
    return loop instanceof Stat.GenericFor each
        && (PlayerRef.listsPlayers(tree, each)
            || (each.variables().size() == 2
                && Syntax.isCall(tree.resolved(PlayerRef.iterated(each)))
                && isOwner(each.variables().get(1).name())));
  }

  private static boolean isOwner(String name) {
    return PlayerRef.soundsLikePlayer(name) || isUserId(name);
  }

  private static boolean isUserId(String name) {
    return name.matches("(?i)(user|player)_?id|uid");
  }

  /** What stands in a loop and leads along a way; the loop itself if nothing does. */
  private static Node nodeIn(Context loop, List<Way.Stop> way) {
    return way.stream()
        .filter(stop -> loop.site().contains(stop.site()))
        .map(Way.Stop::node)
        .findFirst()
        .orElse(loop.site().node());
  }
}
