package dev.saveproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitCommandTest {
  private static final String TEMPLATE = "'ServerScriptService':{'Server':{'$path':'src/server'}}";

  @TempDir Path folder;

  @Test
  void whatItInstallsHasNoFindingAndHolds() throws IOException {
    project("default.project.json", TEMPLATE);
    assertThat(installsIn("src/server").out())
        .contains("Created src/server/PlayerData.luau", "Next:", "Sync default.project.json");
    Invocation check = Invocation.in(folder, "check", "--min-level", "note");
    assertThat(check.out()).startsWith("No findings in 2 scripts").doesNotContain("undecided");
    assertThat(check.status()).isZero();
    Invocation verify = Invocation.in(folder, "verify");
    assertThat(verify.out()).contains(": 13 held.");
    assertThat(verify.status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "README.md, ServerScriptService",
    "Loose.server.lua, ServerScriptService",
    "src/server/Main.server.lua, src/server",
    "ServerScriptService/Main.lua, ServerScriptService",
    "my game/ServerScriptService/Main.lua, my game/ServerScriptService"
  })
  void aPlainFolderGetsThemWithItsServerScripts(String file, String expected) throws IOException {
    write(file, "print(1)");
    assertThat(installsIn(expected).out()).contains("paste PlayerData");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'ServerScriptService':{'$path':'code'} | code",
        "'ServerScriptService':{'A':{'$path':'ServerPackages'},'B':{'$path':'game'}} | game",
        "'ServerScriptService':{'A':{'$path':'pets'},'B':{'$path':'src/Server'}} | src/Server",
        "'ServerScriptService':{'A':{'$path':'A.lua'},'B':{'$path':{'optional':'b'}}} | b"
      })
  void aProjectSaysWhereTheyGo(String tree, String expected) throws IOException {
    project("game.project.json", tree);
    installsIn(expected);
  }

  @Test
  void aProjectMayMapAFolderOfServices() throws IOException {
    project("default.project.json", "'$path':'src'");
    write("src/ServerScriptService/init.meta.json", "{\"className\":\"ServerScriptService\"}");
    installsIn("src/ServerScriptService");
  }

  @Test
  void theProjectMayLieAboveOrBelow() throws IOException {
    project("game/default.project.json", TEMPLATE);
    write("game/src/server/init.server.luau", "print(1)");
    installsIn("game/src/server");
    assertThat(Invocation.in(folder, "init", "game/src").out()).contains("Already there");
  }

  @Test
  void aNewFolderIsCreated() {
    installsIn("my game/ServerScriptService", "my game");
  }

  @Test
  void severalPlacesNeedAChoice() throws IOException {
    project("lobby.project.json", "'ServerScriptService':{'$path':'lobby'}");
    project("match.project.json", "'ServerScriptService':{'$path':'match'}");
    refuses("several places");
    installsIn("match", "match.project.json");
  }

  @Test
  void aSecondRunChangesNothing() throws IOException {
    installsIn("ServerScriptService");
    Path module = folder.resolve("ServerScriptService/PlayerData.luau");
    String checkedOut = Files.readString(module).replace("\n", "\r\n");
    Files.writeString(module, checkedOut);
    assertThat(installsIn("ServerScriptService").out()).doesNotContain("Created");
    assertThat(Files.readString(module)).isEqualTo(checkedOut);
    refuses("already uses the module's data store", "ServerScriptService/Other");
  }

  @ParameterizedTest
  @CsvSource({"PlayerData.luau", "playerdata.lua", "PlayerData/init.lua", "CoinShop.server.luau"})
  void nothingIsOverwrittenOrShadowed(String name) throws IOException {
    project("default.project.json", TEMPLATE);
    write("src/server/" + name, "return 1");
    refuses("never overwrites");
    assertThat(folder.resolve("src/server/" + name)).hasContent("return 1");
    installsIn("src/server/Saves", "src/server/Saves");
  }

  @Test
  void theGamesReceiptHandlerIsNotDisplaced() throws IOException {
    write("server/Shop.server.lua", "game.MarketplaceService.ProcessReceipt = print");
    assertThat(Invocation.in(folder, "init").out()).contains("Left out", "server/Shop.server.lua");
    assertThat(folder.resolve("server/PlayerData.luau")).exists();
    assertThat(folder.resolve("server/CoinShop.server.luau")).doesNotExist();
  }

  @Test
  void nothingIsLeftWhereItWouldNotRun() throws IOException {
    project("default.project.json", TEMPLATE + ",'ReplicatedStorage':{'$path':'src/shared'}");
    refuses("would not run", "src/shared");
    refuses("would not run", "unmapped");
    project("default.project.json", "'ServerScriptService':{'$path':'out/server'}");
    refuses("maps no source folder");
  }

  @Test
  void aProjectThatMapsFilesSinglyIsToldOfAMappingThatWorks() throws IOException {
    String main = "'Main':{'$path':'src/server/Main.server.lua'}";
    write("src/server/Main.server.lua", "print(1)");
    project("default.project.json", "'ServerScriptService':{" + main + "}");
    refuses("\"Saves\": {\"$path\": \"saves\"}");
    project(
        "default.project.json", "'ServerScriptService':{" + main + ",'Saves':{'$path':'saves'}}");
    installsIn("saves");
  }

  @Test
  void badInputIsRefused() throws IOException {
    write("notes.txt", "");
    refuses("is a file", "notes.txt");
    refuses("is not a folder", "notes.txt/game");
    write("ServerScriptService", "");
    refuses("is in the way");
    write("default.project.json", "{");
    refuses("default.project.json is");
    write("default.project.json", "{\"tree\":{\"$path\":\"src\"}}");
    refuses("a model or a library");
  }

  private Invocation init(String... operands) {
    return Invocation.in(
        folder, Stream.concat(Stream.of("init"), Stream.of(operands)).toArray(String[]::new));
  }

  private Invocation installsIn(String expected, String... operands) {
    Invocation run = init(operands);
    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isZero();
    assertThat(folder.resolve(expected).resolve("PlayerData.luau")).isNotEmptyFile();
    assertThat(folder.resolve(expected).resolve("CoinShop.server.luau")).isNotEmptyFile();
    return run;
  }

  private void refuses(String cause, String... operands) throws IOException {
    List<Path> before = everything();
    init(operands).isRefused(cause);
    assertThat(everything()).isEqualTo(before);
  }

  private List<Path> everything() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.sorted().toList();
    }
  }

  private void project(String name, String services) throws IOException {
    write(name, ("{'tree':{'$className':'DataModel'," + services + "}}").replace('\'', '"'));
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }
}
