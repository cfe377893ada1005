package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.game.Script;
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
   * The endless loop, or the call of one, that keeps an entry from ever being connected, or a
   * script from getting this far.
   */
  public @Nullable Site blocker(Context context) {
    for (Context link = context.entry().trigger() == Trigger.START ? context : null;
        link != null && link.depth() > 1;
        link = link.parent()) {
      Site blocker = endless.before(link.site());
      if (blocker != null) {
        return blocker;
      }
    }
    for (Entry entry = context.entry(); entry.origin() != null; entry = entry.origin().entry()) {
      Site blocker = endless.before(entry.site());
      for (Context link = entry.origin(); blocker == null && link != null; link = link.parent()) {
        blocker = endless.before(link.site());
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

  private static boolean isPcall(@Nullable Node node) {
    Builtin callee = Builtin.calledByName(node);
    return callee == Builtin.PCALL || callee == Builtin.XPCALL;
  }
}
