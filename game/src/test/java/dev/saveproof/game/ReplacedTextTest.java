package dev.saveproof.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplacedTextTest {
  private static Workspace with(Workspace workspace, String file, String text) {
    return workspace.withTexts(Map.of(workspace.folder().resolve(file), text.getBytes(UTF_8)));
  }

  @Test
  void otherFilesKeepTheirTreesAndTheOldWorkspaceItsText() {
    Workspace before = new Folder().serverProject().modules("src/A.luau", "src/B.luau").load();
    Workspace after = with(before, "src/A.luau", "\nreturn 1");

    assertThat(after.files().get(0).bytes()).asString(UTF_8).isEqualTo("\nreturn 1");
    assertThat(after.files().get(0).lineOf(1)).isEqualTo(2);
    assertThat(before.files().get(0).bytes()).asString(UTF_8).isEqualTo(Folder.MODULE);
    assertThat(after.files().get(1).parse()).isSameAs(before.files().get(1).parse());
    assertThat(Folder.script(after.games().get(0), "ServerScriptService.A").file())
        .isSameAs(after.files().get(0));
  }

  @Test
  void replacementsAddUp() {
    Workspace first = with(new Folder().modules("A.luau", "B.luau").load(), "A.luau", "return 1");
    Workspace second = with(first, "B.luau", "return 2");

    assertThat(second.files())
        .extracting(file -> new String(file.bytes(), UTF_8))
        .containsExactly("return 1", "return 2");
  }

  @Test
  void theNewTextDecidesRolesAndOwnership() {
    String signal = "-- acquireRunnerThreadAndCallEventHandler runEventHandlerInFreeThread";
    Workspace before = new Folder().scripts("A.luau", "Main.luau").load();
    for (String text : new String[] {Folder.MODULE, "print(game.Players.LocalPlayer)", signal}) {
      Workspace after = with(before, "A.luau", text);
      Workspace fresh = new Folder().file("A.luau", text).scripts("Main.luau").load();

      assertThat(Folder.roles(after.games().get(0))).isEqualTo(Folder.roles(fresh.games().get(0)));
      assertThat(Folder.paths(after, SourceFile.Ownership.OWN))
          .isEqualTo(Folder.paths(fresh, SourceFile.Ownership.OWN));
    }
  }

  @Test
  void theDiskIsNotReadAgain(@TempDir Path temporary) throws IOException {
    Path folder =
        new Folder()
            .serverProject()
            .modules("src/A.luau")
            .file("src/Motto.txt", "hello")
            .writeTo(temporary.resolve("game"));
    Workspace before = GameLoader.load(folder);
    Files.move(folder, temporary.resolve("gone"));

    Game game = with(before, "src/A.luau", "return 1").games().get(0);
    assertThat(Folder.node(game, "ServerScriptService.Motto").properties())
        .containsEntry("Value", "hello");
  }

  @Test
  void theLimitForOneFileHolds() {
    Workspace workspace = new Folder().modules("A.luau").load();

    assertThatThrownBy(() -> with(workspace, "A.luau", " ".repeat((16 << 20) + 1)))
        .hasMessageContaining("16 MB");
  }
}
