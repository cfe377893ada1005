package dev.saveproof.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.rules.RuleEntry;

/** Made-up rules and spans, so that these tests do not depend on what real rules say. */
public final class Fixtures {
  private Fixtures() {}

  public record FakeRule(String id, Level level, Rule create) implements RuleEntry {
    @Override
    public String summary() {
      return "Reports something. It is made up.";
    }

    @Override
    public String text() {
      return id + " as text";
    }

    @Override
    public String markdown() {
      return "# " + id;
    }
  }

  public static RuleEntry rule(String id, Level level) {
    return new FakeRule(id, level, (analysis, reporter) -> {});
  }

  public static SourceFile file(Workspace workspace, String name) {
    return workspace.files().stream()
        .filter(file -> file.path().endsWith(name))
        .findFirst()
        .orElseThrow();
  }

  /** The first place where some text stands in a file. */
  public static Span span(SourceFile file, String text) {
    String wanted = new String(text.getBytes(UTF_8), ISO_8859_1);
    int start = new String(file.bytes(), ISO_8859_1).indexOf(wanted);
    assertThat(start).as("the offset of %s", text).isNotNegative();
    return new Span(file, start, start + wanted.length());
  }
}
