package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Program;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.game.Script;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Answers what expressions can be and who calls what. Each answer solves as much as it needs. */
public final class Flow {
  private final Graph graph;
  private final Solver solver;
  private @Nullable List<Site> templateGivers;

  public Flow(Program program) {
    graph = new Graph(program);
    solver = graph.solver;
  }

  public Program program() {
    return graph.program;
  }

  /** Whether the bound on work was reached, so that answers may be incomplete. */
  public boolean isExhausted() {
    return solver.isExhausted();
  }

  private List<Thing> things(@Nullable Slot slot) {
    if (slot == null) {
      return List.of();
    }
    solver.want(slot);
    solver.solve();
    return slot.snapshot();
  }

  public List<Thing> things(Unit unit, Expr expr) {
    return things(graph.of(unit).slot(expr));
  }

  public List<Thing> things(Unit unit, Variable variable) {
    return things(graph.of(unit).slot(variable));
  }

  public List<Thing> results(Unit unit, Expr call, int position) {
    return things(graph.of(unit).call(call).at(position));
  }

  /** What reading a name from a table gives. */
  public List<Thing> things(TableThing table, String name) {
    return things(table.lookup(name, graph.modules));
  }

  /** Null once the bound on work is reached. */
  public @Nullable TableThing table(Unit unit, Expr constructor) {
    List<Thing> made = things(unit, constructor);
    return made.isEmpty() ? null : (TableThing) made.get(0);
  }

  public TableThing sharedGlobals() {
    TableThing globals = graph.sharedGlobals();
    solver.solve();
    return globals;
  }

  public FunctionThing function(Unit unit, Expr.Function syntax) {
    return graph.of(unit).function(syntax);
  }

  /** The function that a node stands in. */
  public FunctionThing owner(Site site) {
    return function(site.unit(), site.unit().outline().owner(site.node()));
  }

  /** The game's functions that a call can run: itself, through a builtin or by firing a signal. */
  public List<FunctionThing> callees(Unit unit, Expr call) {
    CallSite site = graph.of(unit).call(call);
    solver.want(site.demand);
    solver.solve();
    return List.copyOf(site.callees);
  }

  /** The calls that can run a function. */
  public List<Site> callers(FunctionThing function) {
    track(function);
    graph.calls.guessCallers(function);
    solver.solve();
    return List.copyOf(function.calls);
  }

  /** The places where a function is given to a call or to the engine. */
  public List<Site> handovers(FunctionThing function) {
    track(function);
    return List.copyOf(function.handovers);
  }

  /** Whether a function is stored in a table or returned by its module. */
  public boolean isExported(FunctionThing function) {
    track(function);
    return function.isExported;
  }

  private void track(FunctionThing function) {
    solver.seek(function);
    graph.of(function.unit()).track(function);
    solver.solve();
  }

  /** The calls that require a script. */
  public List<Site> requirers(Script script) {
    graph.modules.seek(script);
    graph.modules.resolveAll();
    solver.solve();
    return graph.modules.requirers(script);
  }

  /** The calls that require a module which is neither in the game nor a described library. */
  public List<Site> unresolvedRequires() {
    graph.modules.resolveAll();
    solver.solve();
    return List.copyOf(graph.modules.unresolved());
  }

  /** Every call that can make a request with a store of the game's own. */
  public List<Site> requests() {
    for (String opener : List.of("GetDataStore", "GetOrderedDataStore", "GetGlobalDataStore")) {
      if (graph.program.game().isLeftover() || !graph.program.uses(opener).isEmpty()) {
        graph.modules.resolveAll(); // This settles which scripts are the server's.
        solver.solve();
      }
      graph.resolveCallsNamed(opener);
    }
    for (Operation operation : Operation.values()) {
      for (Site use : graph.program.uses(operation.method())) {
        solver.want(graph.of(use.unit()).slot((Expr) use.node()));
      }
    }
    solver.solve();
    for (Site call : doubtfulRequests()) {
      Expr receiver = ((Expr.MethodCall) call.node()).object();
      Slot slot = graph.of(call.unit()).slot(receiver);
      if (slot != null
          && isNamedLikeStore(call.unit().outline(), receiver)
          && !isDeclaredByGame(((Expr.MethodCall) call.node()).name())) {
        solver.add(slot, graph.things.declaredStore);
      }
    }
    solver.solve();
    return List.copyOf(graph.calls.requests());
  }

  /** Calls with a request's name on something of which nothing is known. */
  public List<Site> doubtfulRequests() {
    List<Site> doubtful = new ArrayList<>();
    for (Operation operation : Operation.values()) {
      for (Site use : graph.program.uses(operation.method())) {
        if (use.node() instanceof Expr.MethodCall call
            && things(use.unit(), call.object()).isEmpty()) {
          doubtful.add(use);
        }
      }
    }
    return doubtful;
  }

  /** For a store that is passed in from code which is not in the game. */
  private static boolean isNamedLikeStore(Outline outline, Expr receiver) {
    Variable variable = outline.variable(receiver);
    String name =
        String.valueOf(variable == null ? outline.memberName(receiver) : variable.name())
            .toLowerCase(Locale.ROOT);
    return name.endsWith("store")
        && !name.contains("memory")
        && !(variable != null && variable.isProvided());
  }

  /** What missing modules are given, among the stores, functions and tables followed so far. */
  public List<Gift> gifts() {
    return List.copyOf(graph.modules.gifts());
  }

  /** The modules that a call of {@code require} can load. */
  public List<Script> requiredBy(Unit unit, Expr call) {
    callees(unit, call);
    return graph.modules.requiredBy(new Site(unit, call));
  }

  /** Whether any of the game's scripts requires a data library, installed or not. */
  public boolean requiresDataLibrary() {
    graph.modules.resolveAll();
    solver.solve();
    return graph.modules.hasDataLibrary();
  }

  /** The calls that give ProfileStore or ProfileService a template, as their second argument. */
  public List<Site> templateGivers() {
    if (templateGivers == null) {
      templateGivers = new ArrayList<>();
      for (String name :
          requiresDataLibrary() ? List.of("New", "GetProfileStore") : List.<String>of()) {
        for (Site use : List.copyOf(graph.program.uses(name))) {
          CallSite call = graph.callThrough(use);
          if (call != null && Syntax.arguments(call.expr).size() > 1 && isOfDataLibrary(call)) {
            templateGivers.add(call.site);
            graph.solver.connect(
                call.graph.slot(Syntax.arguments(call.expr).get(1)), graph.templates);
          }
        }
      }
      // Each use of a profile's data has to be found, for what it puts there.
      for (Site use : templateGivers.isEmpty() ? List.<Site>of() : graph.program.uses("Data")) {
        solver.want(graph.of(use.unit()).slot((Expr) use.node()));
      }
      solver.want(graph.templates);
      solver.solve();
    }
    return templateGivers;
  }

  private boolean isOfDataLibrary(CallSite call) {
    for (Thing thing : things(call.at(0))) {
      if (thing instanceof Thing.External external && external.library() == Library.DATA) {
        return true;
      }
    }
    return false;
  }

  /** The tables that a table inherits from directly. */
  public List<Thing> parents(TableThing table) {
    return things(table.parents);
  }

  private boolean isDeclaredByGame(String method) {
    return graph.program.uses(method).stream()
        .anyMatch(use -> use.unit().outline().parent(use.node()) instanceof Stat.GlobalFunction);
  }
}
