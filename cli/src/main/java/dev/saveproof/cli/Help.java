package dev.saveproof.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.Option;

/** The text of {@code --help}. */
final class Help {
  private Help() {}

  static String overview(List<Command> commands) {
    Map<String, String> rows = new LinkedHashMap<>();
    for (Command command : commands) {
      Command.Usage usage = command.usage();
      rows.put(usage.name() + " " + usage.operands(), usage.summary());
    }
    return """
        saveproof finds the DataStore mistakes that lose players' progress in Roblox games.

        Usage: saveproof COMMAND [OPTIONS]

        Commands:
        %s
        Run `saveproof COMMAND --help` for its options, and `saveproof --version` for the version.

        Exit status:
          0  nothing was found
          1  findings, or a loss
          2  the job could not be done
          3  nothing was found, but something that could lose data was not decided
        """
        .formatted(table(rows));
  }

  static String of(Command command) {
    Command.Usage usage = command.usage();
    List<Option> options = new ArrayList<>(usage.options());
    options.add(Arguments.HELP);
    Map<String, String> rows = new LinkedHashMap<>();
    for (Option option : options) {
      String value = option.hasArg() ? " " + option.getArgName() : "";
      rows.put("--" + option.getLongOpt() + value, option.getDescription());
    }
    return "%s.\n\nUsage: saveproof %s [OPTIONS] %s\n\n%s\nOptions:\n%s"
        .formatted(usage.summary(), usage.name(), usage.operands(), usage.details(), table(rows));
  }

  static String table(Map<String, String> rows) {
    int width = rows.keySet().stream().mapToInt(String::length).max().orElse(0);
    StringBuilder out = new StringBuilder();
    rows.forEach(
        (left, right) ->
            out.append("  " + left + " ".repeat(width - left.length() + 2) + right + "\n"));
    return out.toString();
  }
}
