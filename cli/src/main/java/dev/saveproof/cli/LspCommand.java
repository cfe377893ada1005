package dev.saveproof.cli;

import dev.saveproof.cli.lsp.Connection;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.support.SaveproofException;
import java.util.List;
import org.apache.commons.cli.Option;

/** {@code saveproof lsp}. */
final class LspCommand implements Command {
  private static final Option STDIO =
      Arguments.flag("stdio", "Changes nothing; many editors pass it");

  @Override
  public Usage usage() {
    return new Usage(
        "lsp",
        "",
        "Serve an editor, which then shows findings as you type",
        List.of(STDIO),
        """
        Speaks the Language Server Protocol on standard input and output. An editor starts it,
        and names the folders to check.
        """);
  }

  @Override
  public ExitStatus run(Arguments arguments, Terminal terminal) {
    if (arguments.operand() != null) {
      throw new SaveproofException("lsp takes no path: the editor names the folders");
    }
    // One stray line on standard output would end the conversation.
    System.setOut(terminal.err());
    // The protocol asks for status 1 when an editor leaves without a shutdown.
    return Connection.serve(System.in, terminal.out()) ? ExitStatus.PASSED : ExitStatus.FOUND;
  }
}
