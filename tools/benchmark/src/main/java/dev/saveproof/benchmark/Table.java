package dev.saveproof.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** The results as Markdown. The first contender is ours, and the second its peer. */
final class Table {
  private static final long SMALL = 10_000;
  private static final long LARGE = 50_000;

  private final List<String> names;
  private final List<Row> rows = new ArrayList<>();

  Table(List<String> names) {
    this.names = names;
  }

  String header() {
    StringBuilder text = new StringBuilder("| Game | Lines |");
    names.forEach(name -> text.append(" ").append(name).append(": ms, CPU ms, peak MB |"));
    return text + " Ratio |\n|---|--:|" + "--:|".repeat(names.size() + 1);
  }

  /** Adds a game and returns its line. */
  String add(Game game, Map<String, Measurement> results) {
    Row row =
        new Row(game, names.stream().map(n -> Objects.requireNonNull(results.get(n))).toList());
    rows.add(row);
    return line(
        game.name(),
        game.lines(),
        row.results(),
        row.finished() ? format("%.2f", row.ratio()) : "failed");
  }

  /** A line of medians for each size of game, over the games that every contender finished. */
  List<String> summary() {
    List<String> lines = new ArrayList<>();
    summarise("up to 10,000 lines", 0, SMALL, lines);
    summarise("10,000 to 50,000 lines", SMALL, LARGE, lines);
    summarise("over 50,000 lines", LARGE, Long.MAX_VALUE, lines);
    return lines;
  }

  boolean allFinished() {
    return rows.stream().allMatch(Row::finished);
  }

  private void summarise(String size, long above, long upTo, List<String> lines) {
    List<Row> band =
        rows.stream()
            .filter(row -> row.finished() && row.game().lines() > above)
            .filter(row -> row.game().lines() <= upTo)
            .toList();
    if (band.isEmpty()) {
      return;
    }
    List<Measurement> medians = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      int column = i;
      medians.add(Measurement.of(band.stream().map(row -> row.results().get(column)).toList()));
    }
    lines.add(
        line(
            format("**Median of %d games, %s**", band.size(), size),
            Math.round(median(band, row -> (double) row.game().lines())),
            medians,
            format("**%.2f**", median(band, Row::ratio))));
  }

  private static double median(List<Row> band, ToDoubleFunction<Row> value) {
    return Measurement.median(band.stream().mapToDouble(value));
  }

  private static String line(String label, long lines, List<Measurement> results, String ratio) {
    StringBuilder text = new StringBuilder(format("| %s | %,d |", label, lines));
    for (Measurement result : results) {
      text.append(" ").append(result.cell()).append(" |");
    }
    return text + " " + ratio + " |";
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would need a dependency.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  private record Row(Game game, List<Measurement> results) {
    boolean finished() {
      return results.stream().allMatch(Measurement::finished);
    }

    double ratio() {
      return results.get(0).wallMillis() / results.get(1).wallMillis();
    }
  }
}
