package dev.saveproof.analyzer.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Program;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.game.Game;
import dev.saveproof.game.Script;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The requests that clients reach and no server does. */
public final class ClientRequests {
  /** The calls that lead to a request, starting in a client script and ending with the request. */
  public record Way(List<Site> calls) {}

  private final Origins origins;
  private final Flow flow;

  private ClientRequests(Game clients) {
    flow = new Flow(new Program(clients));
    flow.unresolvedRequires(); // This brings in the modules that the scripts require.
    origins = new Origins(flow);
  }

  public static List<Way> of(Analysis analysis) {
    ClientSuspects suspects = ClientSuspects.of(analysis);
    List<Script> clients = suspects.clients();
    if (clients.isEmpty()) {
      return List.of();
    }
    ClientRequests side = new ClientRequests(new ClientGame(analysis.game(), clients));
    List<Way> ways = new ArrayList<>();
    for (Site request : side.flow.requests()) {
      List<Site> calls = new ArrayList<>();
      if (!suspects.isServed(request)
          && side.isOnRealStore(request)
          && side.leadsTo(request, calls, new HashSet<>())) {
        ways.add(new Way(calls));
      }
    }
    return ways;
  }

  /** A name or a type alone does not show that a client's object is a data store. */
  private boolean isOnRealStore(Site request) {
    if (!(request.node() instanceof Expr.MethodCall call)) {
      return true;
    }
    for (Thing thing : flow.things(request.unit(), call.object())) {
      if (thing instanceof Thing.Store store && store.opening() == null) {
        return false;
      }
    }
    return true;
  }

  /** Adds the calls from a client script down to a site, if a client can get there. */
  private boolean leadsTo(Site site, List<Site> calls, Set<Site> seen) {
    if (!seen.add(site) || isForServers(site)) {
      return false;
    }
    FunctionThing function = flow.owner(site);
    List<Site> users = new ArrayList<>();
    if (!function.isScript()) {
      users.addAll(flow.callers(function));
      users.addAll(flow.handovers(function));
    } else if (site.unit().isModule()) {
      users.addAll(flow.requirers(site.unit().script()));
    }
    boolean isReached = function.isScript() && !site.unit().isModule();
    boolean isDefined = function.isScript() || !isForServers(function.site());
    for (int i = 0; i < users.size() && isDefined && !isReached; i++) {
      isReached = leadsTo(users.get(i), calls, seen);
    }
    return isReached && calls.add(site);
  }

  /** Whether a condition before a site asks which side this is, or whether the store is there. */
  private boolean isForServers(Site site) {
    for (Guard guard : Guard.of(Term.of(site))) {
      for (Origin origin : origins.ingredients(guard.condition())) {
        if (origin.is(Origin.Kind.METHOD, guard.isTruthy() ? "IsServer" : "IsClient")
            || (origin.kind() == Origin.Kind.METHOD
                && Method.named(origin.name()) == Method.STORE
                && isForServers(origin.site()))) {
          return true;
        }
      }
    }
    return false;
  }
}
