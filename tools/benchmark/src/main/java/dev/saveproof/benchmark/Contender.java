package dev.saveproof.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A command to time.
 *
 * @param command its words, given a game's folder
 * @param finished the exit statuses with which it did the whole job
 */
record Contender(
    String name,
    Path workingFolder,
    Function<String, List<String>> command,
    Set<Integer> finished) {
  /** A command of ours. A check has every rule on. */
  static Contender saveproof(String launcher, String verb, String... options) {
    return new Contender(
        verb,
        Path.of("").toAbsolutePath(),
        game -> {
          List<String> words = new ArrayList<>(List.of(launcher, verb, game));
          words.addAll(verb.equals("check") ? List.of("--min-level", "note") : List.of());
          words.addAll(List.of(options));
          return words;
        },
        Set.of(0, 1, 3));
  }
}
