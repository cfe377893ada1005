package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The game's tables of migrations, each found through the code that looks steps up by version. */
public final class Migrations {
  /**
   * A version whose step is looked up and is not there.
   *
   * @param version zero for a save that has none
   * @param isTested whether the runner asks first, and so goes on without it
   */
  public record Gap(int version, String key, boolean isTested) {}

  /**
   * A table of migrations.
   *
   * @param lookup where a step is picked from it; absent if nothing does that by version
   * @param isRun false if it certainly takes no part in loading
   */
  public record Table(Site site, @Nullable Site lookup, boolean isRun, @Nullable Gap gap) {}

  private static final int MAX_RUNNERS = 24;

  private final Loading loading;
  private final World world;
  private final Map<TableThing, Table> tables = new LinkedHashMap<>();

  private Migrations(Analysis analysis) {
    loading = new Loading(analysis);
    world = analysis.world();
    List<Site> uses = Schemas.of(analysis).versionUses;
    Set<FunctionThing> seen = new HashSet<>();
    Deque<Site> todo = new ArrayDeque<>(uses);
    while (!todo.isEmpty() && seen.size() < MAX_RUNNERS) {
      Site use = todo.remove();
      FunctionThing function = world.flow().owner(use);
      if (!function.isScript() && !isOnlyStoredOrShown(use) && seen.add(function)) {
        Lookup first = new Lookup(world, function, 1);
        if (first.returnsVersion && first.table == null) {
          todo.addAll(world.flow().callers(function));
        } else if (first.table == null && first.listed != null && first.listing != null) {
          studyList(first.listed, first.listing);
        } else {
          study(
              function,
              first.table == null && first.hasRead ? new Lookup(world, function, 2) : first);
        }
      }
    }
    if (!analysis.playerSaves().isEmpty() && analysis.libraryLoads().isEmpty()) {
      findUnread();
    }
  }

  public static Migrations of(Analysis analysis) {
    return analysis.facts(Migrations.class, Migrations::new);
  }

  public List<Table> all() {
    return List.copyOf(tables.values());
  }

  private static boolean isOnlyStoredOrShown(Site use) {
    Node user = use.parent();
    return user instanceof Expr.Table
        || (user instanceof Stat.Assign assign && assign.targets().get(0).id() == use.node().id());
  }

  private void study(FunctionThing runner, Lookup sample) {
    TableThing table = sample.table;
    Site site = table == null ? null : table.site();
    Site lookup = sample.site;
    if (table != null && site != null && lookup != null && !tables.containsKey(table)) {
      Gap gap = new Steps(world, table).gapFor(runner);
      tables.put(table, new Table(site, lookup, loading.canRun(world.flow().owner(lookup)), gap));
    }
  }

  private void studyList(TableThing table, Site listing) {
    Site site = table.site();
    Gap gap = new Steps(world, table).hole();
    if (site != null && gap != null) {
      tables.putIfAbsent(
          table, new Table(site, listing, loading.canRun(world.flow().owner(listing)), gap));
    }
  }

  /** Tables that are called migrations, and whose steps nothing calls. */
  private void findUnread() {
    for (Unit unit : world.flow().program().own()) {
      for (Stat statement : unit.outline().main().body().statements()) {
        if (statement instanceof Stat.Return export
            && export.values().size() == 1
            && export.values().get(0) instanceof Expr.Table steps
            && isCalledMigrations(unit.script().node().name())) {
          TableThing table = world.flow().table(unit, steps);
          if (table != null
              && !tables.containsKey(table)
              && !table.writes(TableThing.ANY_KEY).isEmpty()) {
            noteByName(table, new Site(unit, steps));
          }
        }
        if (statement instanceof Stat.Declare declare
            && declare.values().size() == 1
            && declare.values().get(0) instanceof Expr.Table constructor
            && isCalledMigrations(declare.locals().get(0).name())) {
          TableThing table = world.flow().table(unit, constructor);
          if (table == null || tables.containsKey(table)) {
            continue;
          }
          if (table.writtenKeys().isEmpty()) {
            noteEmpty(
                table,
                new Site(unit, constructor),
                unit.outline().variable(declare.locals().get(0)));
          } else if (!table.writes(TableThing.ANY_KEY).isEmpty()) {
            noteByName(table, new Site(unit, constructor));
          }
        }
      }
    }
  }

  private static boolean isCalledMigrations(String name) {
    return name.toLowerCase(Locale.ROOT).contains("migrations");
  }

  /** A game at its first version has a runner and no steps yet. */
  private void noteEmpty(TableThing table, Site site, Variable variable) {
    for (Expr read : variable.reads()) {
      if (site.outline().parent(read) instanceof Expr.Index index) {
        Site lookup = new Site(site.unit(), index);
        if (loading.canRun(world.flow().owner(lookup))) {
          tables.put(table, new Table(site, lookup, true, null));
        }
      }
    }
  }

  private void noteByName(TableThing table, Site site) {
    boolean isRun = false;
    for (FieldWrite write : List.copyOf(table.writes(TableThing.ANY_KEY))) {
      if (!(world.statics().written(write).single() instanceof Atom.Closure step)) {
        return;
      }
      isRun |= loading.canRun(step.function());
    }
    tables.put(table, new Table(site, null, isRun, null));
  }
}
