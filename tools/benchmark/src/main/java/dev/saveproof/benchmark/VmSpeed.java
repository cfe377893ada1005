package dev.saveproof.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Times the VM beside Luau's own interpreter. */
final class VmSpeed {
  private static final List<String> PROGRAMS =
      List.of("calls", "numbers", "objects", "saves", "strings", "threads");

  /** Each program returns a function. This prints its result, first time and best time. */
  private static final String DRIVER =
      """
      local work = (function()
      %s
      end)()
      local result, first, best = nil, nil, math.huge
      for _ = 1, 15 do
        local start = os.clock()
        result = work()
        local milliseconds = (os.clock() - start) * 1000
        first, best = first or milliseconds, math.min(best, milliseconds)
      end
      print(result, first, best)
      """;

  private record Timing(String result, double firstMillis, double bestMillis) {
    Timing or(Timing other) {
      return new Timing(
          result, Math.min(firstMillis, other.firstMillis), Math.min(bestMillis, other.bestMillis));
    }
  }

  private VmSpeed() {}

  /** Prints the table, and returns whether both interpreters always gave the same result. */
  static boolean run(String launcher, String luau, int runs)
      throws IOException, InterruptedException {
    Markdown.header(
        List.of("Program", "Luau, ms", "saveproof, ms", "Ratio", "saveproof's first round, ms"));
    boolean agreed = true;
    double logSum = 0;
    Path script = Files.createTempFile("saveproof-benchmark", ".luau");
    try {
      for (String name : PROGRAMS) {
        Files.writeString(script, DRIVER.formatted(Resources.text("programs/" + name + ".luau")));
        List<String> theirCommand = List.of(luau, script.toString());
        List<String> ourCommand = List.of(launcher, "run", script.toString());
        Timing theirs = time(theirCommand);
        Timing ours = time(ourCommand);
        for (int run = 1; run < runs; run++) {
          theirs = theirs.or(time(theirCommand));
          ours = ours.or(time(ourCommand));
        }
        double ratio = ours.bestMillis / theirs.bestMillis;
        boolean same = ours.result.equals(theirs.result);
        Markdown.row(
            List.of(
                same ? name : name + " (results differ)",
                Markdown.number(theirs.bestMillis, 0),
                Markdown.number(ours.bestMillis, 0),
                Markdown.number(ratio, 1),
                Markdown.number(ours.firstMillis, 0)));
        agreed &= same;
        logSum += Math.log(ratio);
      }
    } finally {
      Files.delete(script);
    }
    double mean = Math.exp(logSum / PROGRAMS.size());
    Markdown.row(List.of("**Geometric mean**", "", "", "**" + Markdown.number(mean, 1) + "**", ""));
    return agreed;
  }

  private static Timing time(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String[] fields = new String(process.getInputStream().readAllBytes(), UTF_8).split("\t", -1);
    if (process.waitFor() != 0 || fields.length != 3) {
      throw new IOException("cannot run " + String.join(" ", command));
    }
    return new Timing(fields[0], Double.parseDouble(fields[1]), Double.parseDouble(fields[2]));
  }
}
