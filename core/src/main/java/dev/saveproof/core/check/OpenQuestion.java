package dev.saveproof.core.check;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.rules.RuleEntry;

/** A place where a rule could not be decided. Its message is the blocker. */
public record OpenQuestion(RuleEntry rule, Undecided undecided, Level level) implements Remark {
  public OpenQuestion(RuleEntry rule, Undecided undecided) {
    this(rule, undecided, rule.level());
  }

  @Override
  public Span span() {
    return undecided.span();
  }

  @Override
  public String message() {
    return undecided.blocker();
  }

  /** Whether the answer could be that players lose a save that the game is known to have. */
  public boolean couldLoseData() {
    return level() == Level.ERROR && undecided.aboutPlayerSave();
  }
}
