package dev.saveproof.cli;

import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.support.Spelling;
import dev.saveproof.core.support.Version;
import java.io.File;
import java.util.List;

/** The {@code saveproof} program. */
public final class Main {
  private static final List<String> COMMANDS =
      List.of("check", "verify", "fix", "audit", "init", "explain", "run", "lsp", "completion");

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(List.of(args), Terminal.ofProcess()));
  }

  static int run(List<String> args, Terminal terminal) {
    try {
      return dispatch(args, terminal).code();
    } catch (RuntimeException | Error failure) {
      SaveproofException explained = SaveproofException.of("running", failure);
      terminal.tell("saveproof: " + explained.getMessage());
      terminal.debug(explained);
      return ExitStatus.FAILED.code();
    }
  }

  private static ExitStatus dispatch(List<String> args, Terminal terminal) {
    if (args.isEmpty()) {
      throw new SaveproofException("no command given; try `saveproof check` or `saveproof --help`");
    }
    List<String> rest = args.subList(1, args.size());
    switch (args.get(0)) {
      case "--version", "-V" -> terminal.print("saveproof " + Version.CURRENT + "\n");
      case "--help", "-h", "help" ->
          terminal.print(
              rest.isEmpty() ? Help.overview(commands()) : Help.of(command(rest.get(0))));
      default -> {
        requireCommandFirst(args.get(0), terminal);
        Command command = command(args.get(0));
        Arguments arguments = Arguments.parse(command, rest, terminal);
        if (!arguments.has(Arguments.HELP)) {
          return command.run(arguments, terminal);
        }
        terminal.print(Help.of(command));
      }
    }
    return ExitStatus.PASSED;
  }

  /** Linters without commands take a path or an option first. */
  private static void requireCommandFirst(String first, Terminal terminal) {
    if (!COMMANDS.contains(first)
        && (first.startsWith("-")
            || first.contains("/")
            || new File(terminal.workingDirectory().toAbsolutePath().toFile(), first).exists())) {
      throw new SaveproofException("a command comes first, as in `saveproof check " + first + "`");
    }
  }

  private static List<Command> commands() {
    return COMMANDS.stream().map(Main::command).toList();
  }

  private static Command command(String name) {
    return switch (name) {
      case "check" -> new CheckCommand();
      case "verify" -> new VerifyCommand();
      case "fix" -> new FixCommand();
      case "audit" -> new AuditCommand();
      case "init" -> new InitCommand();
      case "run" -> new RunCommand();
      case "explain" -> new ExplainCommand();
      case "lsp" -> new LspCommand();
      case "completion" -> new CompletionCommand(Main::commands);
      default -> throw Spelling.unknown("command", name, COMMANDS, "saveproof --help");
    };
  }
}
