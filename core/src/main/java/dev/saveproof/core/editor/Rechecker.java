package dev.saveproof.core.editor;

import static java.util.Objects.requireNonNull;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Checker;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.Game;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleEntry;
import dev.saveproof.rules.RuleOutcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Checks revision after revision of one workspace with the command line's {@link Checker}. Its
 * rules answer from memory for the places that the edits cannot have changed.
 */
final class Rechecker {
  private final CheckOptions options;
  private List<PlaceAnalysis> places = List.of();

  Rechecker(CheckOptions options) {
    this.options = options;
  }

  /**
   * Null if it was abandoned.
   *
   * @param isDue picks places to analyse even if memory could answer for them
   * @param isAbandoned asked before each rule
   */
  @Nullable CheckResult check(
      Revision revision, Predicate<PlaceAnalysis> isDue, BooleanSupplier isAbandoned) {
    List<Game> games = revision.workspace().games();
    List<PlaceAnalysis> next = new ArrayList<>();
    Map<Game, Function<RuleEntry, RuleOutcome>> answers = new HashMap<>();
    for (Game game : games) {
      PlaceAnalysis known = places.size() == games.size() ? places.get(next.size()) : null;
      Map<String, RuleOutcome> carried =
          known == null || isDue.test(known) ? null : known.carriedTo(revision, game);
      if (known != null && carried != null) {
        next.add(known);
        // A rule is new here only if saveproof.toml has changed and not been noticed yet.
        Analysis spare = new Analysis(game);
        answers.put(game, rule -> carried.computeIfAbsent(rule.id(), id -> rule.check(spare)));
      } else {
        PlaceAnalysis fresh = new PlaceAnalysis(revision, game);
        next.add(fresh);
        answers.put(game, rule -> run(rule, fresh, isAbandoned));
      }
    }
    List<RuleEntry> catalogue =
        RuleCatalogue.all().stream().<RuleEntry>map(rule -> new Remembered(rule, answers)).toList();
    try {
      CheckResult result = new Checker(catalogue, options).check(List.of(revision.workspace()));
      places = next;
      return result;
    } catch (SaveproofException e) {
      if (e.getCause() instanceof CancellationException) {
        return null;
      }
      throw e;
    }
  }

  private static RuleOutcome run(RuleEntry rule, PlaceAnalysis place, BooleanSupplier isAbandoned) {
    if (isAbandoned.getAsBoolean()) {
      throw new CancellationException();
    }
    return place.outcomes.computeIfAbsent(rule.id(), id -> rule.check(place.analysis));
  }

  List<PlaceAnalysis> places() {
    return places;
  }

  private record Remembered(RuleEntry rule, Map<Game, Function<RuleEntry, RuleOutcome>> answers)
      implements RuleEntry {
    @Override
    public RuleOutcome check(Analysis analysis) {
      return requireNonNull(answers.get(analysis.game())).apply(rule);
    }

    @Override
    public String id() {
      return rule.id();
    }

    @Override
    public Level level() {
      return rule.level();
    }

    @Override
    public String summary() {
      return rule.summary();
    }

    @Override
    public String text() {
      return rule.text();
    }

    @Override
    public String markdown() {
      return rule.markdown();
    }

    @Override
    public Rule create() {
      return rule.create();
    }
  }
}
