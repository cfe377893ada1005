package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.library.LibraryLoad;
import dev.saveproof.analyzer.library.LibrarySaves;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayDeque;
import java.util.ArrayList;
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
  private static final int MAX_VERSION = 64;
  private static final int MAX_CALLERS = 64;
  private static final int FAR_AHEAD = 1000;

  private final Analysis analysis;
  private final World world;
  private final Map<TableThing, Table> tables = new LinkedHashMap<>();

  private Migrations(Analysis analysis) {
    this.analysis = analysis;
    world = analysis.world();
    List<Site> uses = Schemas.of(analysis).versionUses;
    Set<FunctionThing> seen = new HashSet<>();
    Deque<Site> todo = new ArrayDeque<>(uses);
    while (!todo.isEmpty() && seen.size() < MAX_RUNNERS) {
      Site use = todo.remove();
      FunctionThing function = world.flow().owner(use);
      if (!function.isScript() && !isOnlyStoredOrShown(use) && seen.add(function)) {
        Lookup first = lookUp(function, 1);
        if (first.returnsVersion && first.table == null) {
          todo.addAll(world.flow().callers(function));
        } else {
          study(function, first.table == null ? lookUp(function, 2) : first);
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
    Node user = use.unit().outline().parent(use.node());
    return user instanceof Expr.Table
        || (user instanceof Stat.Assign assign && assign.targets().get(0).id() == use.node().id());
  }

  private Lookup lookUp(FunctionThing runner, int version) {
    return new Lookup(world, runner, version == 0 ? Value.NIL : Value.of(version));
  }

  private void study(FunctionThing runner, Lookup sample) {
    TableThing table = sample.table;
    Site site = table == null ? null : table.site();
    Site lookup = sample.site;
    if (table != null && site != null && lookup != null && !tables.containsKey(table)) {
      Set<String> keys = Steps.keysOf(world, table);
      tables.put(
          table,
          new Table(
              site,
              lookup,
              canRunOnLoad(world.flow().owner(lookup)),
              keys == null ? null : firstGap(runner, table, keys)));
    }
  }

  /**
   * A runner without an upper bound ends where the steps do, and one that asks may have been
   * relieved of its oldest steps on purpose.
   */
  private @Nullable Gap firstGap(FunctionThing runner, TableThing table, Set<String> keys) {
    boolean isBounded = lookUp(runner, FAR_AHEAD).table != table;
    Set<String> unused = new HashSet<>(keys);
    unused.removeIf(key -> key.chars().noneMatch(Character::isDigit));
    Gap leading = null;
    Gap later = null;
    boolean hasBegun = false;
    for (int version = 0; version <= MAX_VERSION; version++) {
      Lookup lookup = lookUp(runner, version);
      if (lookup.table != table) {
        if (hasBegun || version > keys.size() + 2) {
          break;
        }
      } else if (keys.contains(lookup.key)) {
        if (later != null) {
          return later;
        }
        hasBegun = true;
        unused.remove(lookup.key);
      } else if (hasBegun && !isBounded && unused.isEmpty()) {
        break;
      } else if (hasBegun && later == null) {
        later = new Gap(version, lookup.key, lookup.isTested);
      } else if (!hasBegun && leading == null) {
        leading = new Gap(version, lookup.key, lookup.isTested);
      }
    }
    if (leading != null && (!leading.isTested() || (isBounded && !unused.isEmpty()))) {
      return leading;
    }
    return isBounded ? later : null;
  }

  /** Tables that are called migrations, and whose steps nothing calls. */
  private void findUnread() {
    for (Unit unit : world.flow().program().own()) {
      for (Stat statement : unit.outline().main().body().statements()) {
        if (statement instanceof Stat.Declare declare
            && declare.values().size() == 1
            && declare.values().get(0) instanceof Expr.Table constructor
            && declare.locals().get(0).name().toLowerCase(Locale.ROOT).contains("migrations")) {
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

  /** A game at its first version has a runner and no steps yet. */
  private void noteEmpty(TableThing table, Site site, Variable variable) {
    for (Expr read : variable.reads()) {
      if (site.unit().outline().parent(read) instanceof Expr.Index index) {
        Site lookup = new Site(site.unit(), index);
        if (canRunOnLoad(world.flow().owner(lookup))) {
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
      isRun |= canRunOnLoad(step.function());
    }
    tables.put(table, new Table(site, null, isRun, null));
  }

  /** False only if every way to a function is dead, or starts with a player's command. */
  private boolean canRunOnLoad(FunctionThing function) {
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
      if (next.unit().outline().parent(next.syntax()) instanceof Expr.Table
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
    String name =
        connection.unit().outline().memberName(signal == null ? connection.node() : signal);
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
