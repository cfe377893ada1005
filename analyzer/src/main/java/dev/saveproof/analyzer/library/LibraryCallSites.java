package dev.saveproof.analyzer.library;

import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the game's calls of data libraries. */
final class LibraryCallSites {
  private final Flow flow;

  LibraryCallSites(Flow flow) {
    this.flow = flow;
  }

  List<LibraryLoad> loads() {
    List<LibraryLoad> loads = new ArrayList<>();
    for (DataLibrary library : isAnyLibraryNamed() ? DataLibrary.values() : new DataLibrary[0]) {
      for (String method : library.loads()) {
        for (Site call : calls(method)) {
          List<Thing> receivers = receivers(call);
          if (comesFrom(library, receivers)
              || (DataLibrary.withHallmark(method) == library && !isOwn(call))) {
            loads.add(new LibraryLoad(library, call));
          }
        }
      }
    }
    return loads;
  }

  /** Spares following the receiver of each {@code Get} and {@code load} in other games. */
  private boolean isAnyLibraryNamed() {
    for (DataLibrary library : DataLibrary.values()) {
      for (String method : library.loads()) {
        if (DataLibrary.withHallmark(method) != null && !flow.program().uses(method).isEmpty()) {
          return true;
        }
      }
    }
    return flow.requiresDataLibrary()
        || !flow.program().uses("createCollection").isEmpty()
        || !flow.program().uses("createPlayerStore").isEmpty();
  }

  /** The calls that can end a session: all of that name, but for the game's own methods. */
  List<Site> ends(DataLibrary library) {
    List<Site> ends = new ArrayList<>();
    for (String method : library.ends()) {
      for (Site call : calls(method)) {
        if (!isOwn(call) || comesFrom(library, receivers(call))) {
          ends.add(call);
        }
      }
      for (Site use : flow.program().uses(method)) {
        Site call = callWithDot(use);
        if (call != null && !isOwn(call)) {
          ends.add(call);
        }
      }
    }
    return ends;
  }

  /**
   * Whether the method that ends a session is handed on, as in {@code janitor:Add(profile,
   * "Release")}.
   */
  boolean isEndHandedOn(DataLibrary library) {
    for (String method : library.ends()) {
      for (Site use : flow.program().uses(method)) {
        if (!(use.node() instanceof Expr.MethodCall)
            && callWithDot(use) == null
            && flow.things(use.unit(), (Expr) use.node()).stream()
                .noneMatch(FunctionThing.class::isInstance)) {
          return true;
        }
      }
    }
    for (String holder : List.of("Add", "GiveTask")) {
      for (Site call : calls(holder)) {
        for (Expr argument : Syntax.arguments((Expr) call.node())) {
          if (library.ends().contains(String.valueOf(call.outline().constantText(argument)))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** As in {@code document.Close(document)}. */
  private static @Nullable Site callWithDot(Site member) {
    return member.outline().parent(member.node()) instanceof Expr.Call call
            && call.callee().id() == member.node().id()
        ? new Site(member.unit(), call)
        : null;
  }

  private List<Site> calls(String method) {
    List<Site> calls = new ArrayList<>(flow.program().uses(method));
    calls.removeIf(use -> !(use.node() instanceof Expr.MethodCall));
    return calls;
  }

  private List<Thing> receivers(Site call) {
    return flow.things(call.unit(), ((Expr.MethodCall) call.node()).object());
  }

  private boolean isOwn(Site call) {
    return !flow.callees(call.unit(), (Expr) call.node()).isEmpty();
  }

  private static boolean comesFrom(DataLibrary library, List<Thing> things) {
    for (Thing thing : things) {
      if (thing instanceof Thing.External external
          && DataLibrary.named(external.module()) == library) {
        return true;
      }
    }
    return false;
  }
}
