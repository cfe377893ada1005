package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.Reachability;
import dev.saveproof.analyzer.walk.Survey;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the assignments of {@code ProcessReceipt} that replace each other. */
final class Replacements {
  private final Analysis analysis;
  private final Flow flow;
  private final Map<Site, Expr> assignments;

  Replacements(Analysis analysis, Map<Site, Expr> assignments) {
    this.analysis = analysis;
    this.assignments = assignments;
    flow = analysis.world().flow();
  }

  List<Receipts.Replacement> all() {
    List<Entry> live = liveAssignments();
    List<Receipts.Replacement> replacements = new ArrayList<>();
    for (Entry entry : live) {
      if (isMadeInLoop(entry) || isMadeToOrder(entry)) {
        replacements.add(new Receipts.Replacement(entry, entry));
      }
    }
    for (int later = 1; later < live.size(); later++) {
      for (Entry earlier : live.subList(0, later)) {
        if (earlier.function() != live.get(later).function()
            && isMapped(earlier) == isMapped(live.get(later))
            && !areAlternatives(earlier, live.get(later))) {
          replacements.add(new Receipts.Replacement(earlier, live.get(later)));
          break;
        }
      }
    }
    return replacements;
  }

  /** A script that the project leaves out does not run beside those that it maps. */
  private static boolean isMapped(Entry entry) {
    return entry.root().function().unit().script().mapped();
  }

  /** Whether each turn of a loop, such as one over products, makes a handler of its own. */
  private static boolean isMadeInLoop(Entry entry) {
    Site handler = entry.function().site();
    for (Node node : Blocks.outwards(handler.outline(), handler.parent())) {
      if (node instanceof Stat.GenericFor) {
        return true;
      }
    }
    return false;
  }

  /** Whether a helper that is called more than once makes it, each time for one product's id. */
  private boolean isMadeToOrder(Entry entry) {
    Site handler = entry.function().site();
    Outline outline = handler.outline();
    FunctionThing maker = flow.owner(handler);
    for (Local parameter : maker.syntax().parameters()) {
      for (Expr read : outline.variable(parameter).reads()) {
        if (handler.contains(new Site(handler.unit(), read))
            && outline.parent(read) instanceof Expr.Binary test
            && outline.mentions(test, "ProductId")) {
          List<Site> orders = flow.callers(maker);
          return orders.size() > 1
              && !excludes(orders.get(0), orders.get(1))
              && !excludes(orders.get(1), orders.get(0));
        }
      }
    }
    return false;
  }

  private List<Entry> liveAssignments() {
    boolean hasCopies = false;
    List<Site> goals = new ArrayList<>(assignments.keySet());
    for (var assignment : assignments.entrySet()) {
      for (Entry entry : Receipts.entriesOf(analysis, assignment)) {
        hasCopies |= isMadeInLoop(entry) || isMadeToOrder(entry);
        // A survey keeps the handlers that hold a goal.
        for (Stat first :
            entry.function().syntax().body().statements().stream().limit(1).toList()) {
          goals.add(new Site(entry.function().unit(), first));
        }
      }
    }
    List<Entry> live = new ArrayList<>();
    if (hasCopies || goals.size() - assignments.size() > 1) {
      Reachability reachability = analysis.reachability();
      for (Entry entry : new Survey(analysis.worldTowards(goals)).entries()) {
        if (entry.trigger() == Trigger.RECEIPT
            && assignments.containsKey(entry.site())
            && reachability.isLive(entry)
            && reachability.blocker(Context.of(entry)) == null) {
          live.add(entry);
        }
      }
    }
    return live;
  }

  /** Whether the ways to two assignments part at one {@code if}, or not at all. */
  private static boolean areAlternatives(Entry first, Entry second) {
    List<Site> one = wayTo(first);
    List<Site> other = wayTo(second);
    for (int i = 0; i < Math.min(one.size(), other.size()); i++) {
      if (!one.get(i).equals(other.get(i))) {
        return excludes(one.get(i), other.get(i)) || excludes(other.get(i), one.get(i));
      }
    }
    return true;
  }

  private static List<Site> wayTo(Entry entry) {
    List<Site> way = Objects.requireNonNull(entry.origin()).sites();
    way.add(entry.site());
    return way;
  }

  /** Whether one site is in a branch, and the other in its sibling or after its {@code return}. */
  private static boolean excludes(Site site, Site other) {
    for (Node node : site.unit() == other.unit() ? Blocks.outwards(site) : List.<Node>of()) {
      Block branch = node instanceof Stat.If ? Blocks.around(node, site.node()) : null;
      if (branch != null
          && !branch.contains(other.node())
          && (node.contains(other.node())
              || (branch.last() instanceof Stat.Return && other.node().start() > node.start()))) {
        return true;
      }
    }
    return false;
  }
}
