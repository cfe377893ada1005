package dev.saveproof.game;

import static dev.saveproof.game.Folder.MODULE;
import static dev.saveproof.game.Folder.SCRIPT;
import static dev.saveproof.game.Folder.roles;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      A.lua                                    | print(1)                        | ServerScriptService.A SERVER
      A.lua                                    | return {}                       | ServerScriptService.A MODULE
      A.lua                                    | if x then return 1 end          | ServerScriptService.A SERVER
      A.lua                                    | if x then return 1 else return 2 end | ServerScriptService.A MODULE
      A.lua                                    | print(1) return                 | ServerScriptService.A SERVER
      A.lua                                    | return { oops oops              | ServerScriptService.A MODULE
      A.luau                                   | export local x = 1              | ServerScriptService.A MODULE
      A.lua                                    | print(game.Players.LocalPlayer) | ServerScriptService.A CLIENT
      A.lua                                    | print(1) -- not LocalPlayer     | ServerScriptService.A SERVER
      A.luau                                   | require('@lune/fs')             | ServerScriptService.A DORMANT
      A.server.lua                             | return {}                       | ServerScriptService.A SERVER
      A.module.lua                             | print(1)                        | ServerScriptService.A MODULE
      A.local.luau                             | print(1)                        | ServerScriptService.A CLIENT
      export/ServerScriptService/Data/A.lua    | print(LocalPlayer)              | ServerScriptService.Data.A SERVER
      ServerStorage/Sword/A.lua                | print(1)                        | ServerStorage.Sword.A DORMANT
      Workspace/Door/A.lua                     | print(1)                        | Workspace.Door.A SERVER
      StarterGUI/A.lua                         | print(1)                        | StarterGui.A CLIENT
      StarterGui/A.lua                         | e.OnServerEvent:Connect(f)      | StarterGui.A SERVER
      StarterPlayerScripts/A.lua               | print(1)                        | StarterPlayer.StarterPlayerScripts.A CLIENT
      StarterPlayer/StarterPlayerScripts/A.lua | print(1)                        | StarterPlayer.StarterPlayerScripts.A CLIENT
      src/server/init.server.luau              | print(1)                        | ServerScriptService.Server SERVER
      src/shared/A.luau                        | return 1                        | ReplicatedStorage.Shared.A MODULE
      src/client/A.luau                        | print(1)                        | StarterPlayer.StarterPlayerScripts.Client.A CLIENT
      Shop/client/A.luau                       | print(1)                        | ServerScriptService.Shop.client.A CLIENT
      Chat/A.lua                               | print(1)                        | ServerScriptService.Chat.A SERVER
      """)
  void placeAndRole(String path, String source, String expected) {
    assertThat(roles(new Folder().file(path, source).game())).containsExactly(expected);
  }

  @Test
  void aFolderNamedLikeAScriptHoldsItsChildren() {
    Game game = new Folder().scripts("Main.server.lua").modules("Main/Data.lua").game();
    assertThat(roles(game))
        .containsExactly("ServerScriptService.Main SERVER", "ServerScriptService.Main.Data MODULE");
  }

  @Test
  void scriptsOfOneNameAreBothKept() {
    assertThat(roles(new Folder().scripts("Shop.client.lua", "Shop.server.lua").game()))
        .containsExactly("ServerScriptService.Shop CLIENT", "ServerScriptService.Shop SERVER");
  }

  @Test
  void theSidesOfAModuleStayInsideIt() {
    assertThat(roles(new Folder().modules("src/Kit/init.lua", "src/Kit/Shared/Util.lua").game()))
        .containsExactly(
            "ServerScriptService.src.Kit MODULE", "ServerScriptService.src.Kit.Shared.Util MODULE");
  }

  @Test
  void aMetaFileCanDisableAnExportedScript() {
    Game game =
        new Folder()
            .scripts("A.server.lua")
            .json("A.meta.json", "{'properties': {'Disabled': true}}")
            .game();
    assertThat(roles(game)).containsExactly("ServerScriptService.A DORMANT");
  }

  @Test
  void aBrokenFileAmongMarkedScriptsIsAModule() {
    Game game = new Folder().scripts("Main.server.luau").file("Data.luau", "local = ").game();
    assertThat(roles(game)).contains("ServerScriptService.Data MODULE");
  }

  @Test
  void manyFilesGetTheirRolesInOrder() {
    Folder folder = new Folder();
    for (int i = 100; i < 200; i++) {
      folder.file("F" + i + ".lua", i % 2 == 0 ? MODULE : SCRIPT);
    }
    assertThat(roles(folder.game()))
        .hasSize(100)
        .isSorted()
        .allMatch(role -> role.matches(".*([02468] MODULE|[13579] SERVER)"));
  }
}
