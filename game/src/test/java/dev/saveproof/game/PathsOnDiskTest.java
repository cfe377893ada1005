package dev.saveproof.game;

import static dev.saveproof.game.Folder.paths;
import static dev.saveproof.game.Folder.unread;
import static dev.saveproof.game.SourceFile.Ownership.OWN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathsOnDiskTest {
  @TempDir Path folder;

  @Test
  void aFileOrSubfolderNarrowsItsGame() throws IOException {
    new Folder()
        .serverProject()
        .scripts("src/Main.server.luau")
        .modules("src/my data/Save.luau")
        .writeTo(folder);
    for (String path : new String[] {"src/my data", "src/my data/Save.luau"}) {
      Workspace workspace = GameLoader.load(folder.resolve(path));
      assertThat(workspace.files()).hasSize(2);
      assertThat(paths(workspace, OWN)).containsExactly("src/my data/Save.luau");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ServerScriptService/A.lua, ReplicatedStorage/B.lua",
    "ServerScriptService/A.lua, ServerScriptService/B.lua",
    "src/server/A.lua, src/shared/B.lua"
  })
  void serviceFoldersEncloseAFile(String asked, String other) throws IOException {
    new Folder().scripts(asked, other).writeTo(folder);
    assertThat(GameLoader.load(folder.resolve(asked)).files()).hasSize(2);
  }

  @Test
  void aLoneFileIsItsOwnGameUnlessAConfigurationEnclosesIt() throws IOException {
    new Folder().scripts("A.lua", "B.lua").writeTo(folder);
    assertThat(GameLoader.load(folder.resolve("A.lua")).games())
        .flatExtracting(Folder::roles)
        .containsExactly("ServerScriptService.A SERVER");
    Files.createFile(folder.resolve("saveproof.toml"));
    assertThat(GameLoader.load(folder.resolve("A.lua")).files()).hasSize(2);
  }

  @Test
  void aHiddenFolderIsReadWhenAskedFor() throws IOException {
    new Folder().file("saveproof.toml", "").scripts("A.lua", ".drafts/B.lua").writeTo(folder);
    assertThat(paths(GameLoader.load(folder.resolve(".drafts")), OWN)).containsExactly("B.lua");
  }

  @Test
  void aPlaceCoversWhatItMapsFromOutsideItsFolder() throws IOException {
    new Folder()
        .place("lobby/default.project.json", "'ServerScriptService': {'$path': '../common'}")
        .scripts("common/Save.server.luau", "lobby/Loose.server.luau")
        .writeTo(folder);
    assertThat(paths(GameLoader.load(folder.resolve("lobby")), OWN))
        .containsExactly("../common/Save.server.luau", "Loose.server.luau");
    assertThat(paths(GameLoader.load(folder.resolve("lobby/default.project.json")), OWN))
        .containsExactly("../common/Save.server.luau");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkedFileCountsOnce() throws IOException {
    new Folder()
        .serverProject()
        .scripts("src/Main.server.luau")
        .modules("common/Save.luau")
        .writeTo(folder);
    Files.createSymbolicLink(folder.resolve("src/Common"), Path.of("../common"));
    Files.createSymbolicLink(folder.resolve("src/Gone.luau"), Path.of("nowhere.luau"));
    Workspace workspace = GameLoader.load(folder);
    assertThat(paths(workspace, OWN)).containsExactly("common/Save.luau", "src/Main.server.luau");
    assertThat(workspace.games())
        .flatExtracting(Folder::roles)
        .containsExactly(
            "ServerScriptService.Common.Save MODULE", "ServerScriptService.Main SERVER");
    assertThat(unread(workspace)).containsExactly("src/Gone.luau MISSING_PATH");
  }

  @Test
  void bytesAndLinesAreThoseOfTheFile() throws IOException {
    byte[] source = "-- café\r\n\r\nprint(1)".getBytes(ISO_8859_1);
    SourceFile file = GameLoader.load(Files.write(folder.resolve("A.lua"), source)).files().get(0);
    assertThat(file.bytes()).isEqualTo(source);
    assertThat(
            new int[] {file.lineOf(0), file.lineOf(8), file.lineOf(9), file.lineOf(source.length)})
        .containsExactly(1, 1, 2, 3);
    assertThat(file.startOfLine(3)).isEqualTo(11);
    assertThat(file.parse()).isSameAs(file.parse());
  }
}
