package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.Reachability;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.walk.Survey;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The game's receipt handlers. */
public final class Receipts {
  /** Two assignments of {@code ProcessReceipt} that both run on one server. */
  public record Replacement(Entry first, Entry second) {}

  private final Analysis analysis;
  private final Flow flow;

  /** Each {@code MarketplaceService.ProcessReceipt} that is assigned, with its value. */
  private final Map<Site, Expr> assignments = new LinkedHashMap<>();

  private @Nullable List<ReceiptHandler> handlers;

  private Receipts(Analysis analysis) {
    this.analysis = analysis;
    flow = analysis.world().flow();
    for (Site use : List.copyOf(flow.program().uses("ProcessReceipt"))) {
      Expr value = assignedTo(use);
      if (value != null && isMarketplace(use)) {
        assignments.put(use, value);
      }
    }
  }

  public static Receipts of(Analysis analysis) {
    return analysis.facts(Receipts.class, Receipts::new);
  }

  private static @Nullable Expr assignedTo(Site target) {
    Node statement = target.unit().outline().parent(target.node());
    if (statement instanceof Stat.GlobalFunction declaration) {
      return declaration.function();
    }
    if (statement instanceof Stat.Assign assign) {
      for (int i = 0; i < Math.min(assign.targets().size(), assign.values().size()); i++) {
        if (assign.targets().get(i).id() == target.node().id()) {
          return assign.values().get(i);
        }
      }
    }
    return null;
  }

  /** Anything but a table of the game's own, since no other instance has this property. */
  private boolean isMarketplace(Site target) {
    Expr object = Objects.requireNonNull(Syntax.objectOf(target.node()));
    boolean isTable = false;
    for (Atom atom : analysis.world().statics().value(target.unit(), object).atoms()) {
      if (atom instanceof Obj obj && obj.isInstance()) {
        return true;
      }
      isTable |= atom instanceof Obj;
    }
    Span name = target.unit().span(object);
    return !isTable
        && new String(
                name.file().bytes(),
                name.start(),
                name.end() - name.start(),
                StandardCharsets.ISO_8859_1)
            .toLowerCase(Locale.ROOT)
            .contains("market");
  }

  public List<ReceiptHandler> handlers() {
    if (handlers == null) {
      Map<Site, Expr> bindings = new LinkedHashMap<>(assignments);
      for (Site use : flow.program().uses("BindReceiptHandler")) {
        if (use.node() instanceof Expr.MethodCall call && call.arguments().size() > 1) {
          bindings.put(use, call.arguments().get(1));
        }
      }
      Map<FunctionThing, Entry> entries = new LinkedHashMap<>();
      for (Entry entry : bindings.isEmpty() ? List.<Entry>of() : analysis.survey().entries()) {
        if (entry.trigger() == Trigger.RECEIPT && bindings.containsKey(entry.site())) {
          entries.putIfAbsent(entry.function(), entry);
        }
      }
      for (var binding : bindings.entrySet()) {
        for (Entry entry : entriesOf(binding)) {
          entries.putIfAbsent(entry.function(), entry);
        }
      }
      handlers = new ArrayList<>();
      for (Entry entry : entries.values()) {
        handlers.add(new ReceiptHandler(analysis, entry));
      }
    }
    return handlers;
  }

  private List<Entry> entriesOf(Map.Entry<Site, Expr> binding) {
    return analysis.world().handlers(Trigger.RECEIPT, binding.getKey(), binding.getValue());
  }

  /** Each assignment that can run beside an earlier one with another handler. */
  public List<Replacement> replacements() {
    List<Entry> live = liveAssignments();
    List<Replacement> replacements = new ArrayList<>();
    for (Entry entry : live) {
      if (isMadeInLoop(entry) || isMadeToOrder(entry)) {
        replacements.add(new Replacement(entry, entry));
      }
    }
    for (int later = 1; later < live.size(); later++) {
      for (Entry earlier : live.subList(0, later)) {
        if (earlier.function() != live.get(later).function()
            && isMapped(earlier) == isMapped(live.get(later))
            && !areAlternatives(earlier, live.get(later))) {
          replacements.add(new Replacement(earlier, live.get(later)));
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
    Outline outline = entry.function().unit().outline();
    Node node = outline.parent(entry.function().syntax());
    while (node != null && !(node instanceof Expr.Function)) {
      if (node instanceof Stat.GenericFor) {
        return true;
      }
      node = outline.parent(node);
    }
    return false;
  }

  /** Whether a helper that is called more than once makes it, each time for one product's id. */
  private boolean isMadeToOrder(Entry entry) {
    Site handler = entry.function().site();
    Outline outline = handler.unit().outline();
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
      for (Entry entry : entriesOf(assignment)) {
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
    List<Site> way = new ArrayList<>();
    for (Context link : Objects.requireNonNull(entry.origin()).chain()) {
      way.add(link.site());
    }
    way.add(entry.site());
    return way;
  }

  /** Whether one site is in a branch, and the other in its sibling or after its {@code return}. */
  private static boolean excludes(Site site, Site other) {
    Outline outline = site.unit().outline();
    for (Node node = site.node();
        site.unit() == other.unit() && node != null && !(node instanceof Expr.Function);
        node = outline.parent(node)) {
      for (Block branch : node instanceof Stat.If ? Syntax.blocksOf(node) : List.<Block>of()) {
        if (holds(branch, site) && !holds(branch, other)) {
          List<Stat> statements = branch.statements();
          if (new Site(site.unit(), node).contains(other)
              || (statements.get(statements.size() - 1) instanceof Stat.Return
                  && other.node().start() > node.start())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean holds(Block block, Site site) {
    return block.start() <= site.node().start() && site.node().end() <= block.end();
  }
}
