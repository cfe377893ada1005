package dev.saveproof.game;

import static dev.saveproof.game.Folder.MODULE;
import static dev.saveproof.game.Folder.SCRIPT;
import static dev.saveproof.game.Folder.node;
import static dev.saveproof.game.Folder.roles;
import static dev.saveproof.game.Folder.unread;
import static dev.saveproof.game.Thing.script;
import static dev.saveproof.game.Thing.service;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlaceFileTest {
  private static final String SERVER = "ServerScriptService";

  @TempDir Path folder;

  private Workspace load(Studio studio, Thing... services) throws IOException {
    return GameLoader.load(studio.save(folder.resolve("Game.rbxl"), services));
  }

  private static Thing main() {
    return script("Script", "Main", SCRIPT);
  }

  @ParameterizedTest
  @EnumSource
  void aPlaceHasTheScriptsOfItsFolder(Studio studio) throws IOException {
    String text = "-- é <&> ]]> \u001b\n" + "print(1)\n".repeat(10_000);
    Game files =
        new Folder()
            .serverProject()
            .file("src/Main/init.server.luau", text)
            .modules("src/Main/Data.luau", "src/Packages/_Index/x/Lib.luau", "src/Shop.spec.luau")
            .game();
    Thing library = new Thing("Folder", "x", script("ModuleScript", "Lib", MODULE));
    Game place =
        load(
                studio,
                service(
                    SERVER,
                    script("Script", "Main", text, script("ModuleScript", "Data", MODULE)),
                    new Thing("Folder", "Packages", new Thing("Folder", "_Index", library)),
                    script("ModuleScript", "Shop.spec", MODULE)))
            .games()
            .get(0);

    assertThat(roles(place)).isEqualTo(roles(files));
    for (int i = 0; i < files.scripts().size(); i++) {
      SourceFile file = files.scripts().get(i).file();
      assertThat(place.scripts().get(i).file().bytes()).isEqualTo(file.bytes());
      assertThat(place.scripts().get(i).file().ownership()).isEqualTo(file.ownership());
    }
    assertThat(place.resolve(place.scripts().get(0), "@self/Data"))
        .isSameAs(place.scripts().get(1));
  }

  @ParameterizedTest
  @EnumSource
  void disabledAndRunContextDecideWhatStarts(Studio studio) throws IOException {
    Workspace workspace =
        load(
            studio,
            service(
                SERVER,
                main().with("Disabled", false),
                script("Script", "Off", SCRIPT).with("Disabled", true),
                script("Script", "Ui", SCRIPT).with("RunContext", new Thing.Token(2))),
            service(
                "ReplicatedStorage",
                script("Script", "Legacy", SCRIPT).with("RunContext", new Thing.Token(0)),
                script("Script", "Runs", SCRIPT).with("RunContext", new Thing.Token(1))));

    assertThat(roles(workspace.games().get(0)))
        .containsExactly(
            "ServerScriptService.Main SERVER",
            "ServerScriptService.Off DORMANT",
            "ServerScriptService.Ui CLIENT",
            "ReplicatedStorage.Legacy DORMANT",
            "ReplicatedStorage.Runs SERVER");
  }

  @ParameterizedTest
  @EnumSource
  void instancesKeepTheirValuesAttributesAndTags(Studio studio) throws IOException {
    Studio.Bytes attributes = new Studio.Bytes().number(3, 4);
    attributes.string("Spot").number(0x11, 1).raw(new byte[12]);
    attributes.string("Price").number(0x06, 1).number(Double.doubleToLongBits(25), 8);
    attributes.string("Kind").number(0x02, 1).string("gem");
    Thing pad =
        new Thing("Part", "Pad")
            .with("AttributesSerialize", attributes.toByteArray())
            .with("Tags", "Shop\0Lit".getBytes(UTF_8))
            .with("Transparency", -0.15625f);
    Thing config =
        new Thing(
            "Folder",
            "Config",
            new Thing("IntValue", "Debt").with("Value", -5_000_000_000L),
            new Thing("IntValue", "Coins").with("Value", 7L),
            new Thing("NumberValue", "Rate").with("Value", 0.1),
            new Thing("BoolValue", "Open").with("Value", true),
            new Thing("StringValue", "Key").with("Value", "<a&b>"),
            new Thing("ObjectValue", "Target").with("Value", pad));
    config.with("Tags", new Thing.Shared("Settings"));
    Game game =
        load(studio, service("Workspace", pad), service(SERVER, main(), config)).games().get(0);

    GameNode part = node(game, "Workspace.Pad");
    assertThat(part.className()).isEqualTo("Part");
    assertThat(part.tags()).containsExactly("Shop", "Lit");
    assertThat(part.properties()).containsExactly(entry("Transparency", -0.15625));
    assertThat(part.attributes())
        .isEqualTo(Map.of("Spot", new GameNode.Datatype("Vector3"), "Price", 25.0, "Kind", "gem"));
    assertThat(node(game, SERVER + ".Config").tags()).containsExactly("Settings");
    assertThat(node(game, SERVER + ".Config").children())
        .extracting(value -> value.properties().get("Value"))
        .containsExactly(-5e9, 7.0, 0.1, true, "<a&b>", null);
    assertThat(node(game, SERVER + ".Config.Target").reference("Value")).isSameAs(part);
  }

  @Test
  void eachScriptHasAPathOfItsOwnInsideTheFile() throws IOException {
    Workspace workspace =
        load(
            Studio.LZ4,
            service(SERVER, main(), main(), script("Script", "/../../a:b", SCRIPT)),
            script("Script", "..", SCRIPT));
    List<Script> scripts = workspace.games().get(0).scripts();

    assertThat(workspace.files()).hasSize(4);
    assertThat(scripts)
        .extracting(script -> folder.resolve("Game.rbxl").relativize(script.file().path()) + "")
        .containsExactly(SERVER + ".Main", SERVER + ".Main (2)", SERVER + "._.._.._a_b", "._");
    assertThat(scripts.get(2).file().embedding())
        .isEqualTo(new SourceFile.Embedding(folder.resolve("Game.rbxl"), SERVER + "./../../a:b"));
  }

  @Test
  void aScriptInAPlaceCanBeReplacedInMemory() throws IOException {
    Workspace workspace = load(Studio.ZSTD, service(SERVER, main()));
    Files.delete(folder.resolve("Game.rbxl"));
    byte[] text = "print(2)".getBytes(UTF_8);

    SourceFile file =
        workspace.withTexts(Map.of(workspace.files().get(0).path(), text)).files().get(0);
    assertThat(file.bytes()).isEqualTo(text);
    assertThat(file.embedding()).isNotNull();
  }

  @Test
  void xmlAsPeopleSaveIt() throws IOException {
    String xml =
        """
        \uFEFF<?xml version="1.0"?><!-- <Item> -->
        <roblox><Item referent='a>b' class = 'Script'><Properties><string name="Text"/>
        <ProtectedString name="Source">a &lt; &quot;&#233;&#x41;&#27;&quot;
        b</ProtectedString></Properties></Item></roblox>
        """;
    Path file = Files.writeString(folder.resolve("M.rbxmx"), xml.replace("\n", "\r\n"));

    assertThat(GameLoader.load(file).files().get(0).bytes())
        .asString(UTF_8)
        .isEqualTo("a < \"éA\u001b\"\nb");
  }

  @ParameterizedTest
  @EnumSource
  void aProjectTakesInModelsUnderTheirFileNames(Studio studio) throws IOException {
    new Folder().serverProject().writeTo(folder);
    Path shop = studio.save(folder.resolve("src/Shop.rbxm"), new Thing("Model", "Old", main()));
    studio.save(folder.resolve("src/Tree.rbxmx"), new Thing("Model", "A", new Thing("Part", "B")));
    Workspace workspace = GameLoader.load(folder);

    assertThat(roles(workspace.games().get(0))).containsExactly(SERVER + ".Shop.Main SERVER");
    assertThat(node(workspace.games().get(0), SERVER + ".Tree.B").className()).isEqualTo("Part");
    assertThat(workspace.unread()).isEmpty();
    assertThat(GameLoader.load(shop).folder()).isEqualTo(folder);
  }

  @Test
  void aProjectCanAddToAPlace() throws IOException {
    new Folder()
        .json(
            "default.project.json",
            "{'tree': {'$path': 'Base.rbxl', 'ServerScriptService': {'$path': 'src'}}}")
        .modules("src/Data.luau")
        .writeTo(folder);
    Studio.LZ4.save(folder.resolve("Base.rbxl"), service(SERVER, main()));
    Workspace workspace = GameLoader.load(folder);

    assertThat(roles(workspace.games().get(0)))
        .containsExactly(SERVER + ".Main SERVER", SERVER + ".Data MODULE");
    assertThat(workspace.unread()).isEmpty();
  }

  @Test
  void modelsInServiceFoldersFormOneGame() throws IOException {
    Studio.XML.save(folder.resolve(SERVER + "/Main.rbxmx"), main());
    Studio.LZ4.save(folder.resolve("ServerStorage/Data.rbxm"), script("ModuleScript", "M", MODULE));

    assertThat(GameLoader.load(folder).games())
        .singleElement()
        .extracting(Folder::roles)
        .isEqualTo(List.of(SERVER + ".Main SERVER", "ServerStorage.Data MODULE"));
  }

  @Test
  void looseFilesAreGamesUnlessTheyLieBesideScripts() throws IOException {
    Studio.LZ4.save(folder.resolve("Lobby.rbxl"), service(SERVER, main()));
    Path model = Studio.LZ4.save(folder.resolve("Tool.rbxm"), main());
    Studio.LZ4.save(folder.resolve("Tree.rbxm"), new Thing("Part", "Trunk"));
    assertThat(GameLoader.load(folder).games())
        .extracting(Game::name)
        .containsExactly("Lobby", "Tool");

    new Folder().serverProject().modules("src/Data.luau").writeTo(folder);
    assertThat(unread(GameLoader.load(folder)))
        .containsExactly("Lobby.rbxl PLACE_FILE", "Tool.rbxm MODEL_FILE");
    assertThat(roles(GameLoader.load(model).games().get(0)))
        .containsExactly(SERVER + ".Main SERVER");
  }
}
