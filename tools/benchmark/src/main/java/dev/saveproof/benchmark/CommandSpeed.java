package dev.saveproof.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Times each command through each interface, beside selene. */
final class CommandSpeed {
  private static final List<String> COMMANDS = List.of("check", "verify", "fix", "audit");
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>example</groupId>
        <artifactId>game</artifactId>
        <version>1</version>
        <packaging>pom</packaging>
      </project>
      """;

  private final String launcher;
  private final int runs;
  private boolean allFinished = true;

  CommandSpeed(String launcher, int runs) {
    this.launcher = launcher;
    this.runs = runs;
  }

  /**
   * Prints the table, and returns whether every command finished.
   *
   * @param repository a local Maven repository that holds the plugin; null leaves Maven out
   */
  boolean run(List<Game> games, Contender selene, @Nullable Path repository)
      throws IOException, InterruptedException {
    try (Scratch project = new Scratch()) {
      project.write("pom.xml", POM);
      List<Contender> contenders = new ArrayList<>(List.of(selene));
      COMMANDS.forEach(command -> contenders.add(Contender.saveproof(launcher, command)));
      if (repository != null) {
        COMMANDS.forEach(goal -> contenders.add(maven(goal, project.folder(), repository)));
      }
      List<String> names = new ArrayList<>(List.of("Game", "Lines"));
      contenders.forEach(contender -> names.add(contender.name()));
      names.addAll(List.of("lsp: findings", "lsp: one fix"));
      Markdown.header(names);
      for (Game game : games) {
        // Not counted: it fills the file cache.
        Stopwatch.measure(selene, game);
        Markdown.row(time(game, contenders));
      }
    }
    return allFinished;
  }

  private static Contender maven(String goal, Path project, Path repository) {
    String plugin = "dev.saveproof:saveproof-maven-plugin:" + goal;
    return new Contender(
        "mvn " + goal,
        project,
        game ->
            List.of(
                "mvn",
                "-B",
                "-o",
                "-Dmaven.repo.local=" + repository,
                plugin,
                "-Dsaveproof.path=" + game,
                "-Dsaveproof.minLevel=note",
                "-Dsaveproof.failOn=never",
                "-Dsaveproof.failOnLoss=false"),
        Set.of(0));
  }

  private List<String> time(Game game, List<Contender> contenders)
      throws IOException, InterruptedException {
    List<String> cells =
        new ArrayList<>(List.of(game.name(), Markdown.number((double) game.lines(), 0)));
    for (Contender contender : contenders) {
      Measurement result = Stopwatch.repeat(contender, game, runs);
      allFinished &= result.finished();
      cells.add(result.finished() ? seconds(result.wallMillis()) : "failed");
    }
    List<Double> findings = new ArrayList<>();
    List<Double> fixes = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      try (ServerProcess server = new ServerProcess(launcher, game.folder(), "note")) {
        long ready = System.nanoTime();
        findings.add((ready - start) / 1e6);
        if (server.verifyOneFix()) {
          fixes.add((System.nanoTime() - ready) / 1e6);
        }
      }
    }
    cells.add(median(findings));
    cells.add(fixes.isEmpty() ? "none" : median(fixes));
    return cells;
  }

  private static String median(List<Double> millis) {
    return seconds(Measurement.median(millis.stream().mapToDouble(Double::doubleValue)));
  }

  private static String seconds(double millis) {
    return Markdown.number(millis / 1000, 2);
  }
}
