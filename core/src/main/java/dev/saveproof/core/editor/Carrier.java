package dev.saveproof.core.editor;

import static java.util.Objects.requireNonNull;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.game.SourceFile;
import dev.saveproof.rules.RuleOutcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Moves what rules said onto a later layout of the game, in which some code has shifted. */
final class Carrier {
  private final Map<Path, SourceFile> files;
  private final Set<Path> edited;
  private final Map<SourceFile, Alignment> alignments = new HashMap<>();
  private boolean isFaithful = true;

  Carrier(Map<Path, SourceFile> files, Set<Path> edited) {
    this.files = files;
    this.edited = edited;
  }

  /** Whether each span so far has kept its text, which messages may quote. */
  boolean isFaithful() {
    return isFaithful;
  }

  RuleOutcome carry(RuleOutcome outcome) {
    List<Finding> findings = new ArrayList<>();
    for (Finding finding : outcome.findings()) {
      List<Step> trace = new ArrayList<>();
      for (Step step : finding.trace()) {
        trace.add(new Step(carry(step.span()), step.text()));
      }
      findings.add(
          new Finding(
              carry(finding.span()), finding.message(), trace, finding.help(), finding.level()));
    }
    List<Undecided> undecided = new ArrayList<>();
    for (Undecided question : outcome.undecided()) {
      undecided.add(
          new Undecided(carry(question.span()), question.blocker(), question.aboutPlayerSave()));
    }
    return new RuleOutcome(findings, undecided);
  }

  private Span carry(Span span) {
    SourceFile from = span.file();
    SourceFile to = requireNonNull(files.get(from.path()));
    if (!edited.contains(from.path())) {
      return new Span(to, span.start(), span.end());
    }
    Alignment alignment =
        alignments.computeIfAbsent(from, unused -> new Alignment(from.bytes(), to.bytes()));
    int start = alignment.start(span.start());
    int end = alignment.end(span.start(), span.end());
    isFaithful &= Arrays.equals(from.bytes(), span.start(), span.end(), to.bytes(), start, end);
    return new Span(to, start, end);
  }
}
