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

/** The benchmark's command line. */
public final class Benchmark {
  private static final String USAGE =
      "tools/benchmark/run GAMES [--selene PROGRAM] [--selene-settings FOLDER] [--runs N]"
          + " [--min-lines N]\n"
          + "       tools/benchmark/run verify GAMES [--runs N] [--min-lines N]\n"
          + "       tools/benchmark/run simulation PROFILESTORE_FILE [--runs N]\n"
          + "       tools/benchmark/run vm [--luau PROGRAM] [--runs N]";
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
    Options options = new Options();
    for (String name : List.of("selene", "selene-settings", "luau", "runs", "min-lines")) {
      options.addOption(null, name, true, "");
    }
    return new DefaultParser().parse(options, args);
  }

  /** Prints the table, and returns whether every command finished. */
  private static boolean run(CommandLine line)
      throws IOException, InterruptedException, ParseException {
    int runs = Integer.parseInt(line.getOptionValue("runs", "5"));
    if (runs < 1) {
      throw new ParseException("there is nothing to time");
    }
    List<String> words = line.getArgList();
    if (words.equals(List.of("vm"))) {
      return VmSpeed.run(LAUNCHER, line.getOptionValue("luau", "luau"), runs);
    }
    if (words.size() == 2 && words.get(0).equals("verify")) {
      return VerifySpeed.run(LAUNCHER, games(line, words.subList(1, 2)), runs);
    }
    if (words.size() == 2 && words.get(0).equals("simulation")) {
      return SimulationSpeed.run(Path.of(words.get(1)), runs);
    }
    return timeCheck(line, games(line, words), runs);
  }

  private static List<Game> games(CommandLine line, List<String> words)
      throws IOException, ParseException {
    if (words.size() != 1 || !Files.isDirectory(Path.of(words.get(0)))) {
      throw new ParseException("name one folder, with a subfolder for each game");
    }
    long minLines = Long.parseLong(line.getOptionValue("min-lines", "1"));
    List<Game> games = Game.allIn(Path.of(words.get(0)), minLines);
    if (games.isEmpty()) {
      throw new ParseException("there is nothing to time");
    }
    return games;
  }

  private static boolean timeCheck(CommandLine line, List<Game> games, int runs)
      throws IOException, InterruptedException {
    List<Contender> contenders = contenders(line);
    Table table = new Table(contenders.stream().map(Contender::name).toList());
    System.out.println(table.header());
    for (Game game : games) {
      System.out.println(table.add(game, Stopwatch.race(contenders, game, runs)));
    }
    table.summary().forEach(System.out::println);
    return table.allFinished();
  }

  private static List<Contender> contenders(CommandLine line) throws IOException {
    Path here = Path.of("").toAbsolutePath();
    String named = line.getOptionValue("selene", "selene");
    String selene = named.contains("/") ? here.resolve(named).toString() : named;
    Path settings = here.resolve(line.getOptionValue("selene-settings", "."));
    // Without settings selene reads Lua 5.1 and gives up early on most Luau.
    if (!Files.exists(settings.resolve("selene.toml"))) {
      throw new IOException("no selene.toml in " + settings + "; give --selene-settings");
    }
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return List.of(
        new Contender("check", here, game -> List.of(LAUNCHER, "check", game), Set.of(0, 1, 3)),
        new Contender("selene", settings, game -> List.of(selene, "-q", game), Set.of(0, 1)),
        new Contender("empty JVM", here, game -> List.of(java, "-version"), Set.of(0)));
  }
}
