package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what can make a function run, whether or not it leads to a request. */
final class Causes {
  /** A function with more above it is called from all over the game. */
  private static final int MAX_FUNCTIONS = 40;

  private final Flow flow;
  private final Map<FunctionThing, Set<Trigger>> handlers;
  private final Map<FunctionThing, Set<Trigger>> known = new HashMap<>();

  private Causes(Flow flow, Map<FunctionThing, Set<Trigger>> handlers) {
    this.flow = flow;
    this.handlers = handlers;
  }

  private Causes(Analysis analysis) {
    this(analysis.world().flow(), new HashMap<>());
    for (Entry entry : analysis.survey().entries()) {
      if (entry.origin() != null) {
        handlers.computeIfAbsent(entry.function(), unused -> new HashSet<>()).add(entry.trigger());
      }
    }
  }

  static Causes of(Analysis analysis) {
    return analysis.facts(Causes.class, Causes::new);
  }

  Causes countingAsReceipts(Set<FunctionThing> functions) {
    if (functions.isEmpty()) {
      return this;
    }
    Causes other = new Causes(flow, new HashMap<>(handlers));
    functions.forEach(function -> other.handlers.put(function, Set.of(Trigger.RECEIPT)));
    return other;
  }

  /** Code that a loop repeats, as a timer's is, counts as run by {@link Trigger#FRAME}. */
  Set<Trigger> of(Site site) {
    if (isRepeated(site)) {
      return Set.of(Trigger.FRAME);
    }
    FunctionThing owner = flow.owner(site);
    Set<Trigger> triggers = known.get(owner);
    if (triggers == null) {
      triggers = search(owner);
      known.put(owner, triggers);
    }
    return triggers;
  }

  /** The loops that repeat some sites, directly or through calls. */
  Set<Site> loopsAbove(Set<Site> sites) {
    Set<Site> loops = new LinkedHashSet<>();
    Set<FunctionThing> seen = new HashSet<>();
    Deque<Site> todo = new ArrayDeque<>(sites);
    while (!todo.isEmpty() && seen.size() < MAX_FUNCTIONS) {
      Site site = todo.remove();
      Site loop = loopAround(site);
      FunctionThing owner = flow.owner(site);
      if (loop != null) {
        loops.add(loop);
      } else if (!owner.isScript() && seen.add(owner)) {
        todo.addAll(flow.callers(owner));
      }
    }
    return loops;
  }

  private Set<Trigger> search(FunctionThing start) {
    Set<Trigger> triggers = new HashSet<>();
    Set<FunctionThing> seen = new HashSet<>(List.of(start));
    Deque<FunctionThing> todo = new ArrayDeque<>(seen);
    while (!todo.isEmpty()) {
      if (seen.size() > MAX_FUNCTIONS) {
        triggers.add(Trigger.EVENT);
        break;
      }
      for (Site user : users(todo.remove(), triggers)) {
        if (isRepeated(user)) {
          triggers.add(Trigger.FRAME);
        } else if (seen.add(flow.owner(user))) {
          todo.add(flow.owner(user));
        }
      }
    }
    return triggers;
  }

  /** The code that runs a function. Where the engine does, its reason is added to the triggers. */
  private List<Site> users(FunctionThing function, Set<Trigger> triggers) {
    if (function.isScript()) {
      triggers.add(Trigger.START);
      return List.of();
    }
    Set<Trigger> own = new HashSet<>(handlers.getOrDefault(function, Set.of()));
    boolean isSurveyed = !own.isEmpty();
    List<Site> callers = flow.callers(function);
    for (Site handover : isSurveyed ? List.<Site>of() : flow.handovers(function)) {
      Trigger trigger = triggerOf(handover);
      if (trigger != null) {
        own.add(trigger);
      }
    }
    if (own.isEmpty() && callers.isEmpty()) {
      own.add(flow.handovers(function).isEmpty() ? Trigger.EXPORT : Trigger.EVENT);
    }
    triggers.addAll(own);
    for (Site caller : callers) {
      if (function.site().contains(caller) && function.mentions("delay")) {
        triggers.add(Trigger.FRAME);
      }
    }
    return callers;
  }

  private static @Nullable Trigger triggerOf(Site handover) {
    Outline outline = handover.outline();
    if (handover.node() instanceof Expr.Field callback) {
      return Trigger.ofMember(callback.name());
    }
    if (!(handover.node() instanceof Expr.MethodCall call)) {
      return null;
    }
    Expr signal = call.arguments().size() > 1 ? call.arguments().get(0) : call.object();
    return switch (Method.named(call.name())) {
      case CONNECT -> Trigger.ofMember(String.valueOf(outline.memberName(signal)));
      case BIND_TO_CLOSE -> Trigger.CLOSE;
      case BIND_RECEIPTS -> Trigger.RECEIPT;
      default -> null;
    };
  }

  /**
   * Whether a site stands in a {@code while} or {@code repeat} loop that waits, and is no retry.
   */
  static boolean isRepeated(Site site) {
    return loopAround(site) != null;
  }

  private static @Nullable Site loopAround(Site site) {
    Outline outline = site.outline();
    for (Node node : Blocks.outwards(outline, site.parent())) {
      if ((node instanceof Stat.While || node instanceof Stat.Repeat)
          && (outline.mentions(node, "wait") || outline.mentions(node, "Wait"))
          && !outline.mentions(node, "GetAsync")) {
        return new Site(site.unit(), node);
      }
    }
    return null;
  }
}
