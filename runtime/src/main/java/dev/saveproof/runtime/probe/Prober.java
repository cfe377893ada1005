package dev.saveproof.runtime.probe;

import dev.saveproof.game.Game;
import dev.saveproof.game.Script;
import dev.saveproof.runtime.engine.Place;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Signal;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.stage.Guide;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Setup;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.vm.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Probes a game under the plainest assumptions that let it save. */
public final class Prober {
  private static final double USUAL_STARTUP = 12;
  private static final double SLOW_STARTUP = 90;
  private static final int MAX_SURVEYS = 3;
  private static final int WATCHED_SECONDS = 30;

  private Prober() {}

  public static Findings probe(Place place, long seed, @Nullable Guide guide) {
    Setup surveyed = survey(Setup.plain(place, seed, USUAL_STARTUP, guide));
    Findings best = attemptWithoutScenery(surveyed, () -> attempt(surveyed));
    Setup plain = best.knowledge().setup();
    if (isStrayTool(best.evidence().runaway(), place.game())) {
      plain = survey(plain.under(plain.conditions().withoutUnmapped()));
      best = attempt(plain);
    }
    if (best.evidence().runaway() != null) {
      return pastObstacles(best);
    }
    for (UnaryOperator<Setup> alternative : alternatives(best.evidence())) {
      if (best.isComplete()) {
        break;
      }
      Setup setup = alternative.apply(plain);
      Findings findings = setup.equals(plain) ? best : attempt(setup);
      best = findings.isBetterThan(best) ? findings : best;
    }
    Setup further = best.knowledge().setup();
    if (!further.equals(plain)) {
      // A game may need two assumptions, of which one only gets it as far as the next obstacle.
      for (UnaryOperator<Setup> alternative : alternatives(best.evidence())) {
        Setup setup = best.knowledge().levers().isEmpty() ? alternative.apply(further) : further;
        Findings findings = setup.equals(further) ? best : attempt(setup);
        best = findings.isBetterThan(best) ? findings : best;
      }
    }
    Findings found = best.quality() == 0 ? pastObstacles(best) : best;
    Setup chosen = found.knowledge().setup();
    return chosen.equals(plain) ? found : attemptWithoutScenery(chosen, () -> found);
  }

  /** The last resort, since the game may fail in the same way on Roblox. */
  private static Findings pastObstacles(Findings stuck) {
    Setup setup = stuck.knowledge().setup();
    Evidence evidence = stuck.evidence();
    boolean failed = evidence.runaway() != null || !evidence.troubles().isEmpty();
    Setup passing = failed ? Obstacles.pass(setup, evidence.runaway()) : setup;
    Findings findings = passing.equals(setup) ? stuck : attempt(survey(passing));
    return findings.quality() > 0 && findings.isBetterThan(stuck) ? findings : stuck;
  }

  /** Falls back on the whole game if the only way to make progress was among its scenery. */
  private static Findings attemptWithoutScenery(Setup setup, Supplier<Findings> whole) {
    Setup bare = Scenery.remove(setup);
    if (bare.equals(setup)) {
      return whole.get();
    }
    Findings findings = attempt(bare);
    return findings.isComplete()
        ? findings
        : Stream.of(findings, whole.get())
            .max(Comparator.comparingInt(Findings::quality))
            .orElseThrow();
  }

  /** Whether the runaway is in a file that the project leaves out, such as a balancing script. */
  private static boolean isStrayTool(World.@Nullable Runaway runaway, Game game) {
    Location line = runaway == null ? null : runaway.location();
    return line != null
        && game.scripts().stream()
            .anyMatch(script -> script.mapped() && script.role() == Script.Role.SERVER)
        && game.scripts().stream()
            .anyMatch(script -> !script.mapped() && script.file().equals(line.program().file()));
  }

  /** A game that is live must save somehow, so if it does not here, some assumption is wrong. */
  private static List<UnaryOperator<Setup>> alternatives(Evidence plain) {
    UnaryOperator<Setup> generous = setup -> survey(setup.under(setup.conditions().generous()));
    List<UnaryOperator<Setup>> alternatives = new ArrayList<>();
    alternatives.add(Greetings::discover);
    alternatives.add(generous);
    for (Variant variant :
        List.of(
            Variant.HANDLERS_REVERSED,
            Variant.SCRIPTS_REVERSED,
            Variant.DEFERRED_SIGNALS,
            Variant.ODD_VALUES_DROPPED)) {
      alternatives.add(setup -> setup.under(setup.conditions().flipping(List.of(variant))));
    }
    alternatives.add(setup -> survey(setup.startingIn(SLOW_STARTUP)));
    alternatives.add(setup -> Greetings.discover(generous.apply(setup)));
    alternatives.add(setup -> survey(Orphans.adopt(setup, plain)));
    return alternatives;
  }

  /**
   * Learns which children scripts create, so that those are waited for and never made up, and how
   * long a server takes to start.
   */
  private static Setup survey(Setup setup) {
    Setup surveyed = setup;
    for (int round = 0; round < MAX_SURVEYS; round++) {
      Stage stage = new Stage(Knowledge.none(surveyed));
      Server server = stage.open();
      stage.join(server, User.FIRST);
      surveyed =
          surveyed
              .startingIn(Math.max(surveyed.startupSeconds(), readyAt(stage, server)))
              .under(surveyed.conditions().knowing(stage.world().scriptMade()));
      if (!stage.world().inventedWhatScriptsMake() || stage.world().runaway() != null) {
        break;
      }
    }
    return surveyed;
  }

  /** Watches a server for a while, and tells when it last began to listen for players. */
  private static double readyAt(Stage stage, Server server) {
    Signal playerAdded = server.dataModel().service("Players").signal("PlayerAdded");
    double readyAt = 0;
    for (int second = 0; second < WATCHED_SECONDS; second++) {
      int listeners = playerAdded.handlers().size();
      stage.await(1);
      readyAt = playerAdded.handlers().size() > listeners ? server.clock() + 2 : readyAt;
    }
    return readyAt;
  }

  private static Findings attempt(Setup setup) {
    Evidence evidence = new Evidence();
    Learning.Result learned = new Learning(setup, evidence).run();
    Knowledge knowledge = new Knowledge(setup, learned.snapshot(), List.of(), List.of(), 0, false);
    if (evidence.runaway() == null
        && !learned.snapshot().keys().stream().allMatch(evidence::wasRead)) {
      // A key that another points to is read only for a player who has been here before.
      Stage returning = new Stage(knowledge);
      returning.arrive(returning.open(), User.FIRST);
      evidence.observeRequests(returning);
    }
    if (evidence.runaway() != null
        || learned.snapshot().keys().stream().noneMatch(evidence::wasRead)) {
      return new Findings(knowledge, evidence, false);
    }
    Marking.Result marked = new Marking(knowledge, learned.earned(), evidence).run();
    if (marked.knowledge().witnesses().isEmpty()) {
      return new Findings(knowledge, evidence, false);
    }
    return new Levers(marked, evidence).find();
  }
}
