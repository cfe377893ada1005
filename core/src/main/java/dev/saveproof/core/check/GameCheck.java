package dev.saveproof.core.check;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.Game;
import dev.saveproof.rules.RuleEntry;
import dev.saveproof.rules.RuleOutcome;
import java.util.ArrayList;
import java.util.List;

/** The task of running rules on one game. {@link Checker} decides what of it the user sees. */
public final class GameCheck implements Runnable {
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final List<OpenQuestion> undecided = new ArrayList<>();
  private final Game game;
  private final List<RuleEntry> rules;

  public GameCheck(Game game, List<RuleEntry> rules) {
    this.game = game;
    this.rules = rules;
  }

  @Override
  public void run() {
    runOn(new Analysis(game));
  }

  /** For a caller that has questions of its own for the same analysis. */
  public void runOn(Analysis analysis) {
    for (RuleEntry rule : rules) {
      RuleOutcome outcome;
      try {
        outcome = rule.check(analysis);
      } catch (RuntimeException | Error failure) {
        throw SaveproofException.of("checking " + game.name() + " for " + rule.id(), failure);
      }
      for (Finding finding : outcome.findings()) {
        diagnostics.add(new Diagnostic(rule, finding));
      }
      for (Undecided question : outcome.undecided()) {
        undecided.add(new OpenQuestion(rule, question));
      }
    }
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  public List<OpenQuestion> undecided() {
    return undecided;
  }
}
