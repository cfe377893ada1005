package dev.saveproof.cli;

import dev.saveproof.core.report.Words;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.support.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** {@code saveproof completion}. */
final class CompletionCommand implements Command {
  private final Supplier<List<Command>> commands;

  CompletionCommand(Supplier<List<Command>> commands) {
    this.commands = commands;
  }

  @Override
  public Usage usage() {
    return new Usage(
        "completion",
        "SHELL",
        "Print a script that lets a shell complete these commands",
        List.of(),
        """
        Add the line for your shell to its start-up file:
          bash        eval "$(saveproof completion bash)"
          zsh         eval "$(saveproof completion zsh)"      (after compinit)
          fish        saveproof completion fish | source
          powershell  saveproof completion powershell | Out-String | Invoke-Expression
        """);
  }

  @Override
  public ExitStatus run(Arguments arguments, Terminal terminal) {
    String name = arguments.operand();
    List<String> names = Words.all(Shell.values());
    if (name == null) {
      throw new SaveproofException("completion needs a shell: " + Words.list(names, "or"));
    }
    if (!names.contains(name)) {
      throw Spelling.unknown("shell", name, names, "saveproof completion --help");
    }
    List<Completions> all = commands.get().stream().map(c -> Completions.of(c.usage())).toList();
    terminal.print(Shell.valueOf(name.toUpperCase(Locale.ROOT)).script(all));
    return ExitStatus.PASSED;
  }
}
