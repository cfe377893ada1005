package dev.saveproof.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A folder to time, and how many lines of Luau it holds. */
record Game(Path folder, long lines) {
  /** Each subfolder that is wanted, smallest first. */
  static List<Game> allIn(Path parent, Predicate<Game> isWanted) throws IOException {
    List<Game> games = new ArrayList<>();
    try (Stream<Path> children = Files.list(parent)) {
      for (Path folder : children.filter(Files::isDirectory).sorted().toList()) {
        Game game = new Game(folder.toAbsolutePath().normalize(), countLines(folder));
        if (isWanted.test(game)) {
          games.add(game);
        }
      }
    }
    games.sort(Comparator.comparingLong(Game::lines));
    return games;
  }

  String name() {
    return String.valueOf(folder.getFileName());
  }

  private static long countLines(Path folder) throws IOException {
    long lines = 0;
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Game::isScript).toList()) {
        for (byte b : Files.readAllBytes(file)) {
          lines += b == '\n' ? 1 : 0;
        }
      }
    }
    return lines;
  }

  private static boolean isScript(Path file) {
    return file.toString().matches(".*\\.luau?") && Files.isRegularFile(file);
  }
}
