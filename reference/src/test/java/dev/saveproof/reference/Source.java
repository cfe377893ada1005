package dev.saveproof.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.game.Game;
import dev.saveproof.game.GameLoader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Pattern;

/** The text of the module: as it ships, or edited. */
record Source(String text) {
  static final Source SHIPPED = new Source(read("PlayerData.luau"));
  private static final String EXAMPLE = read("CoinShop.server.luau");

  /** Replaces text that occurs exactly once. A miss must not pass for a failed assertion. */
  Source with(String old, String replacement) {
    if (text.split(Pattern.quote(old), -1).length != 2) {
      throw new IllegalArgumentException("not exactly once in the module: " + old);
    }
    return new Source(text.replace(old, replacement));
  }

  /** The module, the example, and a script that has {@code Players} and {@code PlayerData}. */
  Game game(String script) {
    String prelude =
        "local Players, PlayerData = game:GetService('Players'), require(script.Parent.PlayerData)\n";
    return GameLoader.inMemory(
            Map.of(
                "PlayerData.luau", text,
                "CoinShop.server.luau", EXAMPLE,
                "Extra.server.luau", prelude + script))
        .games()
        .get(0);
  }

  private static String read(String name) {
    try (InputStream in = Source.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
