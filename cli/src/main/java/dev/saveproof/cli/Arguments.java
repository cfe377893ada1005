package dev.saveproof.cli;

import dev.saveproof.core.report.Words;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.support.Spelling;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import org.jspecify.annotations.Nullable;

/** What was typed after a command. Each mistake in it becomes one line for the user. */
final class Arguments {
  static final Option HELP = new Option("h", "help", false, "Show this help");

  private final String command;
  private final CommandLine line;
  private final Path workingDirectory;

  private Arguments(String command, CommandLine line, Path workingDirectory) {
    this.command = command;
    this.line = line;
    this.workingDirectory = workingDirectory;
  }

  /** Declares an option that takes no value. */
  static Option flag(String name, String description) {
    return Option.builder().longOpt(name).desc(description).get();
  }

  /** Declares an option that takes a value. */
  static Option option(String name, String value, String description) {
    return Option.builder().longOpt(name).hasArg().argName(value).desc(description).get();
  }

  /** Declares an option that takes one of some constants. */
  static Option option(String name, Enum<?>[] choices, String description) {
    return option(name, String.join("|", Words.all(choices)), description);
  }

  static Arguments parse(Command command, List<String> args, Terminal terminal) {
    Command.Usage usage = command.usage();
    Options options = new Options().addOption(HELP);
    for (Option option : usage.options()) {
      options.addOption(option);
    }
    // An abbreviation in someone's script would break when a later option shares its prefix.
    DefaultParser parser = DefaultParser.builder().setAllowPartialMatching(false).get();
    try {
      CommandLine line = parser.parse(options, args.toArray(new String[0]));
      return new Arguments(usage.name(), line, terminal.workingDirectory());
    } catch (UnrecognizedOptionException e) {
      List<String> known = usage.options().stream().map(o -> "--" + o.getLongOpt()).toList();
      String typed = e.getOption().split("=", 2)[0];
      if (known.contains(typed)) {
        throw new SaveproofException(typed + " takes no value", e);
      }
      throw Spelling.unknown("option", typed, known, "saveproof " + usage.name() + " --help");
    } catch (MissingArgumentException e) {
      Option option = e.getOption();
      throw new SaveproofException(
          "--" + option.getLongOpt() + " needs a value: " + option.getArgName(), e);
    } catch (ParseException e) {
      throw new SaveproofException(String.valueOf(e.getMessage()), e);
    }
  }

  boolean has(Option option) {
    return line.hasOption(option);
  }

  List<String> values(Option option) {
    return has(option) ? List.of(line.getOptionValues(option)) : List.of();
  }

  /** The last value given, so that a script's defaults can be overridden. */
  @Nullable String value(Option option) {
    List<String> values = values(option);
    return values.isEmpty() ? null : values.get(values.size() - 1);
  }

  <E extends Enum<E>> E choice(Option option, E[] choices, E absent) {
    String value = value(option);
    return value == null ? absent : Words.choice("--" + option.getLongOpt(), value, choices);
  }

  long number(Option option, long absent) {
    String value = value(option);
    try {
      return value == null ? absent : Long.parseLong(value);
    } catch (NumberFormatException e) {
      throw new SaveproofException(
          "--" + option.getLongOpt() + " takes a whole number, not `" + value + "`", e);
    }
  }

  /** The one operand, if there is any. */
  @Nullable String operand() {
    List<String> operands = line.getArgList();
    if (operands.size() > 1) {
      throw new SaveproofException(
          command + " takes one argument, and `" + operands.get(1) + "` is a second");
    }
    return operands.isEmpty() ? null : operands.get(0);
  }

  /** The operands as paths, or else the working directory. */
  List<Path> paths() {
    List<Path> paths = new ArrayList<>();
    for (String operand : line.getArgList()) {
      paths.add(path(operand));
    }
    return paths.isEmpty() ? List.of(path(".")) : paths;
  }

  Path path(String typed) {
    if (typed.isEmpty()) {
      // Most likely an unset variable, which must not pass for the working directory.
      throw new SaveproofException("a path is empty");
    }
    try {
      return workingDirectory.resolve(typed);
    } catch (InvalidPathException e) {
      throw new SaveproofException("`" + typed + "` is not a valid path: " + e.getReason(), e);
    }
  }
}
