package dev.saveproof.rules;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.SourceFile.Ownership;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one rule says about a game's own code: at each place, the first finding that it made. */
public record RuleOutcome(List<Finding> findings, List<Undecided> undecided) {
  static RuleOutcome of(Rule rule, Analysis analysis) {
    Map<Span, Finding> findings = new LinkedHashMap<>();
    List<Undecided> undecided = new ArrayList<>();
    Reporter reporter =
        new Reporter() {
          @Override
          public void report(Finding finding) {
            SourceFile file = finding.span().file();
            if (file.ownership() == Ownership.OWN && analysis.game().reportsOn(file)) {
              findings.putIfAbsent(finding.span(), finding);
            }
          }

          @Override
          public void undecided(Undecided question) {
            SourceFile file = question.span().file();
            // A doubt about a real save matters even when it arises inside a library.
            boolean matters =
                file.ownership() == Ownership.OWN
                    || (file.ownership() == Ownership.VENDORED && question.aboutPlayerSave());
            if (matters && analysis.game().reportsOn(file)) {
              undecided.add(question);
            }
          }
        };
    int givenUp = rule.dependsOnEffects() ? analysis.callsGivenUp() : 0;
    int cuts = analysis.cutCount();
    rule.check(analysis, reporter);
    if (rule.dependsOnEffects()) {
      if (analysis.callsGivenUp() > givenUp) {
        findings.clear(); // What this rule's own walks left out may be what it found missing.
      }
      analysis.gaps().forEach(reporter::undecided);
      Undecided cut = analysis.cutSince(cuts);
      if (cut != null && findings.isEmpty() && undecided.isEmpty()) {
        reporter.undecided(cut);
      }
    }
    return new RuleOutcome(List.copyOf(findings.values()), List.copyOf(undecided));
  }
}
