package dev.saveproof.cli;

import dev.saveproof.core.Saveproof;
import dev.saveproof.core.audit.AuditResult;
import dev.saveproof.core.report.AuditFormat;
import dev.saveproof.core.report.AuditText;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.verify.VerifyRequest;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code saveproof audit}. */
final class AuditCommand implements Command {
  private static final Option FORMAT =
      Arguments.option("format", AuditFormat.values(), "The form of the report (text)");

  @Override
  public Usage usage() {
    return new Usage(
        "audit",
        "[PATH]",
        "Go through the launch checklist, and map the game's stores",
        List.of(
            FORMAT,
            Destination.OUTPUT,
            Simulation.PLACE,
            Simulation.SEED,
            Simulation.PROGRESS_FILE,
            Destination.COLOR),
        """
        PATH is a game, and defaults to the current directory. Each item of the checklist is
        passed, failed or unknown, on evidence from reading the scripts and from running them.
        The report also has the stores and keys, the requests a minute against the budget, and
        the templates with which Roblox can delete a player's data on request.
        """);
  }

  @Override
  public ExitStatus run(Arguments arguments, Terminal terminal) {
    Destination destination = new Destination(arguments, terminal);
    AuditFormat format =
        destination.format(arguments, FORMAT, AuditFormat.values(), AuditFormat.TEXT);
    VerifyRequest request = Simulation.request(arguments, VerifyOptions.defaults());

    AuditResult result;
    try (ProgressLine progress = new ProgressLine(terminal, System::nanoTime)) {
      result = Saveproof.audit(request, progress);
    }
    destination.write(format.render(result, destination.style), AuditText.summary(result));
    return result.status();
  }
}
