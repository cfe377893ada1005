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
    return GeneratedPages.text(id);
  }

  @Override
  public String markdown() {
    return GeneratedPages.markdown(id);
  }

  @Override
  public Rule create() {
    return GeneratedRules.create(id);
  }

  @Override
  public String toString() {
    return id;
  }
}
