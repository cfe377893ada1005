package dev.saveproof.game;

import static dev.saveproof.game.Folder.node;
import static dev.saveproof.game.Folder.roles;
import static dev.saveproof.game.Folder.script;
import static dev.saveproof.game.Folder.unread;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RojoTreeTest {
  @Test
  void rolesFollowClassAndContainer() {
    Game game =
        new Folder()
            .place(
                "default.project.json",
                """
            'ServerScriptService': {'$path': 'a'}, 'ServerStorage': {'$path': 'a'},
            'StarterPlayer': {'StarterPlayerScripts': {'$path': 'a'}}""")
            .scripts("a/C.client.luau", "a/M.lua", "a/P.plugin.luau", "a/S.server.luau")
            .game();
    assertThat(roles(game))
        .containsExactly(
            "ServerScriptService.C DORMANT",
            "ServerScriptService.M MODULE",
            "ServerScriptService.P DORMANT",
            "ServerScriptService.S SERVER",
            "ServerStorage.C DORMANT",
            "ServerStorage.M MODULE",
            "ServerStorage.P DORMANT",
            "ServerStorage.S DORMANT",
            "StarterPlayer.StarterPlayerScripts.C CLIENT",
            "StarterPlayer.StarterPlayerScripts.M MODULE",
            "StarterPlayer.StarterPlayerScripts.P DORMANT",
            "StarterPlayer.StarterPlayerScripts.S DORMANT");
    assertThat(game.scripts()).allMatch(Script::mapped);
  }

  @Test
  void anInitScriptStandsForItsFolder() {
    Game game =
        new Folder()
            .serverProject()
            .scripts("src/Main/init.server.luau")
            .modules("src/Main/Data.luau")
            .game();
    assertThat(roles(game))
        .containsExactly("ServerScriptService.Main SERVER", "ServerScriptService.Main.Data MODULE");
  }

  @Test
  void anInitScriptMappedOntoAServiceRunsInsideIt() {
    Game game =
        new Folder()
            .serverProject()
            .scripts("src/init.server.luau")
            .modules("src/Data.luau")
            .game();
    assertThat(roles(game))
        .containsExactly("ServerScriptService.src SERVER", "ServerScriptService.src.Data MODULE");
  }

  @Test
  void runContextsHoldUntilTheNextNestedProject() {
    Game game =
        new Folder()
            .json(
                "default.project.json",
                "{'emitLegacyScripts': false, 'tree': {'$className': 'DataModel', 'ReplicatedStorage': {'$path': 'src'}}}")
            .json("src/kit/default.project.json", "{'name': 'Kit', 'tree': {'$path': 'lib'}}")
            .scripts("src/A.server.luau", "src/B.client.luau", "src/kit/lib/C.server.luau")
            .game();
    assertThat(roles(game))
        .containsExactly(
            "ReplicatedStorage.A SERVER",
            "ReplicatedStorage.B CLIENT",
            "ReplicatedStorage.Kit.C DORMANT");
  }

  @Test
  void metaFilesSetClassesPropertiesAndAttributes() {
    Game game =
        new Folder()
            .serverProject()
            .scripts("src/Off.server.luau", "src/Tool/Ui.server.luau")
            .json(
                "src/Off.meta.json",
                "{'properties': {'Disabled': true}, 'attributes': {'Rate': {'Float64': 2}}}")
            .json("src/Tool/Ui.meta.jsonc", "{'properties': {'RunContext': {'Enum': 2}}}")
            .json("src/Tool/init.meta.json", "{'className': 'Tool'}")
            .game();
    assertThat(roles(game))
        .containsExactly("ServerScriptService.Off DORMANT", "ServerScriptService.Tool.Ui CLIENT");
    assertThat(node(game, "ServerScriptService.Off").attributes()).isEqualTo(Map.of("Rate", 2.0));
    assertThat(node(game, "ServerScriptService.Tool").className()).isEqualTo("Tool");
  }

  @Test
  void syncRulesComeBeforeTheDefaults() {
    Game game =
        new Folder()
            .json(
                "default.project.json",
                """
            {'syncRules': [{'pattern': '*.run.luau', 'exclude': '**/No*', 'use': 'serverScript', 'suffix': '.run.luau'}],
             'tree': {'$className': 'DataModel', 'ServerScriptService': {'$path': 'src'}}}""")
            .scripts("src/Go.run.luau", "src/No.run.luau")
            .game();
    assertThat(roles(game))
        .containsExactly("ServerScriptService.Go SERVER", "ServerScriptService.No.run MODULE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      '**/Extra.luau'             | true
      '*.luau', '!**/Main*'       | true
      'src/{a,b}'                 | true
      'src/[a-c]/Ex?ra.*'         | true
      'src/[!a]/**'               | false
      'Extra.luau'                | false
      '**/Extra.luau', '!src/a/*' | false
      """)
  void ignoreGlobs(String globs, boolean isIgnored) {
    Game game =
        new Folder()
            .json(
                "default.project.json",
                "{'globIgnorePaths': ["
                    + globs
                    + "], 'tree': {'$className': 'DataModel', 'ServerScriptService': {'$path': 'src'}}}")
            .scripts("src/Main.server.luau")
            .modules("src/a/Extra.luau")
            .load()
            .games()
            .get(0);
    assertThat(game.scripts()).hasSize(isIgnored ? 1 : 2);
  }

  @Test
  void modelsAndTextBecomeInstances() {
    Game game =
        new Folder()
            .serverProject()
            .scripts("src/Main.server.luau")
            .file("src/Motd.txt", "é\r\n")
            .json(
                "src/Net.model.json",
                "{'ClassName': 'Model', 'Children': [{'name': 'Max', 'className': 'IntValue', 'properties': {'Value': 3}}]}")
            .game();
    assertThat(node(game, "ServerScriptService.Net").className()).isEqualTo("Model");
    assertThat(node(game, "ServerScriptService.Net.Max").properties())
        .isEqualTo(Map.of("Value", 3.0));
    assertThat(node(game, "ServerScriptService.Motd").properties())
        .isEqualTo(Map.of("Value", "Ã©\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "json|{\"a\": [1, true], \"b\": \"x\\\"\\n\"}",
        "toml|'a = [1, true]\nb = \"x\\\"\\n\"'",
        "yaml|'a: [1, true]\nb: \"x\\\"\\n\"'"
      })
  void dataFilesAreModules(String extension, String text) {
    Workspace workspace =
        new Folder()
            .serverProject()
            .scripts("src/Main.server.luau")
            .file("src/Data." + extension, text)
            .load();
    SourceFile data = script(workspace.games().get(0), "ServerScriptService.Data").file();
    assertThat(new String(data.bytes(), UTF_8))
        .isEqualTo("return {[\"a\"]={1.0,true,},[\"b\"]=\"x\\u{22}\\u{a}\",}\n");
    assertThat(data.parse().error()).isNull();
    assertThat(workspace.files()).doesNotContain(data);
  }

  @Test
  void invalidDataFailsWhenRequired() {
    Game game =
        new Folder()
            .serverProject()
            .scripts("src/Main.server.luau")
            .file("src/Data.json", "{")
            .game();
    assertThat(new String(script(game, "ServerScriptService.Data").file().bytes(), UTF_8))
        .startsWith("error(\"Data.json is not valid JSON");
  }

  @Test
  void whatIsNotReadIsUnknownAndListed() {
    Workspace workspace =
        new Folder()
            .place(
                "default.project.json",
                """
            'ServerScriptService': {'$path': 'src', 'Packages': {'$path': 'Packages'}, 'Extra': {'$path': {'optional': 'extra'}}}""")
            .scripts("src/Main.server.luau")
            .file("src/Shop.rbxm", "")
            .file("Game.rbxl", "")
            .file("src/Bad.model.json", "{")
            .json(
                "src/Inline.model.json",
                "{'className': 'Script', 'properties': {'Source': 'print(1)'}}")
            .load();
    assertThat(node(workspace.games().get(0), "ServerScriptService").children())
        .filteredOn(GameNode::isUnknown)
        .extracting(GameNode::name)
        .containsExactly("Bad", "Inline", "Shop", "Packages");
    assertThat(unread(workspace))
        .containsExactly(
            "Game.rbxl PLACE_FILE",
            "Packages MISSING_PACKAGES",
            "src/Bad.model.json INVALID_FILE",
            "src/Inline.model.json MODEL_FILE",
            "src/Shop.rbxm INVALID_FILE");
  }

  @Test
  void aProjectAsSavedOnWindowsReadsTheSame() {
    Game game =
        new Folder()
            .json(
                "default.project.json",
                "\uFEFF{ // mine\r\n'tree': {'$className': 'DataModel', 'ServerScriptService': {'$path': '.\\\\SRC\\\\server',},},\r\n}")
            .scripts("src/server/Main.server.luau")
            .game();
    assertThat(roles(game)).containsExactly("ServerScriptService.Main SERVER");
  }

  @Test
  void aProjectCanMapItsOwnFolder() {
    Game game =
        new Folder()
            .place("default.project.json", "'ServerScriptService': {'$path': '.'}")
            .scripts("Main.server.luau")
            .game();
    assertThat(roles(game)).containsExactly("ServerScriptService.Main SERVER");
  }
}
