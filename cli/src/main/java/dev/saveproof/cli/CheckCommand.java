package dev.saveproof.cli;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.Saveproof;
import dev.saveproof.core.baseline.Baseline;
import dev.saveproof.core.check.BaselineChoice;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.FailOn;
import dev.saveproof.core.check.Watcher;
import dev.saveproof.core.report.CheckFormat;
import dev.saveproof.core.report.CheckText;
import dev.saveproof.core.report.JobSummary;
import dev.saveproof.core.support.ExitStatus;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code saveproof check}. */
final class CheckCommand implements Command {
  private static final Option FORMAT =
      Arguments.option("format", CheckFormat.values(), "The form of the report (text)");
  private static final Option MIN_LEVEL =
      Arguments.option("min-level", Level.values(), "The mildest level to report (warning)");
  private static final Option FAIL_ON =
      Arguments.option("fail-on", FailOn.values(), "The mildest level that fails (error)");
  private static final Option BASELINE =
      Arguments.option("baseline", "FILE", "The known findings (" + Baseline.FILE_NAME + ")");
  private static final Option WRITE_BASELINE =
      Arguments.flag("write-baseline", "Record today's findings as known");
  private static final Option NO_BASELINE =
      Arguments.flag("no-baseline", "Report the known findings too");
  private static final Option WATCH = Arguments.flag("watch", "Check again after each change");

  @Override
  public Usage usage() {
    return new Usage(
        "check",
        "[PATH...]",
        "Find what can lose players' data, worst first",
        List.of(
            FORMAT,
            Destination.OUTPUT,
            MIN_LEVEL,
            FAIL_ON,
            BASELINE,
            WRITE_BASELINE,
            NO_BASELINE,
            WATCH,
            Destination.COLOR),
        """
        PATH is a folder, a Rojo project file, a place or model file, or a script, and defaults
        to the current directory. A path inside a game narrows the report; the whole game is
        still read.

        To accept one finding, put `-- saveproof: allow(RULE) reason` above its statement.
        A saveproof.toml beside the game can set each rule's level and exclude paths.
        """);
  }

  @Override
  public ExitStatus run(Arguments arguments, Terminal terminal) {
    Destination destination = new Destination(arguments, terminal);
    CheckFormat format =
        destination.format(arguments, FORMAT, CheckFormat.values(), CheckFormat.TEXT);
    String baseline = arguments.value(BASELINE);
    CheckOptions options =
        new CheckOptions(
            arguments.choice(MIN_LEVEL, Level.values(), CheckOptions.DEFAULT.minLevel()),
            arguments.choice(FAIL_ON, FailOn.values(), CheckOptions.DEFAULT.failOn()),
            BaselineChoice.of(
                baseline == null ? null : arguments.path(baseline),
                arguments.has(WRITE_BASELINE),
                arguments.has(NO_BASELINE)));

    if (arguments.has(WATCH)) {
      watch(new Watcher(arguments.paths(), options), format, destination, terminal);
      return ExitStatus.PASSED;
    }
    CheckResult result = Saveproof.check(arguments.paths(), options);
    destination.write(format.render(result, destination.style), CheckText.summary(result));
    if (format == CheckFormat.GITHUB) {
      JobSummary.publish(
          CheckFormat.MARKDOWN.render(result, destination.style), terminal.environment());
    }
    return result.status();
  }

  private static void watch(
      Watcher watcher, CheckFormat format, Destination destination, Terminal terminal) {
    watcher.run(
        result -> {
          terminal.clear();
          destination.write(format.render(result, destination.style), CheckText.summary(result));
          terminal.tell(waiting());
        },
        failure -> {
          terminal.clear();
          terminal.tell("saveproof: " + failure.getMessage());
          terminal.tell(waiting());
        });
  }

  private static String waiting() {
    LocalTime now = LocalTime.now(ZoneId.systemDefault());
    return "[%tT] Watching for changes. Ctrl+C stops.".formatted(now);
  }
}
