package dev.saveproof.core.audit;

import dev.saveproof.analyzer.allow.Allowance;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.audit.Evidence.Engine;
import dev.saveproof.core.audit.Evidence.Weight;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.GameCheck;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.core.check.Remark;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleEntry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the rules say. All of them run at their own levels, since turning one off or recording its
 * findings does not make a game safe.
 */
final class FindingEvidence {
  private FindingEvidence() {}

  static void gather(List<Subject> subjects, Dossier dossier) {
    List<RuleEntry> rules =
        RuleCatalogue.all().stream()
            .filter(rule -> !rule.id().equals("unused-suppression"))
            .toList();
    for (Subject subject : subjects) {
      GameCheck check = new GameCheck(subject.analysis.game(), rules);
      check.runOn(subject.analysis);
      List<Diagnostic> findings = new ArrayList<>(check.diagnostics());
      findings.sort(null);
      for (Diagnostic finding : findings) {
        add(finding, subject, dossier);
      }
      for (OpenQuestion question : check.undecided()) {
        Item item = Item.ofRule(question.rule().id());
        if (question.level() != Level.NOTE && (item != null || question.couldLoseData())) {
          dossier.add(
              item, evidence(Weight.DOUBT, question, "undecided: " + question.message(), ""));
        }
      }
    }
  }

  private static void add(Diagnostic finding, Subject subject, Dossier dossier) {
    Item item = Item.ofRule(finding.rule().id());
    // A version is only advice to a check, and half of what its item asks for.
    boolean isAdvice = finding.level() == Level.NOTE && item != Item.SCHEMA;
    String excuse = excuse(finding, subject);
    if (excuse == null) {
      Weight weight = isAdvice ? Weight.NOTE : Weight.AGAINST;
      dossier.add(item, evidence(weight, finding, finding.message(), finding.finding().help()));
    } else if (item != null && !isAdvice) {
      dossier.add(
          item, evidence(Weight.DOUBT, finding, finding.message() + " (" + excuse + ")", ""));
    }
  }

  /** The author's word that a finding does not count, which an audit can neither prove nor deny. */
  private static @Nullable String excuse(Diagnostic finding, Subject subject) {
    if (!subject.isOwn(finding.span().file())) {
      return "in an excluded script";
    }
    for (Allowance allowance : Allowance.in(finding.span().file())) {
      if (allowance.covers(finding.rule().id(), finding.span())) {
        return "allowed by a comment"
            + (allowance.reason().isEmpty() ? "" : ": " + allowance.reason());
      }
    }
    return null;
  }

  private static Evidence evidence(Weight weight, Remark remark, String text, String help) {
    return new Evidence(
        weight, Engine.CHECK, remark.rule().id(), text, help, List.of(remark.span()));
  }
}
