package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.library.LibraryLoad;
import dev.saveproof.analyzer.library.LibrarySaves;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which code can take part in loading a save. */
final class Loading {
  private static final int MAX_CALLERS = 64;

  private final Analysis analysis;
  private final World world;

  Loading(Analysis analysis) {
    this.analysis = analysis;
    world = analysis.world();
  }

  /** False only if every way to a function is dead, or starts with a player's command. */
  boolean canRun(FunctionThing function) {
    Flow flow = world.flow();
    Set<FunctionThing> loading = loadingFunctions();
    Set<FunctionThing> seen = new HashSet<>(List.of(function));
    Deque<FunctionThing> todo = new ArrayDeque<>(seen);
    while (!todo.isEmpty()) {
      FunctionThing next = todo.remove();
      if (next.isScript() || loading.contains(next) || seen.size() > MAX_CALLERS) {
        return true;
      }
      List<Site> ways = new ArrayList<>(flow.callers(next));
      ways.addAll(flow.handovers(next));
      if (next.outline().parent(next.syntax()) instanceof Expr.Table
          && !analysis.libraryLoads().isEmpty()) {
        return true; // It may be part of a library's settings.
      }
      for (Site way : ways) {
        if (!isCommand(way) && seen.add(flow.owner(way))) {
          todo.add(flow.owner(way));
        }
      }
    }
    return false;
  }

  private static boolean isCommand(Site connection) {
    Expr signal = connection.node() instanceof Expr.MethodCall connect ? connect.object() : null;
    String name = connection.outline().memberName(signal == null ? connection.node() : signal);
    return name != null && (name.equals("Chatted") || Trigger.ofMember(name) == Trigger.REMOTE);
  }

  private Set<FunctionThing> loadingFunctions() {
    Set<FunctionThing> functions = new HashSet<>();
    for (PlayerSave save : analysis.playerSaves()) {
      for (Effect.Request load : save.loads()) {
        for (Context link : load.context().chain()) {
          if (link.function() != null) {
            functions.add(link.function());
          }
        }
      }
    }
    for (LibraryLoad load : LibrarySaves.of(analysis).loads()) {
      functions.add(world.flow().owner(load.site()));
    }
    return functions;
  }
}
