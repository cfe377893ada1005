package dev.saveproof.runtime.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A bundled table of facts about the engine: a line for each name, with words after the name. */
public final class ApiTable {
  private final Map<String, String> lines = new LinkedHashMap<>();

  /** Reads the resource that lies beside a class. */
  public ApiTable(Class<?> neighbour, String resource) {
    try (InputStream in = requireNonNull(neighbour.getResourceAsStream(resource))) {
      new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .forEach(line -> lines.put(line.split(" ", 2)[0], line));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  public boolean has(String name) {
    return lines.containsKey(name);
  }

  /** The words after a name; none if the table lacks it. */
  public List<String> wordsOf(String name) {
    List<String> words = List.of(lines.getOrDefault(name, name).split(" ", -1));
    return words.subList(1, words.size());
  }
}
