package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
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
    Node statement = target.parent();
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
    return !isTable
        && target.unit().span(object).text().toLowerCase(Locale.ROOT).contains("market");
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
        for (Entry entry : entriesOf(analysis, binding)) {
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

  static List<Entry> entriesOf(Analysis analysis, Map.Entry<Site, Expr> binding) {
    return analysis.world().handlers(Trigger.RECEIPT, binding.getKey(), binding.getValue());
  }

  /** Each assignment that can run beside an earlier one with another handler. */
  public List<Replacement> replacements() {
    return new Replacements(analysis, assignments).all();
  }
}
