package dev.saveproof.runtime.probe;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Lever;
import dev.saveproof.runtime.vm.Program;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What probing ends with.
 *
 * @param evidence from the visits, to explain whatever could not be found out
 * @param writesBack whether a calm visit stored a witness, which a verdict of held needs
 */
public record Findings(Knowledge knowledge, Evidence evidence, boolean writesBack) {
  private static final int BEST = 6;

  /** An error in a script that reads a player's keys, none of which came to have a witness. */
  public Journal.@Nullable Entry brokenSave() {
    Set<Program> untested = new HashSet<>();
    Set<Program> tested = new HashSet<>();
    evidence
        .sites()
        .forEach(
            (key, sites) -> {
              if (knowledge.keys().contains(key)) {
                Stream.concat(sites.reads().stream(), sites.writes().stream())
                    .forEach(line -> tested.add(line.program()));
              } else if (!key.address().isOrdered()
                  && knowledge.learned().valueOf(key) == null
                  && Marks.mayMark(Field.root(key))) {
                sites.reads().forEach(line -> untested.add(line.program()));
              }
            });
    untested.removeAll(tested);
    return evidence.troubles().stream()
        .filter(
            trouble ->
                trouble.topic() == Journal.Topic.ERROR
                    || trouble.topic() == Journal.Topic.GAP_ERROR)
        .filter(error -> error.stack().stream().anyMatch(line -> untested.contains(line.program())))
        .findFirst()
        .orElse(null);
  }

  /** Whether no other assumptions could do better. */
  boolean isComplete() {
    return quality() == BEST;
  }

  /**
   * Where an error kept every save from being read, reading one is better even without a witness.
   */
  boolean isBetterThan(Findings other) {
    boolean getsFurther =
        other.quality() == 0
            && other.evidence.sites().isEmpty()
            && (!other.evidence.sawRequests() || !other.evidence.troubles().isEmpty())
            && evidence.sites().keySet().stream().anyMatch(evidence::wasRead);
    return evidence.runaway() == null && (quality() > other.quality() || getsFurther);
  }

  /** Higher is better. */
  int quality() {
    if (!knowledge.levers().isEmpty()) {
      return knowledge.levers().stream()
              .allMatch(lever -> lever.storedBy() != Lever.StoredBy.LEAVING)
          ? 4
          : brokenSave() != null ? 5 : BEST;
    } else if (!knowledge.witnesses().isEmpty()) {
      return writesBack ? 3 : 2;
    }
    return 0;
  }
}
