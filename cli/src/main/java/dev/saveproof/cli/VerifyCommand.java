package dev.saveproof.cli;

import dev.saveproof.core.Saveproof;
import dev.saveproof.core.report.JobSummary;
import dev.saveproof.core.report.VerifyFormat;
import dev.saveproof.core.report.VerifyText;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.verify.VerifyChoices;
import dev.saveproof.core.verify.VerifyRequest;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.Option;

/** {@code saveproof verify}. */
final class VerifyCommand implements Command {
  private static final Option SCENARIO =
      Arguments.option("scenario", "NAME", "Run only this scenario; may be repeated");
  private static final Option RUNS =
      Arguments.option(
          "runs", "N", "How many mixes `random` tries (" + VerifyOptions.DEFAULT_RUNS + ")");
  private static final Option SHARD =
      Arguments.option("shard", "I/N", "Do the Ith of N parts of the work");
  private static final Option REPLAY =
      Arguments.option("replay", "RUN", "Repeat one run, as named in a report");
  private static final Option FORMAT =
      Arguments.option("format", VerifyFormat.values(), "The form of the report (text)");

  @Override
  public Usage usage() {
    Map<String, String> scenarios = new LinkedHashMap<>();
    for (Scenario scenario : Scenario.values()) {
      scenarios.put(scenario.id(), scenario.description());
    }
    return new Usage(
        "verify",
        "[PATH]",
        "Run the game on simulated servers, and show what it loses",
        List.of(
            SCENARIO,
            Simulation.SEED,
            RUNS,
            SHARD,
            Simulation.PLACE,
            Simulation.PROGRESS_FILE,
            REPLAY,
            FORMAT,
            Destination.OUTPUT,
            Destination.COLOR),
        "PATH is a game, and defaults to the current directory.\n\nScenarios:\n"
            + Help.table(scenarios));
  }

  @Override
  public ExitStatus run(Arguments arguments, Terminal terminal) {
    Destination destination = new Destination(arguments, terminal);
    VerifyFormat format =
        destination.format(arguments, FORMAT, VerifyFormat.values(), VerifyFormat.TEXT);
    VerifyRequest request = Simulation.request(arguments, options(arguments));

    VerifyResult result;
    try (ProgressLine progress = new ProgressLine(terminal, System::nanoTime)) {
      result = Saveproof.verify(request, progress);
    }
    destination.write(format.render(result, destination.style), VerifyText.summary(result));
    if (format == VerifyFormat.GITHUB) {
      JobSummary.publish(
          VerifyFormat.MARKDOWN.render(result, destination.style), terminal.environment());
    }
    return result.status();
  }

  private static VerifyOptions options(Arguments arguments) {
    VerifyOptions options =
        VerifyChoices.options(
                arguments.values(SCENARIO),
                arguments.number(RUNS, VerifyOptions.DEFAULT_RUNS),
                arguments.value(SHARD))
            .withReplay(arguments.value(REPLAY));
    if (arguments.has(REPLAY) && (options.scenarios().size() != 1 || arguments.has(SHARD))) {
      throw new SaveproofException("--replay needs exactly one --scenario, and no --shard");
    }
    return options;
  }
}
