package dev.saveproof.game;

import static dev.saveproof.game.Folder.paths;
import static dev.saveproof.game.Folder.roles;
import static dev.saveproof.game.Folder.script;
import static dev.saveproof.game.SourceFile.Ownership.OWN;
import static dev.saveproof.game.SourceFile.Ownership.TEST;
import static dev.saveproof.game.SourceFile.Ownership.VENDORED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnershipTest {
  private static final String PROFILE_STORE =
      "local ActiveSessionCheck, MAX_MESSAGE_QUEUE = {}, 1\nreturn {}\n";
  private static final String SIGNAL =
      "local acquireRunnerThreadAndCallEventHandler, runEventHandlerInFreeThread\n";

  private static Folder game() {
    return new Folder().serverProject().scripts("src/Main.server.luau");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/DataStore.luau",
        "src/ProfileStore.luau",
        "src/lib/Save.luau",
        "src/Modules/Util/Save.luau",
        "src/TestArea/Save.luau",
        "src/test/Save.luau",
        "src/Packages/Save.luau",
        "src/Vendor/Shop.luau",
        "src/vendor/init.luau",
        "src/AbilitySpec.luau",
        "src/SimpleTest.server.luau"
      })
  void namesAloneDoNotDisownCode(String path) {
    assertThat(paths(game().modules(path).load(), OWN)).contains(path);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/Save.spec.luau",
        "src/Save.test.lua",
        "src/Ui.story.luau",
        "src/__tests__/Save.luau",
        "src/Tests/Run.server.luau",
        "test/Save.luau"
      })
  void tests(String path) {
    assertThat(paths(game().modules(path).load(), TEST)).containsExactly(path);
  }

  @Test
  void wallyPackagesAreVendoredAndTheirExtrasLeftOut() {
    Workspace workspace =
        new Folder()
            .scripts("Main.server.luau", "Packages/_Index/a_net@1.0.0/net/examples/Demo.server.lua")
            .json(
                "Packages/_Index/a_net@1.0.0/net/default.project.json",
                "{'name': 'net', 'tree': {'$path': 'lib'}}")
            .modules("Packages/Net.lua", "Packages/_Index/a_net@1.0.0/net/lib/init.lua")
            .load();
    assertThat(roles(workspace.games().get(0)))
        .containsExactly(
            "ServerScriptService.Main SERVER",
            "ReplicatedStorage.Packages.Net MODULE",
            "ReplicatedStorage.Packages._Index.a_net@1.0.0.net MODULE");
    assertThat(paths(workspace, OWN)).containsExactly("Main.server.luau");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8})
  void aLibraryIsKnownUnderAnyNameAndAtAnyOffset(int indent) {
    Workspace workspace =
        game()
            .file("src/Saves/init.luau", " ".repeat(indent) + PROFILE_STORE)
            .modules("src/Saves/Template.luau")
            .load();
    assertThat(paths(workspace, VENDORED)).containsExactly("src/Saves/init.luau");
    assertThat(script(workspace.games().get(0), "ServerScriptService.Saves").file().library())
        .isEqualTo("ProfileStore");
  }

  @Test
  void aLibraryOfManyFilesTakesItsChildrenAlong() {
    Workspace workspace =
        game()
            .file("src/DS/init.lua", "local combinedDataStoreInfo, SaveInStudioObject")
            .modules("src/DS/Ways/Plain.lua")
            .load();
    assertThat(paths(workspace, VENDORED))
        .containsExactly("src/DS/Ways/Plain.lua", "src/DS/init.lua");
  }

  @Test
  void aPastedSignalOrOneSharedNameDoesNotHideSaveCode() {
    Workspace workspace =
        game()
            .file("src/Event.luau", SIGNAL)
            .file("src/Save.luau", SIGNAL + "service:GetDataStore('Coins')")
            .file("src/Lock.luau", "local START_SESSION_TIMEOUT = 120")
            .load();
    assertThat(paths(workspace, VENDORED)).containsExactly("src/Event.luau");
  }

  @Test
  void aLibrarysExamplesDoNotRunInTheGameThatCopiedIt() {
    Game game =
        game()
            .json("src/ps/default.project.json", "{'name': 'PS', 'tree': {'$path': 'PS.luau'}}")
            .file("src/ps/PS.luau", PROFILE_STORE)
            .scripts("src/ps/examples/Demo.server.luau")
            .game();
    assertThat(roles(game))
        .containsExactly("ServerScriptService.Main SERVER", "ServerScriptService.PS MODULE");
  }

  @Test
  void aLibraryIsOwnCodeInItsOwnRepository() {
    Workspace workspace =
        new Folder()
            .json("default.project.json", "{'tree': {'$path': 'PS.luau'}}")
            .file("PS.luau", PROFILE_STORE)
            .scripts("Demo.server.luau")
            .load();
    assertThat(paths(workspace, OWN)).containsExactly("Demo.server.luau", "PS.luau");
  }

  @Test
  void pointingAtVendoredCodeChecksIt(@TempDir Path folder) throws IOException {
    game().file("src/PS.luau", PROFILE_STORE).modules("src/ThirdParty/Net.luau").writeTo(folder);
    assertThat(paths(GameLoader.load(folder), OWN)).containsExactly("src/Main.server.luau");
    assertThat(paths(GameLoader.load(folder.resolve("src/PS.luau")), OWN))
        .containsExactly("src/PS.luau");
    assertThat(paths(GameLoader.load(folder.resolve("src/ThirdParty")), OWN))
        .containsExactly("src/ThirdParty/Net.luau");
  }

  @Test
  void aPackageIsNotReadUntilItIsNeeded(@TempDir Path folder) throws IOException {
    Workspace workspace = GameLoader.load(game().modules("src/_Index/Net.luau").writeTo(folder));
    Files.delete(folder.resolve("src/_Index/Net.luau"));
    assertThat(paths(workspace, VENDORED)).containsExactly("src/_Index/Net.luau");
    assertThatThrownBy(workspace.files().get(1)::bytes)
        .isInstanceOf(GameException.class)
        .hasMessageEndingWith("Net.luau does not exist");
  }

  @Test
  void aLibraryIsOwnCodeInAPlaceThatBearsItsName() {
    String project = "{'name': '%s', 'tree': {'ServerScriptService': {'$path': 'src'}}}";
    Folder folder = game().file("src/PS.luau", PROFILE_STORE).file("src/Event.luau", SIGNAL);
    folder.json("default.project.json", project.formatted("profile-store"));
    assertThat(paths(folder.load(), VENDORED)).containsExactly("src/Event.luau");
    folder.json("default.project.json", project.formatted("ProfileStore demo"));
    assertThat(paths(folder.load(), VENDORED)).containsExactly("src/Event.luau", "src/PS.luau");
  }

  @Test
  void aLibraryAmongPackagesStaysVendoredInAPlaceOfItsName() {
    Folder folder =
        game().scripts("src/Main.server.luau").file("src/Packages/PS.luau", PROFILE_STORE);
    folder.json(
        "default.project.json",
        "{'name': 'ProfileStore', 'tree': {'ServerScriptService': {'$path': 'src'}}}");
    assertThat(paths(folder.load(), VENDORED)).containsExactly("src/Packages/PS.luau");
  }

  @Test
  void whatWasBuiltFromAProjectIsCheckedOnlyByName(@TempDir Path folder) throws IOException {
    String generated = "-- Generated from src. DO NOT EDIT.\nprint(1)";
    game()
        .scripts("dist/All.server.luau", "extras/build/Walls.server.luau")
        .file("Paste.server.luau", generated)
        .file("src/Net.server.luau", generated)
        .file("Caves.server.luau", "-- Caves are generated here.")
        .writeTo(folder);
    assertThat(paths(GameLoader.load(folder), OWN))
        .containsExactly(
            "Caves.server.luau",
            "extras/build/Walls.server.luau",
            "src/Main.server.luau",
            "src/Net.server.luau");
    assertThat(paths(GameLoader.load(folder.resolve("dist")), OWN))
        .containsExactly("All.server.luau");
  }

  @Test
  void buildOutputIsCheckedWhenItsSourcesAreNotThere() {
    Workspace workspace = new Folder().serverProject().scripts("dist/All.server.luau").load();
    assertThat(paths(workspace, OWN)).containsExactly("dist/All.server.luau");
  }
}
