package dev.saveproof.runtime.rewrite;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Chunk;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lets statements fail alone. What one of them was to declare is then a placeholder. */
final class Shields {
  /** Those named "if" take the results of a {@code pcall}, or of one that gives up waiting. */
  private static final String HELPERS =
      """
      local function _absent() return game:GetService("ServerStorage")._Absent end
      local function _briefly(...)
        local results
        task.spawn(function(...) results = table.pack(pcall(...)) end, ...)
        for _ = 1, 4 do
          if not results then task.wait(0.5) end
        end
        return unpack(results or { false }, 1, results and results.n or 1)
      end
      local function _ifFailed(ok, ...)
        if ok then return ... end
        return _absent(), _absent(), _absent()
      end
      local function _ifNil(ok, first, ...) return _ifFailed(ok and first ~= nil, first, ...) end
      local function _ifEmpty(ok, step, state, start)
        local rows = {}
        pcall(function()
          for key, value in step, state, start do
            if #rows == 3 then break end
            table.insert(rows, { key, value })
          end
        end)
        rows[1] = rows[1] or { _absent(), _absent() }
        return function() return unpack(table.remove(rows, 1) or {}) end
      end
      """
          .replace('\n', ' ');

  private final Insertions text;
  private final Expr.Function main;
  private final Set<Integer> done = new HashSet<>();

  Shields(Insertions text, Chunk chunk) {
    this.text = text;
    this.main = chunk.main();
    List<Stat> statements = main.body().statements();
    if (!statements.isEmpty()) {
      text.wrap(statements.get(0), HELPERS, "");
    }
  }

  /** Shields the innermost statement at a line, unless it may leave its function. */
  boolean at(int line) {
    return in(main.body(), main, line);
  }

  private boolean in(Block block, Expr.Function function, int line) {
    for (Stat statement : block.statements()) {
      if (!text.covers(statement, line)) {
        continue;
      }
      for (Expr.Function inner : Parts.functions(statement)) {
        if (in(inner.body(), inner, line)) {
          return true;
        }
      }
      for (Block inner : Block.within(statement)) {
        if (in(inner, function, line)) {
          return true;
        }
      }
      if (Parts.functions(statement).isEmpty()
          && Block.within(statement).isEmpty()
          && !text.mentions(statement, "return")) {
        shield(statement, function, "pcall", "_ifFailed");
        return true;
      }
    }
    return false;
  }

  /** Within a function, also keeps a statement from waiting long, or giving a local nil. */
  void getPast(Stat statement, Expr.Function function) {
    if (function.id() == main.id()) {
      shield(statement, function, "pcall", "_ifFailed");
    } else {
      shield(statement, function, "_briefly", "_ifNil");
    }
  }

  /** Makes a loop run, with placeholders if it has nothing to go through. */
  void enter(Stat.GenericFor loop, Expr.Function function) {
    protect(loop.values(), function, "_briefly", "_ifEmpty");
  }

  private void shield(Stat statement, Expr.Function function, String caller, String fallback) {
    if (!done.add(statement.id())) {
      return;
    }
    if (statement instanceof Stat.Declare declaration) {
      List<Expr> values = declaration.values();
      if (!values.isEmpty() && !(values.get(0) instanceof Expr.Nil)) {
        protect(values, function, caller, fallback);
      }
    } else if (statement instanceof Stat.While || statement instanceof Stat.Repeat) {
      text.wrap(statement, "if false then", "end");
    } else if (!(statement instanceof Stat.LocalFunction
        || statement instanceof Stat.TypeDeclaration)) {
      // The loop takes a `break` or a `continue`.
      text.wrap(
          statement,
          "do " + opening(caller, function) + " for _ = 1, 1 do",
          "end " + closing(function) + " end");
    }
  }

  private void protect(List<Expr> values, Expr.Function function, String caller, String fallback) {
    text.wrap(
        values, fallback + "(" + opening(caller, function) + " return", closing(function) + ")");
  }

  private static String opening(String caller, Expr.Function around) {
    return caller + (around.isVariadic() ? "(function(...)" : "(function()");
  }

  private static String closing(Expr.Function around) {
    return around.isVariadic() ? "end, ...)" : "end)";
  }
}
