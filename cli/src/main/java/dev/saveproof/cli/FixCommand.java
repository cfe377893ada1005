package dev.saveproof.cli;

import dev.saveproof.core.Saveproof;
import dev.saveproof.core.fix.FixRequest;
import dev.saveproof.core.fix.FixResult;
import dev.saveproof.core.report.FixDiff;
import dev.saveproof.core.report.FixJson;
import dev.saveproof.core.report.FixText;
import dev.saveproof.core.report.ReportStyle;
import dev.saveproof.core.support.ExitStatus;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;

/** {@code saveproof fix}. */
final class FixCommand implements Command {
  private enum Format {
    TEXT,
    JSON
  }

  private static final Option WRITE = Arguments.flag("write", "Change the files");
  private static final Option RULE =
      Arguments.option("rule", "ID", "Fix only this rule's findings; may be repeated");
  private static final Option UNVERIFIED =
      Arguments.flag("unverified", "Also apply fixes that could not be shown to work");
  private static final Option FORMAT =
      Arguments.option("format", Format.values(), "The form of the report (text)");

  @Override
  public Usage usage() {
    return new Usage(
        "fix",
        "[PATH]",
        "Mend findings with patches that are shown to work",
        List.of(WRITE, RULE, UNVERIFIED, FORMAT, Destination.COLOR),
        """
        PATH is a game, and defaults to the current directory. A path inside a game
        narrows the findings to fix. Standard output gets a diff for `git apply`, and
        standard error what was shown for each patch.

        Rules with a fix (a note is fixed only if --rule names it):
        """
            + FixRequest.fixableRules().stream()
                .map(rule -> "  " + rule + "\n")
                .collect(Collectors.joining()));
  }

  @Override
  public ExitStatus run(Arguments arguments, Terminal terminal) {
    Format format = arguments.choice(FORMAT, Format.values(), Format.TEXT);
    ReportStyle style = new Destination(arguments, terminal).style;
    FixRequest request =
        new FixRequest(
            arguments.path(Objects.requireNonNullElse(arguments.operand(), ".")),
            arguments.values(RULE),
            arguments.has(WRITE),
            arguments.has(UNVERIFIED));
    FixResult result;
    try (ProgressLine progress = new ProgressLine(terminal, System::nanoTime)) {
      result = Saveproof.fix(request, progress);
    }
    if (format == Format.JSON) {
      terminal.print(FixJson.of(result, style));
    } else {
      print(new FixDiff(result, style), style, terminal);
      terminal.err().print(FixText.onCommandLine(result, style));
      terminal.err().flush();
    }
    return result.status();
  }

  /** A file or a pipe gets the scripts' exact bytes. */
  private static void print(FixDiff diff, ReportStyle style, Terminal terminal) {
    byte[] bytes = diff.bytes();
    if (terminal.isInteractive() || style.colour()) {
      terminal.print(diff.text());
    } else if (bytes.length > 0) {
      terminal.printScriptLine(Arrays.copyOf(bytes, bytes.length - 1));
    }
  }
}
