package dev.saveproof.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.game.Game;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.rules.input.InvalidSyntax;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs one rule on a small game. A comment {@code -- expect: rule-id} marks the line where a
 * finding starts, and {@code -- undecided: rule-id} the line of an open question. Two on one line
 * take the id twice, with a comma between. Markers of other rules are ignored, so tests can share a
 * game. A file that does not parse fails the test, unless it has {@code -- expect: syntax-error}.
 *
 * <p>A tester is immutable: {@link #file} returns a new one.
 */
public final class RuleTester {
  private static final Pattern MARKER =
      Pattern.compile("-- (expect|undecided): ([\\w-]+(?:, *[\\w-]+)*)");

  private final RuleEntry entry;
  private final Rule rule;
  private final Map<String, String> files;

  RuleTester(RuleEntry entry, Rule rule, Map<String, String> files) {
    this.entry = entry;
    this.rule = rule;
    this.files = files;
  }

  public static RuleTester of(Rule rule) {
    RuleEntry entry =
        RuleCatalogue.all().stream()
            .filter(candidate -> rule.getClass().isInstance(candidate.create()))
            .findFirst()
            .orElseThrow(() -> new AssertionError(rule.getClass() + " is not in the catalogue"));
    return new RuleTester(entry, rule, Map.of());
  }

  public RuleTester file(String path, String source) {
    Map<String, String> more = new LinkedHashMap<>(files);
    more.put(path, source);
    return new RuleTester(entry, rule, more);
  }

  /** Adds {@code Main.server.luau}. */
  public RuleTester script(String source) {
    return file("Main.server.luau", source);
  }

  /** Fails unless the findings and open questions are exactly those marked, and returns them. */
  public RuleOutcome verify() {
    Workspace workspace = GameLoader.inMemory(files);
    RuleOutcome outcome = run(workspace);
    List<String> seen = new ArrayList<>();
    List<String> details = new ArrayList<>();
    for (Finding finding : outcome.findings()) {
      seen.add("expect at " + place(workspace, finding.span()));
      details.add(place(workspace, finding.span()) + ": " + finding.message());
    }
    for (Undecided question : outcome.undecided()) {
      seen.add("undecided at " + place(workspace, question.span()));
      details.add(place(workspace, question.span()) + ": " + question.blocker());
    }
    assertThat(seen)
        .as("%s said %s", entry.id(), details)
        .containsExactlyInAnyOrderElementsOf(markers());
    return outcome;
  }

  /** Runs the rule without looking at markers. */
  public RuleOutcome run() {
    return run(GameLoader.inMemory(files));
  }

  private RuleOutcome run(Workspace workspace) {
    if (!(rule instanceof InvalidSyntax)) {
      workspace.files().forEach(file -> assertParses(workspace, file));
    }
    List<Finding> findings = new ArrayList<>();
    List<Undecided> undecided = new ArrayList<>();
    for (Game game : workspace.games()) {
      RuleOutcome outcome = RuleOutcome.of(rule, new Analysis(game));
      findings.addAll(outcome.findings());
      undecided.addAll(outcome.undecided());
    }
    findings.forEach(this::assertWellFormed);
    return new RuleOutcome(findings, undecided);
  }

  private void assertParses(Workspace workspace, SourceFile file) {
    String name = name(workspace, file);
    if (!files.getOrDefault(name, "").contains("-- expect: syntax-error")) {
      assertThat(file.parse().error()).as("the syntax error in %s", name).isNull();
    }
  }

  private void assertWellFormed(Finding finding) {
    assertThat(finding.help()).as("the help of \"%s\"", finding.message()).isNotBlank();
    if (finding.level() != null) {
      assertThat(finding.level())
          .as("a finding may be milder than its rule, never worse")
          .isGreaterThanOrEqualTo(entry.level());
    }
  }

  private List<String> markers() {
    List<String> markers = new ArrayList<>();
    files.forEach(
        (name, source) -> {
          List<String> lines = source.lines().toList();
          for (int i = 0; i < lines.size(); i++) {
            for (Matcher marker = MARKER.matcher(lines.get(i)); marker.find(); ) {
              for (String id : marker.group(2).split(", *", -1)) {
                assertThat(RuleCatalogue.find(id)).as("the marked rule %s", id).isNotNull();
                if (id.equals(entry.id())) {
                  markers.add(marker.group(1) + " at " + name + ":" + (i + 1));
                }
              }
            }
          }
        });
    return markers;
  }

  private static String place(Workspace workspace, Span span) {
    return name(workspace, span.file()) + ":" + span.line();
  }

  private static String name(Workspace workspace, SourceFile file) {
    return workspace.folder().relativize(file.path()).toString().replace('\\', '/');
  }
}
