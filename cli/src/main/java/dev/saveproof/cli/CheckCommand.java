package dev.saveproof.cli;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.Saveproof;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.FailOn;
import dev.saveproof.core.report.CheckFormat;
import dev.saveproof.core.report.CheckText;
import dev.saveproof.core.support.ExitStatus;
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

  @Override
  public Usage usage() {
    return new Usage(
        "check",
        "[PATH...]",
        "Find what can lose players' data, worst first",
        List.of(FORMAT, Destination.OUTPUT, MIN_LEVEL, FAIL_ON, Destination.COLOR),
        """
        PATH is a folder, a Rojo project file or a script, and defaults to the current
        directory. A path inside a game narrows the report; the whole game is still read.
        """);
  }

  @Override
  public ExitStatus run(Arguments arguments, Terminal terminal) {
    CheckFormat format = arguments.choice(FORMAT, CheckFormat.values(), CheckFormat.TEXT);
    CheckOptions options =
        new CheckOptions(
            arguments.choice(MIN_LEVEL, Level.values(), CheckOptions.DEFAULT.minLevel()),
            arguments.choice(FAIL_ON, FailOn.values(), CheckOptions.DEFAULT.failOn()));
    Destination destination = new Destination(arguments, terminal);
    CheckResult result = Saveproof.check(arguments.paths(), options);
    destination.write(format.render(result, destination.style), CheckText.summary(result));
    return result.status();
  }
}
