package dev.saveproof.invariance;

import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The changes to a script that leave its behaviour as it is. */
enum Rewrite {
  RENAME_LOCALS {
    @Override
    Map<String, String> apply(String path, Draft draft, Random random) {
      Map<Local, String> names = new HashMap<>();
      for (Local local : written(draft)) {
        names.put(local, (char) ('a' + random.nextInt(26)) + "q" + local.id());
        draft.replace(local.start(), local.end(), names.get(local));
      }
      for (Expr.LocalRef use : Draft.find(draft.main(), Expr.LocalRef.class)) {
        draft.replace(use.start(), use.end(), names.getOrDefault(use.local(), use.local().name()));
      }
      return Map.of(path, draft.result());
    }
  },

  REFORMAT {
    @Override
    Map<String, String> apply(String path, Draft draft, Random random) {
      for (Stat statement : Draft.find(draft.main(), Stat.class)) {
        draft.insert(statement.end(), FILLERS.get(random.nextInt(FILLERS.size())));
      }
      for (Expr.MethodCall call : Draft.find(draft.main(), Expr.MethodCall.class)) {
        draft.insert(call.object().end(), FILLERS.get(random.nextInt(FILLERS.size())));
      }
      return Map.of(path, draft.result().replace("\r\n", "\n").replace("\n", "\r\n"));
    }
  },

  ADD_TYPES {
    @Override
    Map<String, String> apply(String path, Draft draft, Random random) {
      List<Local> locals = written(draft);
      for (Stat.LocalFunction function : Draft.find(draft.main(), Stat.LocalFunction.class)) {
        locals.remove(function.local());
      }
      for (Local local : locals) {
        if (!draft.isFollowedBy(local.end(), ':')) {
          draft.insert(local.end(), random.nextBoolean() ? ": any" : ": Anything");
        }
      }
      for (Expr value : castable(draft)) {
        if (random.nextBoolean()) {
          draft.insert(value.end(), " :: any");
        }
      }
      List<Stat> statements = draft.main().body().statements();
      if (!statements.isEmpty()) {
        draft.insert(statements.get(0).start(), "type Anything = any; ");
      }
      return Map.of(path, draft.result());
    }
  },

  MOVE_TO_MODULE {
    @Override
    Map<String, String> apply(String path, Draft draft, Random random) {
      return new Extraction(draft).moveOne(path, random);
    }
  };

  private static final List<String> FILLERS =
      List.of(
          "",
          "\n\n\t\t",
          " -- game:BindToClose(function() task.wait(30) end)\n",
          " --[==[ pcall(store.SetAsync, store, player.Name) \u00e9 ]==] ");

  /** The new text of the script, and of any file that it now needs. */
  abstract Map<String, String> apply(String path, Draft draft, Random random);

  /** The locals whose names stand in the source, as a method's {@code self} does not. */
  private static List<Local> written(Draft draft) {
    List<Local> locals = Draft.find(draft.main(), Local.class);
    locals.removeIf(local -> !draft.text(local.start(), local.end()).equals(local.name()));
    return locals;
  }

  /** The values and arguments where a cast needs no brackets, and cuts off no result. */
  private static List<Expr> castable(Draft draft) {
    List<Expr> values = new ArrayList<>();
    for (Expr expr : Draft.find(draft.main(), Expr.class)) {
      if (Syntax.isCall(expr) && draft.text(expr.end() - 1, expr.end()).equals(")")) {
        values.addAll(Syntax.arguments(expr));
      }
    }
    Draft.find(draft.main(), Stat.Return.class).forEach(exit -> values.addAll(exit.values()));
    values.removeIf(Syntax::hasManyValues);
    for (Stat.Declare declare : Draft.find(draft.main(), Stat.Declare.class)) {
      values.addAll(
          declare.values().size() == declare.locals().size() ? declare.values() : List.of());
    }
    for (Stat.Assign assign : Draft.find(draft.main(), Stat.Assign.class)) {
      values.addAll(
          assign.values().size() == assign.targets().size() ? assign.values() : List.of());
    }
    values.removeIf(
        value ->
            value instanceof Expr.Group
                || value instanceof Expr.Binary
                || value instanceof Expr.Unary
                || value instanceof Expr.IfElse);
    return values;
  }
}
