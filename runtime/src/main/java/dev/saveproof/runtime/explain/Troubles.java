package dev.saveproof.runtime.explain;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.probe.Evidence;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts script errors into words that stay the same when lines move. */
public final class Troubles {
  private static final Pattern LINE_NUMBER = Pattern.compile(":\\d+:");

  private Troubles() {}

  public static Set<String> inCalmVisits(Evidence evidence) {
    Set<String> troubles = errors(evidence.troubles());
    if (evidence.troubles().stream().anyMatch(entry -> entry.topic() == Journal.Topic.PLAYER)) {
      troubles.add("the player is kicked");
    }
    World.Runaway runaway = evidence.runaway();
    if (runaway != null) {
      troubles.add(runaway.problem());
    }
    return troubles;
  }

  /** The errors that absent content cannot explain. */
  public static Set<String> errors(List<Journal.Entry> entries) {
    return entries.stream()
        .filter(
            entry ->
                entry.topic() == Journal.Topic.ERROR
                    || entry.topic() == Journal.Topic.INVALID_REQUEST)
        .map(entry -> LINE_NUMBER.matcher(Blockers.message(entry)).replaceAll(":"))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
