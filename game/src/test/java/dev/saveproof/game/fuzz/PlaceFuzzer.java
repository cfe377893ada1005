package dev.saveproof.game.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saveproof.game.GameException;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.game.disk.Embedded;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Memory;
import dev.saveproof.game.layout.Layout;
import java.nio.file.Path;
import java.util.Map;

/** Any bytes give either a one-line refusal or a game whose every instance can be looked at. */
public final class PlaceFuzzer {
  private PlaceFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    Entry folder = Memory.folderOf(Path.of("").toAbsolutePath(), Map.of());
    Entry file =
        new Embedded(folder)
            .addScript(folder, "Game.rbxl", "Game.rbxl", new String(bytes, ISO_8859_1));
    Workspace workspace;
    try {
      workspace = Layout.read(file, file, null, Layout.NOTHING);
    } catch (GameException refusal) {
      if (refusal.getMessage().lines().count() != 1) {
        throw new AssertionError("expected a message of one line", refusal);
      }
      return;
    }
    for (SourceFile script : workspace.files()) {
      if (!script.path().normalize().getParent().equals(file.path())) {
        throw new AssertionError("a script's path leads out of its file: " + script.path());
      }
    }
    visit(workspace.games().get(0).root());
  }

  private static void visit(GameNode node) {
    node.reference("Value");
    node.children().forEach(PlaceFuzzer::visit);
  }
}
