package dev.saveproof.invariance;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Moves a top-level function, with the declarations that it needs, into a module beside it. */
final class Extraction {
  private final Draft draft;
  private final Map<Local, Stat> declarations = new HashMap<>();
  private final List<Expr> assigned = new ArrayList<>();

  Extraction(Draft draft) {
    this.draft = draft;
    for (Stat statement : draft.main().body().statements()) {
      declaredBy(statement).forEach(local -> declarations.put(local, statement));
    }
    for (Stat statement : Draft.find(draft.main(), Stat.class)) {
      if (statement instanceof Stat.Assign assign) {
        assigned.addAll(assign.targets());
      } else if (statement instanceof Stat.CompoundAssign assign) {
        assigned.add(assign.target());
      } else if (statement instanceof Stat.GlobalFunction function) {
        assigned.add(function.target());
      }
    }
  }

  /** Gives no files if no called function can be moved. */
  Map<String, String> moveOne(String path, Random random) {
    List<Stat> statements = new ArrayList<>(draft.main().body().statements());
    Collections.shuffle(statements, random);
    for (Stat statement : statements) {
      Set<Stat> moved = new TreeSet<>(Comparator.comparingInt(Stat::start));
      if (statement instanceof Stat.LocalFunction function
          && isUsedElsewhere(function)
          && gather(function, moved)) {
        return move(path, moved);
      }
    }
    return Map.of();
  }

  private boolean isUsedElsewhere(Stat.LocalFunction function) {
    return Draft.find(draft.main(), Expr.LocalRef.class).stream()
        .anyMatch(use -> use.local().equals(function.local()) && use.start() > function.end());
  }

  /** Whether a statement and all that it needs can go. A variable that changes must stay. */
  private boolean gather(Stat statement, Set<Stat> moved) {
    if (!moved.add(statement)) {
      return true;
    }
    List<Expr.Global> globals = Draft.find(statement, Expr.Global.class);
    for (Expr target : assigned) {
      if (target instanceof Expr.LocalRef use && declaredBy(statement).contains(use.local())) {
        return false;
      }
      if (target instanceof Expr.Global global
          && globals.stream().anyMatch(read -> read.name().equals(global.name()))) {
        return false;
      }
    }
    return globals.stream().allMatch(this::meansTheSameNextDoor)
        && Draft.find(statement, Expr.LocalRef.class).stream()
            .map(use -> declarations.get(use.local()))
            .allMatch(needed -> needed == null || gather(needed, moved));
  }

  private boolean meansTheSameNextDoor(Expr.Global global) {
    return !global.name().equals("script")
        || Draft.find(draft.main(), Expr.Field.class).stream()
            .anyMatch(field -> field.object().id() == global.id() && field.name().equals("Parent"));
  }

  private Map<String, String> move(String path, Set<Stat> moved) {
    int folderEnd = path.lastIndexOf('/') + 1;
    String script = path.substring(folderEnd, path.indexOf('.', folderEnd));
    String name = script + "Helpers";
    String require = "require(script" + (script.equals("init") ? "" : ".Parent") + "." + name + ")";
    StringBuilder module = new StringBuilder("local Exports = {}\n");
    for (Stat statement : moved) {
      module.append(draft.text(statement.start(), statement.end())).append('\n');
      List<Local> locals = declaredBy(statement);
      module.append(each(locals, "Exports.%1$s = %1$s\n"));
      draft.replace(statement.start(), statement.end(), each(locals, "local %1$s = Helpers.%1$s "));
    }
    draft.insert(moved.iterator().next().start(), "local Helpers = " + require + " ");
    return Map.of(
        path,
        draft.result(),
        path.substring(0, folderEnd) + name + ".luau",
        module + "return Exports\n");
  }

  private static String each(List<Local> locals, String format) {
    return locals.stream()
        .map(local -> format.formatted(local.name()))
        .collect(Collectors.joining());
  }

  private static List<Local> declaredBy(Stat statement) {
    if (statement instanceof Stat.LocalFunction function) {
      return List.of(function.local());
    }
    return statement instanceof Stat.Declare declare ? declare.locals() : List.of();
  }
}
