package dev.saveproof.cli;

import dev.saveproof.core.support.ExitStatus;
import java.util.List;
import org.apache.commons.cli.Option;

/** One verb of the command line. */
interface Command {
  /**
   * How a command is called.
   *
   * @param operands what follows the options, as help shows it
   * @param summary one line for the list of commands
   * @param details the rest of its help
   */
  record Usage(
      String name, String operands, String summary, List<Option> options, String details) {}

  Usage usage();

  ExitStatus run(Arguments arguments, Terminal terminal);
}
