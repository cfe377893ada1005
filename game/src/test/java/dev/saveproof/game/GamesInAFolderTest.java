package dev.saveproof.game;

import static dev.saveproof.game.Folder.paths;
import static dev.saveproof.game.Folder.roles;
import static dev.saveproof.game.Folder.script;
import static dev.saveproof.game.SourceFile.Ownership.OWN;
import static dev.saveproof.game.SourceFile.Ownership.TEST;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GamesInAFolderTest {
  private static Folder live() {
    return new Folder().serverProject().scripts("src/Main.server.luau").modules("src/Data.luau");
  }

  @Test
  void eachPlaceIsAGameAndASharedFileIsOneObject() {
    Workspace workspace =
        new Folder()
            .place("lobby.project.json", "'ServerScriptService': {'$path': 'common'}")
            .place(
                "match.project.json",
                "'ServerScriptService': {'$path': 'common', 'Match': {'$path': 'match'}}")
            .scripts("common/Save.server.luau", "match/Round.server.luau")
            .load();
    assertThat(workspace.games()).extracting(Game::name).containsExactly("lobby", "match");
    assertThat(workspace.files()).hasSize(2);
    assertThat(script(workspace.games().get(0), "ServerScriptService.Save").file())
        .isSameAs(script(workspace.games().get(1), "ServerScriptService.Save").file());
  }

  @Test
  void otherViewsOfAGameAreNotGames() {
    Workspace workspace =
        live()
            .place("copy.project.json", "'Workspace': {'$path': 'src'}")
            .place(
                "dev.project.json",
                "'Workspace': {'$path': 'src/Data.luau'}, 'Chat': {'$path': 'missing'}")
            .place(
                "test.project.json",
                "'ServerScriptService': {'$path': 'src', 'Run': {'$path': 'runTests.server.luau'}}")
            .json("model.project.json", "{'tree': {'$path': 'src/Data.luau'}}")
            .scripts("runTests.server.luau")
            .load();
    assertThat(workspace.games()).hasSize(1);
    assertThat(paths(workspace, TEST)).containsExactly("runTests.server.luau");
    assertThat(roles(workspace.games().get(0))).contains("ServerScriptService.runTests DORMANT");
    assertThat(workspace.unread()).isEmpty();
  }

  @Test
  void aModelRunsAsIfInsertedAndAPluginDoesNot() {
    Workspace workspace =
        new Folder()
            .json("default.project.json", "{'name': 'Kit', 'tree': {'$path': 'kit'}}")
            .json("plugin.project.json", "{'name': 'Editor', 'tree': {'$path': 'editor'}}")
            .scripts("kit/init.server.luau", "editor/init.server.luau")
            .load();
    assertThat(workspace.games())
        .flatExtracting(Folder::roles)
        .containsExactly("ServerScriptService.Kit SERVER", "ServerScriptService.Editor DORMANT");
  }

  @Test
  void unmappedScriptsJoinTheirGame() {
    Game game = live().scripts("extras/Shop.server.luau").game();
    assertThat(script(game, "ServerScriptService.extras.Shop"))
        .returns(Script.Role.SERVER, Script::role)
        .returns(false, Script::mapped);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "legacy/Save.server.luau",
        "(OLD) stuff/Save.server.luau",
        "v1/Main.server.luau",
        "SaveBackup.server.luau"
      })
  void staleCopiesDoNotRunBesideTheLiveScripts(String path) {
    Workspace workspace = live().scripts(path).load();
    assertThat(workspace.games()).extracting(Game::isLeftover).containsExactly(false, true);
    assertThat(workspace.games().get(0).scripts()).hasSize(2);
    assertThat(paths(workspace, OWN)).contains(path);

    Game leftover = workspace.games().get(1);
    assertThat(leftover.scripts())
        .extracting(Script::role)
        .containsExactly(Script.Role.SERVER, Script.Role.MODULE);
    assertThat(leftover.scripts())
        .extracting(script -> leftover.reportsOn(script.file()))
        .containsExactly(true, false);
  }

  @Test
  void anOldFolderInsideAServiceStillRuns() {
    Game game =
        new Folder()
            .scripts("ServerScriptService/Main.lua", "ServerScriptService/Old/Save.lua")
            .game();
    assertThat(roles(game))
        .containsExactly("ServerScriptService.Main SERVER", "ServerScriptService.Old.Save SERVER");
  }

  @Test
  void unrelatedProjectsStayApart() {
    Workspace workspace =
        new Folder()
            .place("a/default.project.json", "'ServerScriptService': {'$path': 'src'}")
            .place("b/default.project.json", "'ServerScriptService': {'$path': 'src'}")
            .scripts(
                "a/src/A.server.luau",
                "a/Extra.server.luau",
                "b/src/B.server.luau",
                "c/C.lua",
                "d/D.lua")
            .load();
    assertThat(workspace.games())
        .extracting(game -> game.name() + game.scripts().size())
        .containsExactly("a2", "b1", "c1", "d1");
  }

  @Test
  void exportedPlacesShareWhatLiesBesideThem() {
    Workspace workspace =
        new Folder()
            .scripts("Lobby/ServerScriptService/A.lua", "Match/ServerScriptService/B.lua")
            .modules("ReplicatedStorage/Items.lua")
            .load();
    assertThat(workspace.games())
        .flatExtracting(Folder::roles)
        .containsExactly(
            "ServerScriptService.A SERVER",
            "ReplicatedStorage.Items MODULE",
            "ServerScriptService.B SERVER",
            "ReplicatedStorage.Items MODULE");
  }

  @Test
  void toolFoldersAndBuildOutputAreLeftOut() {
    Game game =
        new Folder()
            .file("pom.xml", "")
            .scripts(
                "Main.lua",
                "target/classes/Main.lua",
                ".lune/build.luau",
                "node_modules/x/y.lua",
                "._Main.lua",
                "types.d.luau")
            .game();
    assertThat(roles(game)).containsExactly("ServerScriptService.Main SERVER");
  }
}
