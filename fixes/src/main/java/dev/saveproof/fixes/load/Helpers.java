package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells the code of one save from the helpers that it shares with others. */
final class Helpers {
  private final Map<Site, Set<String>> storesByRequest = new HashMap<>();

  Helpers(Analysis analysis) {
    for (Effect.Request request : analysis.requests()) {
      Set<String> stores =
          storesByRequest.computeIfAbsent(request.site(), unused -> new HashSet<>());
      request.addresses().forEach(address -> stores.add(address.name()));
    }
  }

  /** The innermost stop on the way to a request that is in no such helper. */
  Way.Stop ownStop(Effect.Request request) {
    List<Way.Stop> stops = Way.to(request);
    return stops.stream().filter(this::isOwn).findFirst().orElse(stops.get(0));
  }

  boolean isOwn(Way.Stop stop) {
    return !isShared(stop) && !isArgumentOfHelper(stop);
  }

  static boolean isArgumentOfHelper(Way.Stop stop) {
    return stop.tree().isCallback(stop.function()) && !stop.isThreadBody();
  }

  /** Whether a call also leads to requests for other stores, as in a retry helper. */
  boolean isShared(Way.Stop stop) {
    return takesFunction(stop) || storesByRequest.getOrDefault(stop.site(), Set.of()).size() > 1;
  }

  /** Whether what a stop calls is a parameter. */
  private static boolean takesFunction(Way.Stop stop) {
    if (!(stop.node() instanceof Expr.Call call)) {
      return false;
    }
    boolean isPcall = Nodes.callee(call).endsWith("pcall") && !call.arguments().isEmpty();
    Variable callee =
        stop.tree().outline().variable(isPcall ? call.arguments().get(0) : call.callee());
    return callee != null
        && callee.writes().stream().anyMatch(write -> write.statement() instanceof Expr.Function);
  }

  static boolean hasPlayer(Way.Stop stop) {
    return !takesFunction(stop) && PlayerRef.at(stop) != null;
  }

  /** The function that a load belongs to, leaving out helpers that serve other requests. */
  Site host(Effect.Request load) {
    Way.Stop stop = ownStop(load);
    return new Site(stop.site().unit(), stop.tree().host(stop.node()));
  }
}
