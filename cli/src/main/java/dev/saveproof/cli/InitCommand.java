package dev.saveproof.cli;

import dev.saveproof.core.Saveproof;
import dev.saveproof.core.init.Installation;
import dev.saveproof.core.report.InitText;
import dev.saveproof.core.report.ReportStyle;
import dev.saveproof.core.support.ExitStatus;
import java.util.List;
import java.util.Objects;

/** {@code saveproof init}. */
final class InitCommand implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "init",
        "[PATH]",
        "Add a player data module that keeps saves safe",
        List.of(),
        """
        PATH is a game's folder, a Rojo project file, or the folder of server scripts to install
        in. It defaults to the current directory. No file is ever overwritten.
        """);
  }

  @Override
  public ExitStatus run(Arguments arguments, Terminal terminal) {
    String path = Objects.requireNonNullElse(arguments.operand(), ".");
    Installation done = Saveproof.init(arguments.path(path));
    terminal.print(InitText.of(done, new ReportStyle(terminal.workingDirectory(), false)));
    return ExitStatus.PASSED;
  }
}
