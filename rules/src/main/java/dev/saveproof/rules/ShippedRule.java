package dev.saveproof.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Rule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A rule that the build found. Its class and its pages are loaded when they are asked for. */
record ShippedRule(String id, Level level, String summary) implements RuleEntry {
  @Override
  public String text() {
    return page(".txt");
  }

  @Override
  public String markdown() {
    return page(".md");
  }

  @Override
  public Rule create() {
    return GeneratedRules.create(id);
  }

  private String page(String extension) {
    try (InputStream in = ShippedRule.class.getResourceAsStream("pages/" + id + extension)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return id;
  }
}
