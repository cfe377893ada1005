package dev.saveproof.analyzer.library;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.walk.Survey;
import dev.saveproof.analyzer.walk.World;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The saves that a game leaves to data libraries. */
public final class LibrarySaves {
  private final Analysis analysis;
  private final LibraryCallSites sites;
  private final List<LibraryLoad> loads;
  private @Nullable List<LibrarySession> sessions;

  private LibrarySaves(Analysis analysis) {
    this.analysis = analysis;
    sites = new LibraryCallSites(analysis.world().flow());
    loads = sites.loads();
  }

  public static LibrarySaves of(Analysis analysis) {
    return analysis.facts(LibrarySaves.class, LibrarySaves::new);
  }

  public List<LibraryLoad> loads() {
    return loads;
  }

  /** One for each load that opens a session and that some entry is seen to reach. */
  public List<LibrarySession> sessions() {
    if (sessions == null) {
      sessions = new ArrayList<>();
      for (DataLibrary library : DataLibrary.values()) {
        if (!library.ends().isEmpty()) {
          addSessions(library, sessions);
        }
      }
    }
    return sessions;
  }

  private void addSessions(DataLibrary library, List<LibrarySession> found) {
    List<Site> starts = new ArrayList<>();
    for (LibraryLoad load : loads) {
      if (load.library() == library) {
        starts.add(load.site());
      }
    }
    if (starts.isEmpty()) {
      return;
    }
    List<Site> ends = sites.ends(library);
    List<Site> goals = new ArrayList<>(starts);
    goals.addAll(ends);
    World world = analysis.worldTowards(goals);
    Map<Site, Effect> ways = new LinkedHashMap<>();
    List<Effect> waysOut = new ArrayList<>();
    for (Effect effect : new Survey(world).effects()) {
      if (effect instanceof Effect.Reached && ends.contains(effect.site())) {
        waysOut.add(effect);
      } else if (effect instanceof Effect.Reached) {
        ways.merge(
            effect.site(), effect, (known, other) -> rank(other) < rank(known) ? other : known);
      }
    }
    Endings endings =
        new Endings(world, analysis.reachability(), waysOut, sites.isEndHandedOn(library));
    for (Effect way : ways.values()) {
      found.add(new LibrarySession(world, library, way, endings));
    }
  }

  /** A join tells most about a session, and a script's loop over those present least. */
  private static int rank(Effect way) {
    return switch (way.context().entry().trigger()) {
      case JOIN -> 0;
      case CHARACTER -> 1;
      case START -> 3;
      default -> 2;
    };
  }
}
