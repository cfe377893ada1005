package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.game.Script;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whether code can run on a live server. */
public final class Reachability {
  /** Methods that frameworks call on the modules that they are given. */
  private static final Set<String> LIFECYCLE = Set.of("KnitInit", "KnitStart");

  private final Flow flow;
  private final Endless endless;
  private final Map<Unit, Boolean> live = new HashMap<>();

  public Reachability(Flow flow) {
    this.flow = flow;
    endless = new Endless(flow);
  }

  /** Whether a server script is known to lead to an entry. */
  public boolean isLive(Entry entry) {
    Entry root = entry.root();
    return root.trigger() != Trigger.EXPORT
        ? isLive(root.function().unit())
        : LIFECYCLE.contains(String.valueOf(root.function().name()));
  }

  /** Whether it is live, or code that is missing from the game may make it so. */
  public boolean canBeLive(Entry entry) {
    return isLive(entry) || hasMissingLoader(entry);
  }

  /** Whether the game uses missing code that could start an entry which nothing known starts. */
  private boolean hasMissingLoader(Entry entry) {
    Entry root = entry.root();
    String name = String.valueOf(root.function().name()).toLowerCase(Locale.ROOT);
    boolean isStarter =
        root.trigger() == Trigger.START || name.contains("init") || name.contains("start");
    if (!isStarter) {
      return false;
    }
    for (String loader : List.of("AddServices", "AddServicesDeep")) {
      if (!flow.program().uses(loader).isEmpty()) {
        return true;
      }
    }
    for (Site require : flow.unresolvedRequires()) {
      if (require.unit().script().role() == Script.Role.SERVER) {
        return true;
      }
    }
    return false;
  }

  private boolean isLive(Unit unit) {
    Boolean known = live.get(unit);
    if (known == null) {
      known = false;
      Set<Unit> seen = new HashSet<>(List.of(unit));
      Deque<Unit> todo = new ArrayDeque<>(seen);
      while (!todo.isEmpty() && !known) {
        Unit next = todo.remove();
        known =
            next.script().role() == Script.Role.SERVER
                || !next.outline().uses("CreateService").isEmpty();
        for (Site requirer : next.isModule() ? flow.requirers(next.script()) : List.<Site>of()) {
          if (seen.add(requirer.unit())) {
            todo.add(requirer.unit());
          }
        }
      }
      live.put(unit, known);
    }
    return known;
  }

  /**
   * The endless loop, the call of one, or the setting that keeps an entry from ever being
   * connected, or a script from getting this far.
   */
  public @Nullable Site blocker(Context context) {
    for (Context link = context.entry().trigger() == Trigger.START ? context : null;
        link != null && link.depth() > 1;
        link = link.parent()) {
      Site blocker = blockerOf(link.site());
      if (blocker != null) {
        return blocker;
      }
    }
    for (Entry entry = context.entry(); entry.origin() != null; entry = entry.origin().entry()) {
      Site blocker = blockerOf(entry.site());
      for (Context link = entry.origin(); blocker == null && link != null; link = link.parent()) {
        blocker = blockerOf(link.site());
      }
      if (blocker != null) {
        return blocker;
      }
    }
    return null;
  }

  /**
   * Whether a module's top level only ever runs inside a pcall, as in {@code pcall(require, m)}.
   */
  public boolean isRequiredUnderPcall(Unit module) {
    List<Site> requirers = module.isModule() ? flow.requirers(module.script()) : List.of();
    for (Site require : requirers) {
      Outline outline = require.outline();
      if (!isPcall(require.node()) && !isPcall(outline.parent(outline.owner(require.node())))) {
        return false;
      }
    }
    return !requirers.isEmpty();
  }

  /** Whether a {@link #blocker} is a setting, and not code that never ends. */
  public static boolean isSetting(Site blocker) {
    return blocker.node() instanceof Expr.Field;
  }

  private @Nullable Site blockerOf(Site site) {
    for (Guard guard : Guard.of(Term.of(site))) {
      if (guard.condition().node() instanceof Expr.Field setting
          && isAlways(site.unit(), setting, !guard.isTruthy())) {
        return guard.condition().site();
      }
    }
    return endless.before(site);
  }

  /** Whether a field of a table that is made once is given this value, and never another. */
  private boolean isAlways(Unit unit, Expr.Field setting, boolean value) {
    Variable variable = unit.outline().variable(setting.object());
    Expr source = variable == null ? null : variable.definition();
    // The flow analysis would take a copy of a template, or loaded data, for the template.
    if (!(source instanceof Expr.Table) && Builtin.calledByName(source) != Builtin.REQUIRE) {
      return false;
    }
    List<Thing> holders = List.copyOf(flow.things(unit, setting.object()));
    if (holders.size() != 1 || !(holders.get(0) instanceof TableThing table)) {
      return false;
    }
    List<FieldWrite> writes = List.copyOf(table.writes(setting.name()));
    return writes.size() == 1
        && writes.get(0).site().isTopLevel()
        && (table.isModule() || writes.get(0).site().parent() instanceof Expr.Table)
        && writes.get(0).value() instanceof Expr.Bool constant
        && constant.value() == value
        && table.writes(TableThing.ANY_KEY).isEmpty();
  }

  private static boolean isPcall(@Nullable Node node) {
    Builtin callee = Builtin.calledByName(node);
    return callee == Builtin.PCALL || callee == Builtin.XPCALL;
  }
}
