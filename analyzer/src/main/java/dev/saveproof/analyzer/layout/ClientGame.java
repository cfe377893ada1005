package dev.saveproof.analyzer.layout;

import dev.saveproof.game.Game;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some of a game's client scripts, presented as if a server ran them and nothing else. */
final class ClientGame implements Game {
  private final Game game;
  private final List<Script> scripts = new ArrayList<>();

  ClientGame(Game game, List<Script> clients) {
    this.game = game;
    for (Script client : clients) {
      scripts.add(new Script(client.file(), client.node(), Script.Role.SERVER, client.mapped()));
    }
  }

  @Override
  public String name() {
    return game.name();
  }

  @Override
  public Path folder() {
    return game.folder();
  }

  @Override
  public GameNode root() {
    return game.root();
  }

  @Override
  public List<Script> scripts() {
    return scripts;
  }

  @Override
  public @Nullable Script resolve(Script from, String path) {
    return game.resolve(original(from), path);
  }

  @Override
  public @Nullable Script moduleNamed(Script from, String name) {
    return game.moduleNamed(original(from), name);
  }

  private static Script original(Script script) {
    return Objects.requireNonNullElse(script.node().script(), script);
  }
}
