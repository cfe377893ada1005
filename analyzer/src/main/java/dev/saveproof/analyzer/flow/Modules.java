package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.game.Game;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Links each {@code require} to what its module returns. */
final class Modules {
  private final Graph graph;
  private final IdentityHashMap<Script, Slot> exports = new IdentityHashMap<>();
  private final IdentityHashMap<Script, List<Site>> requirers = new IdentityHashMap<>();
  private final Set<Site> unresolved = new LinkedHashSet<>();
  private final Map<Site, List<Script>> required = new HashMap<>();
  private final List<Gift> gifts = new ArrayList<>();
  private @Nullable Set<String> moduleNames;
  private @Nullable KnitServices services;
  private boolean areAllResolved;
  private boolean hasDataLibrary;

  Modules(Graph graph) {
    this.graph = graph;
  }

  KnitServices services() {
    if (services == null) {
      services = new KnitServices(graph);
    }
    return services;
  }

  /** The calls that require a script. Complete after {@link #resolveAll}. */
  List<Site> requirers(Script script) {
    return requirers.getOrDefault(script, List.of());
  }

  /** The calls that require something that is not in the game. */
  Set<Site> unresolved() {
    return unresolved;
  }

  List<Script> requiredBy(Site call) {
    return required.getOrDefault(call, List.of());
  }

  boolean hasDataLibrary() {
    return hasDataLibrary;
  }

  void noteGift(Gift gift) {
    gifts.add(gift);
  }

  List<Gift> gifts() {
    return gifts;
  }

  /** A module returns a tracked thing, so everything that requires it has to be found. */
  void export(Unit unit, Slot result) {
    graph.members.export(result);
    seek(unit.script());
    graph.solver.want(exports(unit.script()));
    resolveAll();
  }

  /** Makes sure that a loader of many modules is seen to load this one. */
  void seek(Script script) {
    for (GameNode node = script.node(); node != null; node = node.parent()) {
      graph.solver.seek(graph.things.place(node));
    }
  }

  void resolveAll() {
    if (!areAllResolved) {
      areAllResolved = true;
      graph.program.own().forEach(this::resolveIn);
    }
  }

  private void resolveIn(Unit unit) {
    Variable require = unit.outline().global("require");
    for (Expr read : require == null ? List.<Expr>of() : require.reads()) {
      if (unit.outline().parent(read) instanceof Expr.Call call) {
        graph.solver.want(graph.of(unit).call(call).demand);
      }
    }
  }

  void require(Invocation invocation) {
    Slot target = invocation.arguments().at(0);
    graph.solver.want(target);
    graph.solver.watch(target, thing -> link(thing, invocation));
    graph.solver.lastResort(
        () -> {
          if (target == null || target.things.isEmpty()) {
            missing("?", invocation);
          }
        });
  }

  private void link(Thing target, Invocation invocation) {
    Game game = graph.program.game();
    Script from = invocation.call().site.unit().script();
    if (target instanceof Thing.Place place) {
      Script script = place.node().script();
      if (script != null || place.node().isUnknown()) {
        link(script, place.node().name(), invocation);
      }
    } else if (target instanceof Thing.Engine instance) {
      link(game.moduleNamed(from, instance.name()), instance.name(), invocation);
    } else if (target instanceof Thing.Text path) {
      String name = path.value().substring(path.value().lastIndexOf('/') + 1);
      Script script = game.resolve(from, path.value());
      link(script == null ? game.moduleNamed(from, name) : script, name, invocation);
    }
  }

  private void link(@Nullable Script script, String name, Invocation invocation) {
    if (script == null) {
      missing(name, invocation);
    } else if (script.role() == Script.Role.MODULE) {
      requirers.computeIfAbsent(script, unused -> new ArrayList<>()).add(invocation.call().site);
      required.computeIfAbsent(invocation.call().site, unused -> new ArrayList<>()).add(script);
      hasDataLibrary |= libraryOf(script) == Library.DATA;
      Unit module =
          script.file().ownership() == SourceFile.Ownership.OWN ? graph.program.unit(script) : null;
      if (module != null && graph.program.admit(module)) {
        resolveIn(module);
      }
      graph.solver.connect(exports(script), invocation.results().at(0));
    }
  }

  private void missing(String name, Invocation invocation) {
    Library library = Library.named(name);
    hasDataLibrary |= library == Library.DATA;
    Slot result = invocation.results().at(0);
    if (result != null) {
      graph.solver.add(result, graph.things.external(library, name, ""));
    }
    if (library == null) {
      unresolved.add(invocation.call().site);
    }
  }

  private Slot exports(Script script) {
    return exports.computeIfAbsent(
        script,
        unused ->
            new Slot() {
              @Override
              void define() {
                defineExports(script, this);
              }
            });
  }

  private void defineExports(Script script, Slot slot) {
    String name = script.node().name();
    Library library = libraryOf(script);
    Unit unit = library == null ? graph.program.unit(script) : null;
    if (unit != null) {
      library = classOf(unit.outline());
    }
    if (unit == null || library != null) {
      String known = script.file().library();
      boolean isRenamed =
          library == Library.DATA && known != null && DataLibrary.named(name) == null;
      graph.solver.add(
          slot,
          graph.things.external(library, isRenamed ? Objects.requireNonNull(known) : name, ""));
    } else {
      UnitGraph module = graph.of(unit);
      graph.solver.connect(module.result(module.function(unit.outline().main()), 0), slot);
    }
  }

  private static @Nullable Library libraryOf(Script script) {
    SourceFile file = script.file();
    if (file.ownership() != SourceFile.Ownership.VENDORED) {
      return null;
    }
    Library named = Library.named(script.node().name());
    return named == null ? Library.named(file.library()) : named;
  }

  /** A game's own signals and promises work like anyone's. */
  private static @Nullable Library classOf(Outline outline) {
    if (!declares(outline, "new") || !outline.uses("GetDataStore").isEmpty()) {
      return null;
    }
    if (declares(outline, "andThen") && declares(outline, "catch")) {
      return Library.PROMISE;
    }
    return declares(outline, "Connect") && declares(outline, "Fire") ? Library.SIGNAL : null;
  }

  private static boolean declares(Outline outline, String function) {
    for (Expr use : outline.uses(function)) {
      if (outline.parent(use) instanceof Stat.GlobalFunction) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether an entry stored under a computed key can be the one read as {@code name}. Loaders
   * register modules under their own names, so one module's name does not give another.
   */
  boolean canBeRegisteredAs(Thing thing, String name) {

    Site site = thing instanceof TableThing table && table.isModule() ? table.site() : null;
    if (site == null) {
      return !(thing instanceof Thing.Text);
    }
    return site.unit().script().node().name().equals(name) || !isScriptName(name);
  }

  private boolean isScriptName(String name) {
    if (moduleNames == null) {
      moduleNames = new HashSet<>();
      for (Script script : graph.program.game().scripts()) {
        moduleNames.add(script.node().name());
      }
    }
    return moduleNames.contains(name);
  }

  /**
   * Gives a call its function's result. Of all that a loader returns, {@code load("Shop")} gets
   * Shop.
   */
  void passResult(Slot returned, Invocation invocation) {
    Slot result = invocation.results().at(0);
    List<Expr> arguments = Syntax.arguments(invocation.call().expr);
    if (result == null
        || arguments.size() != 1
        || !(arguments.get(0) instanceof Expr.Str name)
        || !isScriptName(name.value())) {
      graph.solver.connect(returned, result);
      return;
    }
    boolean[] isFound = {false};
    graph.solver.derive(
        result,
        returned,
        thing -> {
          String module = moduleOf(thing);
          if (module == null || module.equals(name.value())) {
            isFound[0] |= module != null;
            graph.solver.add(result, thing);
          } else if (!isFound[0]) {
            graph.solver.lastResort(
                () -> {
                  if (!isFound[0]) {
                    graph.solver.add(result, thing);
                  }
                });
          }
        });
  }

  private static @Nullable String moduleOf(Thing thing) {
    Site site = thing instanceof TableThing table && table.isModule() ? table.site() : null;
    if (site != null) {
      return site.unit().script().node().name();
    }
    return thing instanceof Thing.External external ? external.module() : null;
  }
}
