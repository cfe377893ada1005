package dev.saveproof.cli;

import dev.saveproof.core.Saveproof;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.support.SaveproofException;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code saveproof run}. */
final class RunCommand implements Command {
  private static final long DEFAULT_STEPS = 10_000_000_000L;
  private static final Option MAX_STEPS =
      Arguments.option("max-steps", "N", "Stop after this many steps (" + DEFAULT_STEPS + ")");

  @Override
  public Usage usage() {
    return new Usage(
        "run",
        "FILE",
        "Run a plain Luau file on saveproof's own VM",
        List.of(MAX_STEPS),
        """
        The script has Luau's standard library and nothing of Roblox. It can reach no file,
        process or network. A step is about one call or one turn of a loop.
        """);
  }

  @Override
  public ExitStatus run(Arguments arguments, Terminal terminal) {
    String file = arguments.operand();
    if (file == null) {
      throw new SaveproofException("run needs a file, as in `saveproof run test.luau`");
    }
    long steps = arguments.number(MAX_STEPS, DEFAULT_STEPS);
    if (steps < 1) {
      throw new SaveproofException("--max-steps must be at least 1");
    }
    List<String> error = Saveproof.run(arguments.path(file), steps, terminal::printScriptLine);
    error.forEach(terminal::tell);
    return error.isEmpty() ? ExitStatus.PASSED : ExitStatus.FOUND;
  }
}
