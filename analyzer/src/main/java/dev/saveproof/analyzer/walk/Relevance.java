package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The code that can lead to a request or binds a shutdown callback, found outwards from those. */
public final class Relevance {
  private final Flow flow;
  private final Set<Site> requests;
  private final Set<Site> doubtful;
  private final Set<Site> goals;
  private final Set<FunctionThing> functions = new LinkedHashSet<>();

  /** By the id of each unit. */
  private final List<BitSet> nodes = new ArrayList<>();

  private final Deque<FunctionThing> todo = new ArrayDeque<>();

  private Relevance(Flow flow, List<Site> requests, List<Site> doubtful, List<Site> goals) {
    this.flow = flow;
    this.requests = new LinkedHashSet<>(requests);
    this.doubtful = new LinkedHashSet<>(doubtful);
    this.goals = new LinkedHashSet<>(goals);
    addAll(requests);
    addAll(doubtful);
    if (!functions.isEmpty()) {
      addAll(flow.program().uses("BindToClose"));
      addAll(flow.program().uses("OnClose"));
    }
    addAll(goals);
    while (!todo.isEmpty()) {
      FunctionThing function = todo.remove();
      if (!function.isScript()) {
        addAll(flow.callers(function));
        addAll(flow.handovers(function));
      }
    }
  }

  static Relevance toRequests(Flow flow) {
    return new Relevance(flow, flow.requests(), flow.doubtfulRequests(), List.of());
  }

  /** The code that can lead to some other calls. */
  static Relevance to(Flow flow, List<Site> goals) {
    return new Relevance(flow, List.of(), List.of(), goals);
  }

  boolean isGoal(Site call) {
    return !goals.isEmpty() && goals.contains(call);
  }

  private void addAll(Collection<Site> sites) {
    sites.forEach(this::add);
  }

  private void add(Site site) {
    while (nodes.size() <= site.unit().id()) {
      nodes.add(new BitSet());
    }
    BitSet marked = nodes.get(site.unit().id());
    Outline outline = site.unit().outline();
    for (Node node = site.node();
        node != null && !(node instanceof Expr.Function);
        node = outline.parent(node)) {
      marked.set(node.id());
    }
    FunctionThing owner = flow.owner(site);
    if (functions.add(owner)) {
      todo.add(owner);
    }
  }

  public Set<Site> requests() {
    return requests;
  }

  /** Whether a call has a request's name, and a receiver of which nothing is known. */
  boolean isDoubtful(Site call) {
    return doubtful.contains(call);
  }

  public Set<FunctionThing> functions() {
    return functions;
  }

  public boolean includes(FunctionThing function) {
    return functions.contains(function);
  }

  /** Whether a node is or contains a relevant call, outside the functions that it defines. */
  boolean includes(Unit unit, Node node) {
    return unit.id() < nodes.size() && nodes.get(unit.id()).get(node.id());
  }
}
