package dev.saveproof.runtime.judge;

import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.scenario.Trial;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A trial with some variants flipped. */
record Run(Trial trial, List<Variant> flips) {
  /** What {@link Replay#run} holds. */
  String id() {
    return trial.id()
        + flips.stream().map(variant -> "+" + variant.id()).collect(Collectors.joining());
  }

  static String trialIdOf(String id) {
    return id.split("\\+", -1)[0];
  }

  static List<Variant> flipsOf(String id) {
    return Stream.of(id.split("\\+", -1))
        .skip(1)
        .map(
            name ->
                Stream.of(Variant.values())
                    .filter(variant -> variant.id().equals(name))
                    .findFirst()
                    .orElseThrow(() -> unknown(id)))
        .toList();
  }

  static IllegalArgumentException unknown(String id) {
    return new IllegalArgumentException(
        "this scenario has no run named `" + id + "` for this game");
  }

  boolean restsOnGuess() {
    return flips.stream().anyMatch(Variant::isGuess);
  }
}
