package dev.saveproof.fixes;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A game before and after one rule's fix, from the resource named after the rule. There, {@code
 * ===} starts an example and {@code ---} a file, whose lines are marked as in a diff.
 *
 * @param refusal the reason, if the fix must refuse
 */
record Example(
    String rule,
    String name,
    Map<String, String> before,
    Map<String, String> after,
    String refusal) {
  static List<Example> of(String rule) {
    List<Example> examples = new ArrayList<>();
    for (String section : read(rule).split("(?m)^=== ", -1)) {
      if (!section.isEmpty()) {
        List<String> parts = List.of(section.split("(?m)^--- (?=\\S+\\.luau$)", -1));
        List<String> head = parts.get(0).lines().toList();
        List<String> files = parts.subList(1, parts.size());
        String refusal = head.size() > 1 ? head.get(1).replaceFirst("^refused: ", "") : null;
        examples.add(new Example(rule, head.get(0), side(files, "+"), side(files, "-"), refusal));
      }
    }
    return examples;
  }

  private static String read(String rule) {
    try (InputStream in = Example.class.getResourceAsStream(rule + ".txt")) {
      byte[] bytes = Objects.requireNonNull(in, rule + " has no examples").readAllBytes();
      return new String(bytes, StandardCharsets.UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, String> side(List<String> files, String without) {
    Map<String, String> sources = new TreeMap<>();
    for (String file : files) {
      sources.put(
          file.lines().findFirst().orElseThrow(),
          file.lines()
              .skip(1)
              .filter(line -> !line.startsWith(without))
              .map(line -> (line.isEmpty() ? "" : line.substring(1)) + "\n")
              .collect(Collectors.joining()));
    }
    return sources;
  }

  /** The same example, as an author with other habits would have saved it. */
  Example rewritten(java.util.function.UnaryOperator<String> habit) {
    Map<String, String> otherBefore = new TreeMap<>(before);
    Map<String, String> otherAfter = new TreeMap<>(after);
    otherBefore.replaceAll((path, source) -> habit.apply(source));
    otherAfter.replaceAll((path, source) -> habit.apply(source));
    return new Example(rule, name, otherBefore, otherAfter, refusal);
  }

  @Override
  public String toString() {
    return rule + ": " + name;
  }
}
