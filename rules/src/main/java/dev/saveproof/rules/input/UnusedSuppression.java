package dev.saveproof.rules.input;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.allow.Allowance;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleEntry;
import dev.saveproof.rules.RuleOutcome;
import java.util.HashMap;
import java.util.Map;

/**
 * Reports a suppression comment that silences nothing or names no rule.
 *
 * <h2>Why it matters</h2>
 *
 * A comment {@code -- saveproof: allow(rule-id) reason} silences one rule in the statement below it
 * or on its line. Once the fault is mended, the comment would hide the next one that is written
 * there. A misspelt one never worked. While its rule is undecided, a comment is left alone.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * -- saveproof: allow(unprotected-call) a failure only hides the banner
 * local ok, banner = pcall(store.GetAsync, store, "Banner")
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * -- saveproof: allow(unprotected-call) a failure only hides the banner
 * local banner = store:GetAsync("Banner")
 * }</pre>
 */
@RuleInfo(id = "unused-suppression", level = Level.WARNING)
public final class UnusedSuppression implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Map<String, RuleOutcome> outcomes = new HashMap<>();
    for (Script script : analysis.game().scripts()) {
      if (script.file().ownership() == SourceFile.Ownership.OWN) {
        for (Allowance allowance : Allowance.in(script.file())) {
          RuleEntry rule = RuleCatalogue.find(allowance.rule());
          if (rule == null) {
            reporter.report(nameless(allowance));
          } else if (!(rule.create() instanceof UnusedSuppression)
              && isIdle(
                  allowance, outcomes.computeIfAbsent(rule.id(), id -> rule.check(analysis)))) {
            reporter.report(
                Finding.at(allowance.name(), "`" + rule.id() + "` reports nothing here to silence")
                    .withHelp("remove it, or move the comment above the reported statement"));
          }
        }
      }
    }
  }

  private static boolean isIdle(Allowance allowance, RuleOutcome outcome) {
    return outcome.undecided().isEmpty()
        && outcome.findings().stream()
            .noneMatch(finding -> allowance.covers(allowance.rule(), finding.span()));
  }

  private static Finding nameless(Allowance allowance) {
    if (allowance.rule().isEmpty()) {
      return Finding.at(allowance.name(), "this comment names no rule, so it silences nothing")
          .withHelp("write `-- " + Allowance.comment("rule-id") + " reason`");
    }
    String meant =
        Misspellings.nearest(
            allowance.rule(), RuleCatalogue.all().stream().map(RuleEntry::id).toList());
    return Finding.at(allowance.name(), "no rule is named `" + allowance.rule() + "`")
        .withHelp(
            meant == null
                ? "`saveproof explain` lists the rules"
                : "did you mean `" + meant + "`?");
  }

  @Override
  public boolean dependsOnEffects() {
    return false;
  }
}
