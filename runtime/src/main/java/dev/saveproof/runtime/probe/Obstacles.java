package dev.saveproof.runtime.probe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.explain.Blockers;
import dev.saveproof.runtime.explain.Sources;
import dev.saveproof.runtime.rewrite.Alterations;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Setup;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.vm.Location;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gets a game past the errors that keep it from its saving code, but are no part of that. */
final class Obstacles {
  private static final int MAX_VISITS = 12;

  private static final Pattern WIRING =
      Pattern.compile("DataStore|PlayerAdded|PlayerRemoving|BindToClose");
  private static final Pattern SAVING = Pattern.compile("(?i)data|profile|save|Async");

  private Obstacles() {}

  /** The setup in which they fail alone; the same one if it is still kept from saving. */
  static Setup pass(Setup setup) {
    Setup passing = setup;
    for (int visit = 0; visit < MAX_VISITS; visit++) {
      Stage stage = new Stage(Knowledge.none(passing));
      stage.arrive(stage.open(), User.FIRST);
      stage.finish();
      Evidence evidence = new Evidence();
      evidence.observe(stage);
      if (evidence.runaway() != null) {
        break;
      }
      boolean saves =
          evidence.sites().values().stream()
              .anyMatch(sites -> !sites.reads().isEmpty() && !sites.writes().isEmpty());
      Setup next = passing;
      for (Journal.Entry error : evidence.troubles()) {
        Location line = statementToShield(error);
        if (line != null) {
          SourceFile file = requireNonNull(line.program().file());
          Set<Integer> shielded = passing.place().alterationsOf(file).shielded();
          // Once it saves, only the rest of a script that was cut short can still matter.
          if (!shielded.contains(line.line()) && !(saves && shielded.isEmpty())) {
            next =
                next.in(next.place().altering(file, own -> own.shielding(line.line())))
                    .passing(requireNonNullElse(next.obstacle(), Blockers.of(error)));
          }
        }
      }
      if (next.equals(passing)) {
        return saves ? passing : setup;
      }
      passing = next;
    }
    return setup;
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
