package dev.saveproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

  @Test
  @Timeout(120)
  void checksAgainAfterEachKindOfChangeAndOutlivesBadInput(@TempDir Path top) throws Exception {
    TestGame game = new TestGame(top.resolve("game"));
    game.write(
        "default.project.json",
        "{\"tree\": {\"ServerScriptService\": {\"$path\": \"../common\"}}}");
    game.write("../common/A.server.luau", "print(1)");
    PrintStream err = new PrintStream(screen, true, UTF_8);
    Terminal terminal = new Terminal(screen, err, game.folder(), Map.of(), null, false);
    Thread watching = new Thread(() -> Main.run(List.of("check", "--watch"), terminal));
    watching.start();
    try {
      await("No findings in 1 script.");
      game.write("../common/A.server.luau", "local = 1");
      await("1 error in 1 script.");
      game.write("new/B.server.luau", "local = 1");
      await("2 errors in 2 scripts.");
      game.write("saveproof.toml", "exlude = []");
      await("did you mean `exclude`?");
      game.write("saveproof.toml", "exclude = ['new']");
      await("1 excluded script");
      Files.delete(top.resolve("game/new/B.server.luau"));
      await("1 error in 1 script.");
    } finally {
      watching.interrupt();
      watching.join();
    }
  }

  private void await(String text) throws InterruptedException {
    while (!screen.toString(UTF_8).contains(text)
        || !screen.toString(UTF_8).strip().endsWith("Ctrl+C stops.")) {
      Thread.sleep(20);
    }
    assertThat(screen.toString(UTF_8)).doesNotContain("internal error");
    screen.reset();
  }
}
