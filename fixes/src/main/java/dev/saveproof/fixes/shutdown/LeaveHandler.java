package dev.saveproof.fixes.shutdown;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function that is connected to {@code PlayerRemoving} and writes a save.
 *
 * @param argument what the connecting call is given
 */
record LeaveHandler(Effect.Request write, Site connection, Expr argument) {
  static LeaveHandler of(Effect.Request write) {
    Site connection = write.context().entry().site();
    NoSafeEdit.unless(write.trigger() == Trigger.LEAVE, "nothing saves a player who leaves");
    if (connection.node() instanceof Expr.MethodCall call
        && call.arguments().size() == 1
        && Tree.of(connection).resolved(call.object()) instanceof Expr.Field signal
        && signal.name().matches("PlayerRemoving|ChildRemoved")) {
      return new LeaveHandler(write, connection, call.arguments().get(0));
    }
    throw new NoSafeEdit("the leave save is not connected to `PlayerRemoving` in plain sight");
  }

  Stat statement() {
    return Tree.of(connection).statement(connection.node());
  }

  /** The Players service, as the connection names it. */
  String players(Editor editor) {
    return ((Expr.MethodCall) connection.node()).object() instanceof Expr.Field signal
        ? editor.copy(signal.object())
        : editor.style().players(statement());
  }

  /** What the game calls the player, if that name is free at a statement. */
  String playerName(Editor editor, Stat at) {
    List<Local> parameters = write.context().entry().function().syntax().parameters();
    String own = parameters.isEmpty() ? "" : Nodes.last(parameters).name();
    boolean isFree = !editor.tree().visible(at).containsKey(own);
    return own.matches("(?i)p|pl.*") && isFree ? own : editor.names().inner(at, "player", "leaver");
  }

  /** The call that starts a thread between the handler and the write, if one does. */
  @Nullable Context spawn() {
    Context thread = write.context().thread();
    return thread.kind() == Context.Kind.ENTRY ? null : thread;
  }

  /**
   * Connects another function in this one's place.
   *
   * @param definition the code that defines the other one, given a name for this one
   */
  void reconnect(Editor editor, String replacement, UnaryOperator<String> definition) {
    Stat statement = statement();
    if (!(argument instanceof Expr.Function function)) {
      NoSafeEdit.unless(!Nodes.path(argument).isEmpty(), "the leave handler is made by a call");
      editor.paragraphBefore(statement, definition.apply(Nodes.path(argument)));
      editor.replace(argument, replacement);
      return;
    }
    String forwarded = forwarded(editor.tree(), function);
    if (!forwarded.isEmpty()) {
      editor.paragraphBefore(statement, definition.apply(forwarded));
      editor.replace(argument, replacement);
      return;
    }
    String name =
        editor.names().function(statement, "onPlayerRemoving", "onPlayerLeaving", "saveOnLeave");
    editor.giveName(function, name, definition.apply(name), replacement);
  }

  /** Whether each join connects it anew, although it uses nothing of that join. */
  boolean canLift() {
    Context origin = write.context().entry().origin();
    Tree tree = Tree.of(connection);
    return origin != null
        && origin.entry().trigger() == Trigger.JOIN
        && spawn() == null
        && argument instanceof Expr.Function
        && statement() instanceof Stat.CallStatement
        && tree.meansTheSameAt(statement(), tree.topStatement(statement()));
  }

  /** As {@link #reconnect}, but moves the connection out to below a top-level statement. */
  void lift(Editor editor, Stat top, String replacement, UnaryOperator<String> definition) {
    Stat statement = statement();
    String name =
        editor.names().function(top, "onPlayerRemoving", "onPlayerLeaving", "saveOnLeave");
    editor.after(
        top,
        "\n"
            + editor.copy(editor.withComment(statement), statement.start())
            + "local function "
            + name
            + editor.copy(argument.start() + "function".length(), argument.end())
            + "\n\n"
            + definition.apply(name)
            + "\n\n"
            + editor.copy(statement.start(), argument.start()).stripTrailing()
            + replacement
            + ")");
    editor.remove(statement);
  }

  /** The function that a handler merely hands its player to; empty if it does more. */
  private static String forwarded(Tree tree, Expr.Function handler) {
    List<Stat> body = handler.body().statements();
    return body.size() == 1
            && handler.parameters().size() == 1
            && body.get(0) instanceof Stat.CallStatement only
            && only.call() instanceof Expr.Call call
            && call.arguments().size() == 1
            && tree.outline()
                .variable(handler.parameters().get(0))
                .equals(tree.outline().variable(call.arguments().get(0)))
        ? Nodes.path(call.callee())
        : "";
  }

  /** Code that runs the handler for a player, and is counted while it does, even if it throws. */
  String counted(Editor editor, String handler, String player, String counter) {
    String success = editor.names().inner(statement(), "success", "ok");
    String error = editor.names().inner(statement(), "err", "saveError");
    return Code.of(
        """
        $1 += 1
        local $2, $3 = pcall($4)
        $1 -= 1
        if not $2 then
          warn($3)
        end
        """,
        counter,
        success,
        error,
        // Luau's checker wants a second result of a function that is given to pcall by name.
        editor.style().isStrict()
            ? "function()\n\t" + handler + "(" + player + ")\nend"
            : handler + ", " + player);
  }

  /** Counts the thread that the handler saves in, if it starts one. */
  void countSpawn(Editor editor, String counter) {
    Context spawn = spawn();
    if (spawn != null) {
      NoSafeEdit.unless(
          connection.contains(spawn.site()),
          "the leave save runs in a thread that a helper starts");
      Flush.count(editor, spawn.site().node(), counter);
    }
  }
}
