package dev.saveproof.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Rule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A rule in the catalogue. Compared by identity. */
public final class RuleEntry {
  private final String id;
  private final Level level;
  private final String summary;

  RuleEntry(String id, Level level, String summary) {
    this.id = id;
    this.level = level;
    this.summary = summary;
  }

  public String id() {
    return id;
  }

  /** The worst level that a finding of this rule can have. */
  public Level level() {
    return level;
  }

  /** The first paragraph of the rule's page. */
  public String summary() {
    return summary;
  }

  /** The rule's page, for a terminal. */
  public String text() {
    return page(".txt");
  }

  public String markdown() {
    return page(".md");
  }

  public RuleOutcome check(Analysis analysis) {
    return RuleOutcome.of(create(), analysis);
  }

  Rule create() {
    return GeneratedRules.create(id);
  }

  private String page(String extension) {
    try (InputStream in = RuleEntry.class.getResourceAsStream("pages/" + id + extension)) {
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
