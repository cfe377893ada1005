package dev.saveproof.runtime.probe;

import static java.util.Objects.requireNonNull;

import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.explain.Blockers;
import dev.saveproof.runtime.explain.Positions;
import dev.saveproof.runtime.explain.Sources;
import dev.saveproof.runtime.rewrite.Alterations;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Setup;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.Passage;
import dev.saveproof.runtime.vm.Location;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gets a game past the errors and runaways that keep it from its saving code, but are no part of
 * that.
 */
final class Obstacles {
  private static final int MAX_VISITS = 12;
  private static final int MAX_RUNAWAYS = 1;

  private static final Pattern WIRING =
      Pattern.compile("DataStore|PlayerAdded|PlayerRemoving|BindToClose");
  private static final Pattern SAVING = Pattern.compile("(?i)data|profile|save|Async");

  private Obstacles() {}

  /** The setup in which they fail alone; the same one if it is still kept from saving. */
  static Setup pass(Setup setup, World.@Nullable Runaway known) {
    Setup passing = known == null ? setup : without(known, setup);
    if (known != null && passing.equals(setup)) {
      return setup;
    }
    int runaways = 0;
    for (int visit = 0; visit < MAX_VISITS; visit++) {
      Stage stage = new Stage(Knowledge.none(passing));
      stage.arrive(stage.open(), User.FIRST);
      stage.finish();
      Evidence evidence = new Evidence();
      evidence.observe(stage);
      World.Runaway runaway = evidence.runaway();
      if (runaway != null) {
        Setup calmer = ++runaways > MAX_RUNAWAYS ? passing : without(runaway, passing);
        if (calmer.equals(passing)) {
          break;
        }
        passing = calmer;
        continue;
      }
      boolean saves =
          evidence.sites().values().stream()
              .anyMatch(sites -> !sites.reads().isEmpty() && !sites.writes().isEmpty());
      Setup next = saves ? passing : requiringScripts(evidence, passing);
      next = next.equals(passing) ? shielding(evidence, passing, saves) : next;
      if (next.equals(passing)) {
        return saves ? passing : setup;
      }
      passing = next;
    }
    return setup;
  }

  /**
   * A module that was given the name of a script, as in {@code Data.server.lua}, can't be required.
   */
  private static Setup requiringScripts(Evidence evidence, Setup setup) {
    return evidence.troubles().stream()
        .filter(error -> error.text().contains("call require with invalid argument"))
        .filter(
            error -> !setup.conditions().requiresScripts() && Positions.of(error.stack()) != null)
        .findFirst()
        .map(
            error -> setup.under(setup.conditions().requiringScripts()).passing(Blockers.of(error)))
        .orElse(setup);
  }

  private static Setup shielding(Evidence evidence, Setup setup, boolean saves) {
    Setup next = setup;
    for (Journal.Entry error : evidence.troubles()) {
      Location line = statementToShield(error);
      if (line != null) {
        SourceFile file = requireNonNull(line.program().file());
        Set<Integer> shielded = setup.place().alterationsOf(file).shielded();
        // Once it saves, only the rest of a script that was cut short can still matter.
        if (!shielded.contains(line.line()) && !(saves && shielded.isEmpty())) {
          next =
              next.in(next.place().altering(file, own -> own.shielding(line.line())))
                  .passing(Blockers.of(error));
        }
      }
    }
    return next;
  }

  /** Empties the function that ran away, or the whole script if it was in none. */
  private static Setup without(World.Runaway runaway, Setup setup) {
    Location line = runaway.location();
    SourceFile file = line == null ? null : line.program().file();
    if (line == null || file == null || file.ownership() != SourceFile.Ownership.OWN) {
      return setup;
    }
    Passage function = Alterations.functionAround(file, line.line());
    String text =
        function == null
            ? Sources.text(file)
            : Sources.text(file, function.first(), function.last());
    if (WIRING.matcher(text).find() || SAVING.matcher(text).find()) {
      return setup;
    }
    int declaration = function == null ? 0 : function.first();
    return setup
        .in(setup.place().altering(file, own -> own.emptying(declaration)))
        .passing(Blockers.of(runaway));
  }

  /** The innermost line of a script that hears of players, or failing that the outermost line. */
  private static @Nullable Location statementToShield(Journal.Entry error) {
    if (error.topic() != Journal.Topic.ERROR && error.topic() != Journal.Topic.GAP_ERROR) {
      return null;
    }
    List<Location> stack = error.stack();
    for (int i = 0; i < stack.size(); i++) {
      Location line = stack.get(i);
      SourceFile file = line.program().file();
      if (file == null || file.ownership() != SourceFile.Ownership.OWN) {
        continue;
      }
      if (i == stack.size() - 1 || WIRING.matcher(Sources.text(file)).find()) {
        if (SAVING.matcher(withoutArguments(file, line)).find()) {
          return null;
        } else if (Alterations.canShield(file, line.line())) {
          return line;
        }
      }
    }
    return null;
  }

  /** Any system may be handed the data module. */
  private static String withoutArguments(SourceFile file, Location line) {
    return Sources.text(file, line.line(), line.line()).replaceFirst("(?s)(?<!require)\\(.*", "");
  }
}
