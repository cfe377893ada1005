package dev.saveproof.game;

import static dev.saveproof.game.Folder.script;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequireTest {
  private final Game game =
      new Folder()
          .place(
              "default.project.json",
              "'ServerScriptService': {'$path': 'src'}, 'ReplicatedStorage': {'Lib': {'$path': 'lib'}, 'Packages': {'$path': 'Packages'}}")
          .json(
              ".luaurc",
              "{'aliases': {'Lib': './lib', 'list': '@lib/List', 'a': '@b', 'b': '@a', 'near': 'lib', 'rs': '@game/ReplicatedStorage'}}")
          .file("src/.config.luau", "return { luau = { aliases = { near = 'Main' } } }")
          .scripts("src/Main/init.server.luau", "src/Other.server.luau")
          .modules(
              "src/Main/Child.luau",
              "src/Data.luau",
              "src/Café.luau",
              "lib/List/init.luau",
              "lib/Data.luau",
              "lib/a/Twin.luau",
              "lib/b/Twin.luau",
              "Packages/Net.lua",
              "Packages/_Index/x_net@1.0.0/net/Inner.lua",
              "src/tests/Mock.luau")
          .game();
  private final Script main = script(game, "ServerScriptService.Main");

  @ParameterizedTest
  @CsvSource({
    "./Data, ServerScriptService.Data",
    "./CafÃ©, ServerScriptService.CafÃ©",
    "@self/Child, ServerScriptService.Main.Child",
    "../ReplicatedStorage/Lib/List, ReplicatedStorage.Lib.List",
    "@game/ReplicatedStorage/Lib/Data, ReplicatedStorage.Lib.Data",
    "../lib/Data, ReplicatedStorage.Lib.Data",
    "@LIB/List, ReplicatedStorage.Lib.List",
    "@list, ReplicatedStorage.Lib.List",
    "@near/Child, ServerScriptService.Main.Child",
    "@rs/Lib/Data, ReplicatedStorage.Lib.Data"
  })
  void resolves(String path, String module) {
    assertThat(game.resolve(main, path)).isSameAs(script(game, module)).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "@",
        "Data",
        "./Child",
        "./Other",
        "./Missing",
        "@a/Data",
        "@nothing/Data",
        "../../../Data"
      })
  void doesNotResolve(String path) {
    assertThat(game.resolve(main, path)).isNull();
  }

  @Test
  void aNameMeansTheNearestModule() {
    assertThat(game.moduleNamed(main, "Data").node()).hasToString("ServerScriptService.Data");
    assertThat(game.moduleNamed(script(game, "ReplicatedStorage.Lib.List"), "Data").node())
        .hasToString("ReplicatedStorage.Lib.Data");
    assertThat(game.moduleNamed(main, "Net").node()).hasToString("ReplicatedStorage.Packages.Net");
  }

  @Test
  void aNameMayEndOneThatSpellsOutItsPlace() {
    Game flat =
        GameLoader.inMemory(
                Map.of(
                    "Main.server.lua", "print(1)",
                    "Server_Core_Shop.lua", "return {}",
                    "Workshop.lua", "return {}"))
            .games()
            .get(0);
    Script from = script(flat, "ServerScriptService.Main");
    assertThat(flat.moduleNamed(from, "Shop").node().name()).isEqualTo("Server_Core_Shop");
    assertThat(flat.moduleNamed(from, "shop")).isNull();
  }

  @Test
  void argonsSourceFileStandsForItsFolder() {
    Game argon =
        GameLoader.inMemory(
                Map.of(
                    "default.project.json",
                    "{\"name\": \"a\", \"tree\": {\"$className\": \"DataModel\", \"ServerScriptService\": {\"$path\": \"src\"}}}",
                    "src/Data/.source.lua",
                    "return {}"))
            .games()
            .get(0);
    assertThat(script(argon, "ServerScriptService.Data").role()).isEqualTo(Script.Role.MODULE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Twin", "Inner", "Mock", "Other", "Missing"})
  void aDoubtfulNameMeansNothing(String name) {
    assertThat(game.moduleNamed(main, name)).isNull();
  }
}
