package dev.saveproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.core.baseline.Baseline;
import dev.saveproof.core.config.Configuration;
import dev.saveproof.core.report.ReportStyle;
import dev.saveproof.core.report.Words;
import dev.saveproof.core.support.SaveproofException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** Where a report goes: standard output, or a file. */
final class Destination {
  private enum Colour {
    AUTO,
    ALWAYS,
    NEVER
  }

  static final Option OUTPUT =
      Arguments.option(
          "output", "FILE", "Write the report to a file, whose ending can set the format");
  static final Option COLOR =
      Arguments.option("color", Colour.values(), "When to use colour (auto: on a terminal)");

  private static final List<String> GAME_FILES =
      List.of(
          ".lua",
          ".luau",
          ".project.json",
          ".rbxl",
          ".rbxlx",
          ".rbxm",
          ".rbxmx",
          Configuration.FILE_NAME,
          Baseline.FILE_NAME);

  private final Terminal terminal;
  private final @Nullable Path file;
  final ReportStyle style;

  Destination(Arguments arguments, Terminal terminal) {
    this.terminal = terminal;
    String name = arguments.value(OUTPUT);
    file = name == null || name.equals("-") ? null : arguments.path(name);
    if (name != null && GAME_FILES.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith)) {
      throw new SaveproofException("--output names a file of a game, not a report: " + name);
    }
    Colour colour = arguments.choice(COLOR, Colour.values(), Colour.AUTO);
    boolean automatic = colour == Colour.AUTO && file == null && terminal.showsColour();
    style = new ReportStyle(terminal.workingDirectory(), automatic || colour == Colour.ALWAYS);
  }

  /** The format that was asked for, or else the one that the file's name ends in. */
  <E extends Enum<E>> E format(Arguments arguments, Option option, E[] formats, E usual) {
    String name = file == null ? "" : file.toString().toLowerCase(Locale.ROOT);
    for (E format : formats) {
      String word = Words.of(format);
      if (name.endsWith("." + (word.equals("markdown") ? "md" : word))) {
        return arguments.choice(option, formats, format);
      }
    }
    return arguments.choice(option, formats, usual);
  }

  /** With a file, the summary tells the person at the terminal what went into it. */
  void write(String report, String summary) {
    if (file == null) {
      terminal.print(report);
      return;
    }
    try {
      Path folder = file.toAbsolutePath().getParent();
      if (folder != null && !Files.exists(folder)) {
        Files.createDirectories(folder);
      }
      // Unlike those of Files, this stream's errors say what went wrong.
      try (OutputStream out = new FileOutputStream(file.toFile())) {
        out.write(report.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new SaveproofException("cannot write the report: " + e.getMessage(), e);
    }
    terminal.tell(summary + " The report is in " + file);
  }
}
