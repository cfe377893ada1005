package dev.saveproof.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.grammar.Luau;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Times the language server from a key to fresh findings, and follows its memory. */
final class EditSpeed {
  /** Nobody types in the first seconds after opening a game. */
  private static final long READING_MILLIS = 4_000;

  private final ServerProcess server;
  private final List<Double> all = new ArrayList<>();
  private final List<Double> inServerCode = new ArrayList<>();
  private final List<Double> inSaveScripts = new ArrayList<>();

  private EditSpeed(ServerProcess server) {
    this.server = server;
  }

  /** Prints the table, and returns whether each game ended with the findings that it began with. */
  static boolean run(String launcher, List<Game> games, int edits, long seed, String minLevel)
      throws IOException, InterruptedException {
    String spread = ": edits, median ms, 95th percentile ms";
    Markdown.header(
        List.of(
            "Game",
            "Lines",
            "All" + spread,
            "Server code" + spread,
            "Save scripts" + spread,
            "Live heap MB: after a tenth, at the end",
            "Resident MB: the same"));
    boolean isSound = true;
    for (Game game : games) {
      Typist typist = new Typist(game.folder(), seed);
      try (ServerProcess server = new ServerProcess(launcher, game.folder(), minLevel)) {
        isSound &= new EditSpeed(server).time(game, typist, edits);
      }
    }
    return isSound;
  }

  private boolean time(Game game, Typist typist, int edits)
      throws IOException, InterruptedException {
    Thread.sleep(READING_MILLIS);
    var before = server.findings();
    typeUntil(edits / 10, typist);
    String live = Markdown.number(server.liveMegabytes(), 0);
    String resident = Markdown.number(server.residentMegabytes(), 0);
    typeUntil(edits, typist);
    boolean isSound = server.findings().equals(before);
    Markdown.row(
        List.of(
            game.name() + (isSound ? "" : " (findings changed)"),
            Markdown.number((double) game.lines(), 0),
            spread(all),
            spread(inServerCode),
            spread(inSaveScripts),
            live + ", " + Markdown.number(server.liveMegabytes(), 0),
            resident + ", " + Markdown.number(server.residentMegabytes(), 0)));
    return isSound;
  }

  private void typeUntil(int edits, Typist typist) throws IOException, InterruptedException {
    while (all.size() < edits) {
      type(typist.next());
    }
  }

  private void type(Typist.Spot spot) throws IOException, InterruptedException {
    Typist.Source source = spot.source();
    server.open(source.path(), source.text());
    byte[] parsed = source.text().getBytes(UTF_8);
    Position start = new Position(spot.line(), 0);
    Position end = start;
    for (String typed : Typist.keys(spot.code())) {
      double millis = server.edit(source.path(), new Range(start, end), typed + "\n");
      end = new Position(spot.line() + 1, 0);
      all.add(millis);
      byte[] text = spot.with(typed);
      if (source.isOnServer()
          && Luau.parse(text).error() == null
          && !Luau.haveSameTokens(parsed, text)) {
        parsed = text;
        inServerCode.add(millis);
        if (source.saves()) {
          inSaveScripts.add(millis);
        }
      }
    }
    server.shut(source.path());
  }

  static String spread(List<Double> millis) {
    if (millis.isEmpty()) {
      return "none";
    }
    List<Double> sorted = millis.stream().sorted().toList();
    return Markdown.number(sorted.size(), 0)
        + "; "
        + percentile(sorted, 50)
        + "; "
        + percentile(sorted, 95);
  }

  private static String percentile(List<Double> sorted, int percent) {
    return Markdown.number(sorted.get((sorted.size() * percent + 99) / 100 - 1), 1);
  }
}
