package dev.saveproof.analyzer.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.game.Game;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The scripts through which a client may reach a request. They are found by their words, which
 * spares analysing user interfaces, often most of a game.
 */
public final class ClientSuspects {
  private static final List<String> SERVER_FOLDERS =
      List.of("server", "serverstorage", "serverscriptservice");

  private final Game game;
  private final Set<Span> served = new HashSet<>();

  /** Each is the words that a script must all have to use some suspect module. */
  private final Set<List<String>> clues = new HashSet<>();

  private final List<Script> clients = new ArrayList<>();

  private ClientSuspects(Analysis analysis) {
    game = analysis.game();
    Map<Site, FunctionThing> exports = new HashMap<>();
    for (Effect.Request request : analysis.requests()) {
      Entry entry = request.context().entry();
      if (analysis.reachability().canBeLive(entry)) {
        served.add(request.site().span());
      } else if (entry.root().trigger() == Trigger.EXPORT) {
        exports.putIfAbsent(request.site(), entry.root().function());
      }
    }
    for (Site request : analysis.world().relevance().requests()) {
      Script script = request.unit().script();
      if (request.unit().isModule() && !isServed(request) && canReplicate(game, script)) {
        FunctionThing export = exports.get(request);
        String function = export == null || export.unit() != request.unit() ? null : export.name();
        clues.add(
            List.of("require", script.node().name(), Objects.requireNonNullElse(function, "")));
      }
    }
    addModulesBetween();
    for (Script script : game.scripts()) {
      if (script.role() == Script.Role.CLIENT && includes(script, script.file())) {
        clients.add(script);
      }
    }
  }

  public static ClientSuspects of(Analysis analysis) {
    return analysis.facts(ClientSuspects.class, ClientSuspects::new);
  }

  /** A module that names a suspect one is suspect too. */
  private void addModulesBetween() {
    List<Script> modules = new ArrayList<>();
    List<String> sources = new ArrayList<>();
    for (Script script : clues.isEmpty() ? List.<Script>of() : game.scripts()) {
      if (script.role() == Script.Role.MODULE && canReplicate(game, script)) {
        modules.add(script);
        sources.add(script.file().text());
      }
    }
    List<List<String>> sought = new ArrayList<>(clues);
    while (!sought.isEmpty()) {
      List<List<String>> next = new ArrayList<>();
      for (int i = 0; i < modules.size(); i++) {
        List<String> clue = List.of("require", modules.get(i).node().name());
        if (!clues.contains(clue)
            && mentions(sources.get(i), sought)
            && modules.get(i).file().ownership() == SourceFile.Ownership.OWN) {
          clues.add(clue);
          next.add(clue);
        }
      }
      sought = next;
    }
  }

  /** Whether a script would be a suspect if it had some text. */
  public boolean includes(Script script, SourceFile file) {
    String source = file.text();
    return (script.role() == Script.Role.CLIENT && source.contains("DataStoreService"))
        || mentions(source, clues);
  }

  List<Script> clients() {
    return clients;
  }

  /** Whether some server reaches a request. */
  boolean isServed(Site request) {
    return served.contains(request.span());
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

  private static boolean mentions(String source, Collection<List<String>> clues) {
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
}
