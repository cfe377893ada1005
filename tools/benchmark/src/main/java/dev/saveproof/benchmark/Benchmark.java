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
          + " [--min-lines N]";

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
    for (String name : List.of("selene", "selene-settings", "runs", "min-lines")) {
      options.addOption(null, name, true, "");
    }
    CommandLine line = new DefaultParser().parse(options, args);
    if (line.getArgList().size() != 1 || !Files.isDirectory(Path.of(line.getArgList().get(0)))) {
      throw new ParseException("name one folder, with a subfolder for each game");
    }
    return line;
  }

  /** Prints the table, and returns whether every command finished on every game. */
  private static boolean run(CommandLine line)
      throws IOException, InterruptedException, ParseException {
    int runs = Integer.parseInt(line.getOptionValue("runs", "5"));
    long minLines = Long.parseLong(line.getOptionValue("min-lines", "1"));
    List<Game> games = Game.allIn(Path.of(line.getArgList().get(0)), minLines);
    if (runs < 1 || games.isEmpty()) {
      throw new ParseException("there is nothing to time");
    }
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
    String launcher = System.getProperty("saveproof.launcher", "./saveproof");
    String named = line.getOptionValue("selene", "selene");
    String selene = named.contains("/") ? here.resolve(named).toString() : named;
    Path settings = here.resolve(line.getOptionValue("selene-settings", "."));
    // Without settings selene reads Lua 5.1 and gives up early on most Luau.
    if (!Files.exists(settings.resolve("selene.toml"))) {
      throw new IOException("no selene.toml in " + settings + "; give --selene-settings");
    }
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return List.of(
        new Contender("check", here, game -> List.of(launcher, "check", game), Set.of(0, 1, 3)),
        new Contender("selene", settings, game -> List.of(selene, "-q", game), Set.of(0, 1)),
        new Contender("empty JVM", here, game -> List.of(java, "-version"), Set.of(0)));
  }
}
