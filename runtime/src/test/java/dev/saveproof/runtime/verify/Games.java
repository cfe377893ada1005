package dev.saveproof.runtime.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.game.Game;
import dev.saveproof.game.GameLoader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Small games for the verifier's tests. */
final class Games {
  static final String PRELUDE =
      """
      local Players = game:GetService("Players")
      local store = game:GetService("DataStoreService"):GetDataStore("Saves")
      """;

  /** Keeps the server open for the leave saves. */
  static final String WAIT_ON_CLOSE = "game:BindToClose(function() task.wait(10) end)\n";

  private Games() {}

  static String sound() {
    try (InputStream in = Games.class.getResourceAsStream("SoundGame.server.luau")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** The sound game with each text of a pair replaced by the next. */
  static String broken(String... replacements) {
    String source = sound();
    for (int i = 0; i < replacements.length; i += 2) {
      assertThat(source).contains(replacements[i]);
      source = source.replace(replacements[i], replacements[i + 1]);
    }
    return source;
  }

  static Game of(String source) {
    return of(Map.of("Main.server.luau", source));
  }

  static Game of(Map<String, String> files) {
    return GameLoader.inMemory(files).games().get(0);
  }

  static Verification verify(Game game, VerifyOptions options) {
    return Verifier.verify(game, options, ProgressListener.NONE);
  }

  static VerifyOptions only(Scenario... scenarios) {
    return VerifyOptions.defaults().withScenarios(List.of(scenarios));
  }

  static ScenarioResult verify(Game game, Scenario scenario) {
    return verify(game, only(scenario)).of(scenario);
  }

  static ScenarioResult verify(String source, Scenario scenario) {
    return verify(of(source), scenario);
  }

  /** The text of the line at a position. */
  static String lineAt(SourcePosition position) {
    return new String(position.file().bytes(), StandardCharsets.UTF_8)
        .lines()
        .toList()
        .get(position.line() - 1);
  }
}
