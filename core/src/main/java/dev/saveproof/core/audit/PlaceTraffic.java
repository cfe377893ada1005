package dev.saveproof.core.audit;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.library.LibraryLoad;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.traffic.Budget;
import dev.saveproof.analyzer.traffic.Recurring;
import dev.saveproof.analyzer.traffic.Traffic;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * What one server of a place asks for in a minute of steady play.
 *
 * @param uncounted the requests that have no fixed rate, by the reason
 * @param setsOwnLimits whether the game replaces the default budgets that are shown
 */
public record PlaceTraffic(
    String place, List<Timer> timers, Map<String, List<Span>> uncounted, boolean setsOwnLimits) {

  /** The sizes of server that reports show. */
  public static final List<Integer> PLAYER_COUNTS = List.of(1, 10, 25, 50, 100);

  /** What each player adds to the writes a minute that all servers of an experience share. */
  public static final int SHARED_WRITES_PER_PLAYER = 20;

  /**
   * A request that is repeated at a known rate.
   *
   * @param perMinute by the number of players
   */
  public record Timer(
      String text, Span place, List<Budget> budgets, IntToDoubleFunction perMinute) {}

  static PlaceTraffic of(Subject subject) {
    Traffic traffic = Traffic.of(subject.analysis);
    List<Timer> timers = new ArrayList<>();
    for (Recurring one : traffic.recurring()) {
      timers.add(
          new Timer(
              describe(one),
              Excerpts.request(one.request()),
              Budget.of(one.request()),
              one::perMinute));
    }
    Map<String, List<Span>> uncounted = new LinkedHashMap<>();
    for (Traffic.Uncounted one : traffic.uncounted()) {
      uncounted
          .computeIfAbsent(describe(one.reason()), reason -> new ArrayList<>())
          .add(Excerpts.request(one.request()));
    }
    Set<DataLibrary> counted = EnumSet.noneOf(DataLibrary.class);
    for (LibraryLoad load : subject.libraryLoads) {
      DataLibrary library = load.library();
      Span at = Excerpts.head(load.site());
      int seconds = library.autosaveSeconds();
      if (seconds > 0 && counted.add(library)) {
        String text =
            library.title()
                + " saves each player every "
                + seconds
                + " seconds, unless it is set up otherwise";
        timers.add(
            new Timer(
                text,
                at,
                List.of(Budget.STANDARD_READ, Budget.STANDARD_WRITE),
                players -> 60.0 * players / seconds));
      }
      uncounted
          .computeIfAbsent("a data library's other requests", reason -> new ArrayList<>())
          .add(at);
    }
    return new PlaceTraffic(
        subject.analysis.game().name(), timers, uncounted, traffic.setsOwnLimits());
  }

  private static String describe(Recurring one) {
    return one.request().operation().method()
        + (" on " + one.request().addresses().get(0).storeLabel())
        + (one.copies() > 1 ? ", " + one.copies() + " times" : "")
        + (one.isPerPlayer() ? " for each player" : "")
        + (one.when() == Recurring.When.ALWAYS ? ", every " : ", at most every ")
        + Excerpts.seconds(one.seconds())
        + (one.secondsPerPlayer() > 0
            ? " plus " + Excerpts.seconds(one.secondsPerPlayer()) + " a player"
            : "");
  }

  private static String describe(Traffic.Reason reason) {
    return switch (reason) {
      case PER_VISIT -> "requests on each join, leave or spawn";
      case PER_SERVER -> "requests as a server starts or closes";
      case ON_DEMAND -> "requests that players or events set off";
      case IRREGULAR_TIMER -> "timers without a constant period";
    };
  }

  /** The budgets that the timers draw on, and always the one that saves need. */
  public List<Budget> budgets() {
    return Stream.concat(
            Stream.of(Budget.STANDARD_WRITE),
            timers.stream().flatMap(timer -> timer.budgets().stream()))
        .distinct()
        .sorted()
        .toList();
  }

  public double perMinute(Budget budget, int players) {
    return timers.stream()
        .filter(timer -> timer.budgets().contains(budget))
        .mapToDouble(timer -> timer.perMinute().applyAsDouble(players))
        .sum();
  }

  /**
   * Whether the timers keep to a server's budget for writes and still outgrow the experience's. Of
   * the default budgets, only this one is lower for each player in the experience than in a server.
   */
  public boolean outgrowsSharedWrites() {
    int players = PLAYER_COUNTS.get(PLAYER_COUNTS.size() - 1);
    return !exceeds(Budget.STANDARD_WRITE, players)
        && perMinute(Budget.STANDARD_WRITE, players) > SHARED_WRITES_PER_PLAYER * players;
  }

  public boolean exceeds(Budget budget, int players) {
    return perMinute(budget, players) > budget.perMinute(players);
  }
}
