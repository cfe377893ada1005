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
import org.junit.jupiter.params.provider.ValueSource;

/** Both engines together, on real scripts. */
class VerifyCommandTest {
  private static final String GAME =
      """
      local Players = game:GetService("Players")
      local store = game:GetService("DataStoreService"):GetDataStore("Coins")
      local coins = {}
      Players.PlayerAdded:Connect(function(player)
        local ok, saved = pcall(store.GetAsync, store, player.UserId)
        %s
      end)
      Players.PlayerRemoving:Connect(function(player)
        if coins[player] then pcall(store.SetAsync, store, player.UserId, coins[player]) end
      end)
      """;
  private static final String WIPES = GAME.formatted("coins[player] = ok and saved or 0");
  private static final String HOLDS =
      GAME.formatted("if ok then coins[player] = saved or 0 else player:Kick() end");

  @TempDir Path folder;

  @Test
  void aGameThatIsWhollyExcludedIsRefusedForThatReason() {
    new TestGame(folder).write("A.server.luau", WIPES).write("saveproof.toml", "exclude = ['*']");
    Invocation.in(folder, "verify").isRefused("saveproof.toml excludes every script");
  }

  @Test
  void aLossNamesItsWriteAndItsFindingAndReplaysExactly() throws IOException {
    write("game/Coins.server.luau", WIPES);
    Invocation verify = Invocation.in(folder, "verify", "game", "--scenario", "failed-load");
    assertThat(verify.status()).isOne();
    assertThat(verify.out())
        .contains(
            "write     game/Coins.server.luau:9",
            "cause     default-on-failed-load at game/Coins.server.luau:5:");
    assertReplays(verify);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'Coins'", "'Coins', 'live'", "'Pièces'", "'Coins' .. 2"})
  void aGameThatHoldsPasses(String store) throws IOException {
    write("Coins.server.luau", HOLDS.replace("\"Coins\"", store));
    Invocation verify = Invocation.in(folder, "verify", "--scenario", "failed-load");
    assertThat(verify.out()).endsWith("1 scenario with seed 1: 1 held.\n");
    assertThat(verify.status()).isZero();
  }

  @Test
  void aSaveThatOnlyTheAnalyzerSawMakesItInconclusive() throws IOException {
    write("Coins.server.luau", HOLDS);
    String rare =
        HOLDS
            .replace("Coins", "Pets")
            .replace("(player)\n", "(player) if player.UserId % 99991 ~= 7 then return end\n");
    write("Pets.server.luau", rare);
    Invocation verify = Invocation.in(folder, "verify", "--scenario", "failed-load");
    assertThat(verify.out()).contains("a player save in \"Pets\"", "Pets.server.luau:5");
    assertThat(verify.status()).isEqualTo(3);
  }

  @Test
  void theWorstPlaceDecidesAndIsNamedInTheReplay() throws IOException {
    for (String place : List.of("arena", "lobby")) {
      write(place + "/Coins.server.luau", place.equals("lobby") ? WIPES : HOLDS);
      write(
          place + ".project.json",
          """
          {"name": "%1$s", "tree": {"$className": "DataModel", "ServerScriptService": {"$path": "%1$s"}}}
          """
              .formatted(place));
    }
    Invocation both = Invocation.in(folder, "verify", "--scenario", "failed-load");
    assertThat(both.out()).contains("--place lobby");
    assertReplays(both);
    assertThat(
            Invocation.in(folder, "verify", "--scenario", "failed-load", "--place", "arena")
                .status())
        .isZero();
    Invocation.in(folder, "verify", "--place", "shop").isRefused("the places are: arena, lobby");
  }

  @Test
  void shardsShareTheScenariosOut() throws IOException {
    write("Coins.server.luau", HOLDS);
    Stream<String> names =
        Stream.of("1/2", "2/2")
            .map(
                shard ->
                    Invocation.in(
                        folder,
                        "verify",
                        "--scenario=failed-load,slow-load-leave",
                        "--format=json",
                        "--shard",
                        shard))
            .flatMap(run -> run.out().lines())
            .filter(line -> line.matches(" *\"name\": \"(failed-load|slow-load-leave)\","));
    assertThat(names).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void aRunOrProgressFileThatDoesNotExistIsRefused() throws IOException {
    write("Coins.server.luau", HOLDS);
    Invocation.in(folder, "verify", "--scenario", "crash", "--replay", "nonsense")
        .isRefused("nonsense");
    Invocation.in(folder, "verify", "--progress-file", "absent.luau").isRefused("absent.luau");
  }

  private void assertReplays(Invocation verify) {
    String loss = verify.out().substring(0, verify.out().indexOf("\n\n"));
    String command = loss.substring(loss.lastIndexOf("saveproof verify"));
    Invocation replay = Invocation.in(folder, command.substring("saveproof ".length()).split(" "));
    assertThat(replay.out()).startsWith(loss);
    assertThat(replay.status()).isOne();
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), text);
  }
}
