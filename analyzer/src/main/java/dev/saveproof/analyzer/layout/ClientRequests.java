package dev.saveproof.analyzer.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.finding.Span;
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
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.game.Game;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Expr;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The requests that clients reach and no server does. */
public final class ClientRequests {
  /** The calls that lead to a request, starting in a client script and ending with the request. */
  public record Way(List<Site> calls) {}

  private static final List<String> SERVER_FOLDERS =
      List.of("server", "serverstorage", "serverscriptservice");

  private final Origins origins;
  private final Flow flow;

  private ClientRequests(Game clients) {
    flow = new Flow(new Program(clients));
    flow.unresolvedRequires(); // This brings in the modules that the scripts require.
    origins = new Origins(flow);
  }

  public static List<Way> of(Analysis analysis) {
    Set<Span> served = new HashSet<>();
    Map<Site, FunctionThing> exports = new HashMap<>();
    for (Effect.Request request : analysis.requests()) {
      Entry entry = request.context().entry();
      if (analysis.reachability().canBeLive(entry)) {
        served.add(request.site().span());
      } else if (entry.root().trigger() == Trigger.EXPORT) {
        exports.putIfAbsent(request.site(), entry.root().function());
      }
    }
    Set<List<String>> clues = new HashSet<>();
    for (Site request : analysis.world().relevance().requests()) {
      Script script = request.unit().script();
      if (request.unit().isModule()
          && !served.contains(request.span())
          && canReplicate(analysis.game(), script)) {
        FunctionThing export = exports.get(request);
        String function = export == null || export.unit() != request.unit() ? null : export.name();
        clues.add(
            List.of("require", script.node().name(), Objects.requireNonNullElse(function, "")));
      }
    }
    List<Script> clients = clientsThatMention(analysis.game(), clues);
    if (clients.isEmpty()) {
      return List.of();
    }
    ClientRequests side = new ClientRequests(new ClientGame(analysis.game(), clients));
    List<Way> ways = new ArrayList<>();
    for (Site request : side.flow.requests()) {
      List<Site> calls = new ArrayList<>();
      if (!served.contains(request.span())
          && side.isOnRealStore(request)
          && side.leadsTo(request, calls, new HashSet<>())) {
        ways.add(new Way(calls));
      }
    }
    return ways;
  }

  /** Whether clients can see a module. Where no project places it, its folders have to tell. */
  private static boolean canReplicate(Game game, Script script) {
    for (GameNode node = script.node(); node != null && script.mapped(); node = node.parent()) {
      if (node.className().startsWith("Server")) {
        return false;
      }
    }
    for (Path folder : game.folder().relativize(script.file().path())) {
      if (!script.mapped() && SERVER_FOLDERS.contains(folder.toString().toLowerCase(Locale.ROOT))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Client scripts that name the service, or have all the words of a clue, themselves or in modules
   * that they name. Reading bytes spares analysing user interfaces, which can be most of a game.
   */
  private static List<Script> clientsThatMention(Game game, Set<List<String>> clues) {
    IdentityHashMap<Script, String> sources = new IdentityHashMap<>();
    for (Script script : game.scripts()) {
      if (script.role() == Script.Role.CLIENT
          || (!clues.isEmpty()
              && script.role() == Script.Role.MODULE
              && canReplicate(game, script))) {
        sources.put(script, new String(script.file().bytes(), StandardCharsets.ISO_8859_1));
      }
    }
    List<Script> clients = new ArrayList<>();
    List<List<String>> sought = new ArrayList<>(clues);
    do {
      List<List<String>> next = new ArrayList<>();
      for (Script script : game.scripts()) {
        String source = sources.get(script);
        boolean isClient = script.role() == Script.Role.CLIENT;
        if (source != null
            && ((isClient && source.contains("DataStoreService")) || mentions(source, sought))) {
          sources.remove(script);
          if (isClient) {
            clients.add(script);
          } else if (script.file().ownership() == SourceFile.Ownership.OWN) {
            next.add(List.of("require", script.node().name()));
          }
        }
      }
      sought = next;
    } while (!sought.isEmpty());
    return clients;
  }

  private static boolean mentions(String source, List<List<String>> clues) {
    for (List<String> words : clues) {
      boolean hasAll = true;
      for (int i = words.size() - 1; i >= 0 && hasAll; i--) {
        hasAll = source.contains(words.get(i));
      }
      if (hasAll) {
        return true;
      }
    }
    return false;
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
