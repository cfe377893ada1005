package dev.saveproof.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.jspecify.annotations.Nullable;

/** The benchmark's command line. */
public final class Benchmark {
  private static final String USAGE =
      """
      tools/benchmark/run check GAMES [--selene PROGRAM] [--selene-settings FOLDER]
             tools/benchmark/run commands GAMES [--selene PROGRAM] [--selene-settings FOLDER] [--no-maven]
             tools/benchmark/run verify GAMES
             tools/benchmark/run editor GAMES [--edits N] [--seed N] [--min-level LEVEL]
             tools/benchmark/run scale
             tools/benchmark/run simulation PROFILESTORE_FILE
             tools/benchmark/run vm [--luau PROGRAM]
      with [--runs N], and for GAMES [--min-lines N] [--max-lines N] [--only NAME,...]""";
  private static final String LAUNCHER = System.getProperty("saveproof.launcher", "./saveproof");

  private Benchmark() {}

  public static void main(String[] args) throws InterruptedException {
    try {
      System.exit(run(parse(args)) ? 0 : 1);
    } catch (ParseException | NumberFormatException misuse) {
      System.err.println("benchmark: " + misuse.getMessage() + "\nusage: " + USAGE);
      System.exit(2);
    } catch (IOException failure) {
      System.err.println("benchmark: " + failure.getMessage());
      System.exit(2);
    }
  }

  private static CommandLine parse(String[] args) throws ParseException {
    Options options = new Options().addOption(null, "no-maven", false, "");
    for (String name :
        List.of(
            "selene",
            "selene-settings",
            "luau",
            "runs",
            "min-lines",
            "max-lines",
            "only",
            "edits",
            "min-level",
            "seed")) {
      options.addOption(null, name, true, "");
    }
    return new DefaultParser().parse(options, args);
  }

  /** Prints the table, and returns whether every command finished. */
  private static boolean run(CommandLine line)
      throws IOException, InterruptedException, ParseException {
    int runs = count(line, "runs", 5);
    return switch (line.getArgList().isEmpty() ? "" : line.getArgList().get(0)) {
      case "check" -> timeCheck(selene(line), games(line), runs);
      case "commands" ->
          new CommandSpeed(LAUNCHER, runs).run(games(line), selene(line), mavenRepository(line));
      case "verify" -> VerifySpeed.run(LAUNCHER, games(line), runs);
      case "editor" ->
          EditSpeed.run(
              LAUNCHER,
              games(line),
              count(line, "edits", 10_000),
              count(line, "seed", 1),
              line.getOptionValue("min-level", "warning"));
      case "scale" -> ScaleSpeed.run(LAUNCHER, runs);
      case "simulation" -> SimulationSpeed.run(operand(line), runs);
      case "vm" -> VmSpeed.run(LAUNCHER, line.getOptionValue("luau", "luau"), runs);
      default -> throw new ParseException("name a table");
    };
  }

  private static int count(CommandLine line, String option, int usual) throws ParseException {
    int count = Integer.parseInt(line.getOptionValue(option, Integer.toString(usual)));
    if (count < 1) {
      throw new ParseException("--" + option + " must be at least 1");
    }
    return count;
  }

  private static Path operand(CommandLine line) throws ParseException {
    if (line.getArgList().size() != 2) {
      throw new ParseException("this table takes one path");
    }
    return Path.of(line.getArgList().get(1));
  }

  private static List<Game> games(CommandLine line) throws IOException, ParseException {
    if (!Files.isDirectory(operand(line))) {
      throw new ParseException("name one folder, with a subfolder for each game");
    }
    int minLines = count(line, "min-lines", 1);
    int maxLines = count(line, "max-lines", Integer.MAX_VALUE);
    List<String> only =
        line.hasOption("only") ? List.of(line.getOptionValue("only").split(",", -1)) : List.of();
    List<Game> games =
        Game.allIn(
            operand(line),
            game ->
                game.lines() >= minLines
                    && game.lines() <= maxLines
                    && (only.isEmpty() || only.contains(game.name())));
    if (games.isEmpty() || games.size() < only.size()) {
      throw new ParseException(
          only.isEmpty() ? "there is nothing to time" : "not all of these are there: " + only);
    }
    return games;
  }

  private static @Nullable Path mavenRepository(CommandLine line) {
    return line.hasOption("no-maven")
        ? null
        : Path.of(System.getProperty("saveproof.repository", "."));
  }

  private static boolean timeCheck(Contender selene, List<Game> games, int runs)
      throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<Contender> contenders =
        List.of(
            Contender.saveproof(LAUNCHER, "check"),
            selene,
            new Contender(
                "empty JVM", selene.workingFolder(), game -> List.of(java, "-version"), Set.of(0)));
    Table table = new Table(contenders.stream().map(Contender::name).toList());
    System.out.println(table.header());
    for (Game game : games) {
      System.out.println(table.add(game, Stopwatch.race(contenders, game, runs)));
    }
    table.summary().forEach(System.out::println);
    return table.allFinished();
  }

  private static Contender selene(CommandLine line) throws IOException {
    Path here = Path.of("").toAbsolutePath();
    String named = line.getOptionValue("selene", "selene");
    String selene = named.contains("/") ? here.resolve(named).toString() : named;
    Path settings = here.resolve(line.getOptionValue("selene-settings", "."));
    // Without settings selene reads Lua 5.1 and gives up early on most Luau.
    if (!Files.exists(settings.resolve("selene.toml"))) {
      throw new IOException("no selene.toml in " + settings + "; give --selene-settings");
    }
    return new Contender("selene", settings, game -> List.of(selene, "-q", game), Set.of(0, 1));
  }
}
