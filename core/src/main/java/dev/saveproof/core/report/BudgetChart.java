package dev.saveproof.core.report;

import static dev.saveproof.core.report.AuditWords.MAX_PLAYERS;
import static dev.saveproof.core.report.Lists.each;

import dev.saveproof.analyzer.traffic.Budget;
import dev.saveproof.core.audit.PlaceTraffic;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntToDoubleFunction;

/** Draws the requests of one kind and their budget as two lines, above a table of the figures. */
final class BudgetChart {
  private static final int WIDTH = 400;
  private static final int HEIGHT = 190;
  private static final int LEFT = 48;
  private static final int RIGHT = WIDTH - 16;
  private static final int TOP = 12;
  private static final int BOTTOM = HEIGHT - 38;
  private static final int GRID_LINES = 4;

  private final PlaceTraffic traffic;
  private final Budget budget;
  private final double step;

  BudgetChart(PlaceTraffic traffic, Budget budget) {
    this.traffic = traffic;
    this.budget = budget;
    double most = Math.max(budget.perMinute(MAX_PLAYERS), traffic.perMinute(budget, MAX_PLAYERS));
    double unit = Math.pow(10, Math.floor(Math.log10(most / GRID_LINES))) / 2;
    step = Math.ceil(most / GRID_LINES / unit) * unit;
  }

  Html draw() {
    String excess = AuditWords.excess(traffic, budget);
    List<Html> shapes = new ArrayList<>();
    String limit = points(budget::perMinute);
    shapes.add(
        Html.of(
            "polygon class=room points=\""
                + x(1)
                + ","
                + BOTTOM
                + " "
                + limit
                + " "
                + RIGHT
                + ","
                + BOTTOM
                + "\""));
    for (int i = 0; i <= GRID_LINES; i++) {
      long y = y(i * step);
      shapes.add(Html.of("line x1=" + LEFT + " x2=" + RIGHT + " y1=" + y + " y2=" + y));
      shapes.add(
          Html.of("text text-anchor=end x=" + (LEFT - 6) + " y=" + (y + 4), Math.round(i * step)));
    }
    shapes.add(Html.of("polyline class=limit points=\"" + limit + "\""));
    shapes.add(
        Html.of(
            "polyline class=used points=\""
                + points(players -> traffic.perMinute(budget, players))
                + "\""));
    for (int players : PlaceTraffic.PLAYER_COUNTS) {
      shapes.add(
          Html.of(
              "circle r=3.5 cx=" + x(players) + " cy=" + y(traffic.perMinute(budget, players))));
      shapes.add(
          Html.of("text text-anchor=middle x=" + x(players) + " y=" + (BOTTOM + 17), players));
    }
    shapes.add(
        Html.of(
            "text text-anchor=middle x=" + (LEFT + RIGHT) / 2 + " y=" + (HEIGHT - 4), "players"));
    return Html.of(
        "article class=\"chart " + (excess == null ? "within" : "failed") + "\"",
        Html.of(
            "h3",
            Html.of("span", Words.capitalised(budget.label())),
            excess == null ? "" : Html.of("span class=badge", excess)),
        Html.of("svg aria-hidden=true viewBox=\"0 0 " + WIDTH + " " + HEIGHT + "\"", shapes),
        table());
  }

  private Html table() {
    List<Integer> counts = PlaceTraffic.PLAYER_COUNTS;
    return Html.of(
        "table",
        Html.of(
            "tr",
            Html.of("th", "Players"),
            each(counts, players -> Html.of("th scope=col", players))),
        Html.of(
            "tr",
            Html.of("th scope=row class=used", "Timers"),
            each(
                counts,
                players ->
                    Html.of(
                        traffic.exceeds(budget, players) ? "td class=after" : "td",
                        AuditWords.rate(traffic.perMinute(budget, players))))),
        Html.of(
            "tr",
            Html.of("th scope=row class=limit", "Budget"),
            each(counts, players -> Html.of("td", budget.perMinute(players)))));
  }

  private String points(IntToDoubleFunction perMinute) {
    StringJoiner points = new StringJoiner(" ");
    for (int players : List.of(1, 2, 3, 5, 10, 15, 25, 35, 50, 75, MAX_PLAYERS)) {
      points.add(x(players) + "," + y(perMinute.applyAsDouble(players)));
    }
    return points.toString();
  }

  private static long x(int players) {
    return LEFT + Math.round((RIGHT - LEFT) * (players - 1.0) / (MAX_PLAYERS - 1));
  }

  private long y(double perMinute) {
    return BOTTOM - Math.round((BOTTOM - TOP) * perMinute / (step * GRID_LINES));
  }
}
