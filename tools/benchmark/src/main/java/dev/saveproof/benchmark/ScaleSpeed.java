package dev.saveproof.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Times {@code check} on generated games, at one and ten times their size. */
final class ScaleSpeed {
  private ScaleSpeed() {}

  /** Prints the table, and returns whether the fault in each game was found. */
  static boolean run(String launcher, int runs) throws IOException, InterruptedException {
    Markdown.header(
        List.of(
            "Shape",
            "Size: ms, CPU ms, peak MB",
            "Ten times: ms, CPU ms, peak MB",
            "Growth in time",
            "Growth in memory"));
    boolean allFound = true;
    for (Shape shape : Shape.values()) {
      Measurement small = time(launcher, shape, shape.baseSize, runs);
      Measurement large = time(launcher, shape, 10 * shape.baseSize, runs);
      allFound &= small.finished() && large.finished();
      Markdown.row(
          List.of(
              shape.title,
              cell(shape.baseSize, small),
              cell(10 * shape.baseSize, large),
              Markdown.number(large.wallMillis() / small.wallMillis(), 1),
              Markdown.number(large.peakMegabytes() / small.peakMegabytes(), 1)));
    }
    return allFound;
  }

  private static Measurement time(String launcher, Shape shape, int size, int runs)
      throws IOException, InterruptedException {
    try (Scratch scratch = new Scratch()) {
      for (Map.Entry<String, String> file : shape.files(size).entrySet()) {
        scratch.write(file.getKey(), file.getValue());
      }
      Path report = scratch.folder().resolve("report.txt");
      Contender check = Contender.saveproof(launcher, "check", "--output", report.toString());
      Measurement result = Stopwatch.repeat(check, new Game(scratch.folder(), 0), runs);
      boolean isFound =
          result.finished() && Files.readString(report).contains("error[" + Shape.FAULT + "]");
      return new Measurement(
          result.wallMillis(), result.cpuMillis(), result.peakMegabytes(), isFound);
    }
  }

  private static String cell(int size, Measurement result) {
    return Markdown.number(size, 0)
        + ": "
        + result.cell()
        + (result.finished() ? "" : " (fault not found)");
  }
}
