package dev.saveproof.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FixCommandTest {
  private static final String RULE = "default-on-failed-load";
  private static final String GAME =
      """
      local Players = game:GetService("Players")
      local store = game:GetService("DataStoreService"):GetDataStore("Coins")
      local coins = {}
      Players.PlayerAdded:Connect(function(player)
      	local ok, saved = pcall(store.GetAsync, store, player.UserId)
      	coins[player] = ok and saved or 0
      end)
      Players.PlayerRemoving:Connect(function(player)
      	print(pcall(store.SetAsync, store, player.UserId, coins[player]))
      end)""";

  @TempDir Path folder;

  private Path script(String name, String bytes) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes.getBytes(ISO_8859_1));
  }

  @Test
  void aWriteWithNothingToFixStillClearsTheDraftOfAKilledRun() throws IOException {
    script("server/A.server.luau", "print(1)");
    Path draft = script("server/.saveproof-2000000001-1", "half");
    assertThat(Invocation.in(folder, "fix").err()).contains("Nothing to fix");
    assertThat(draft).exists();
    assertThat(Invocation.in(folder, "fix", "server", "--write").err())
        .contains("`saveproof check server`");
    assertThat(draft).doesNotExist();
  }

  private static byte[] diffIn(Path directory, String path) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PrintStream err = new PrintStream(new ByteArrayOutputStream(), true, UTF_8);
    Main.run(
        List.of("fix", path, "--rule", RULE),
        new Terminal(out, err, directory, Map.of(), null, false));
    return out.toByteArray();
  }

  private static void git(Path directory, byte[] input, String... args) throws Exception {
    Process git;
    try {
      git =
          new ProcessBuilder(
                  Stream.concat(Stream.of("git", "-c", "core.autocrlf=false"), Stream.of(args))
                      .toList())
              .directory(directory.toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException absent) {
      Assumptions.abort("git is not installed");
      return;
    }
    try (OutputStream in = git.getOutputStream()) {
      in.write(input);
    }
    String said = new String(git.getInputStream().readAllBytes(), UTF_8);
    assertThat(git.waitFor()).as(said).isZero();
  }

  static Stream<org.junit.jupiter.params.provider.Arguments> filesAsPeopleSaveThem() {
    return Stream.of(
        arguments("Main.server.luau", GAME + "\n"),
        arguments("my game/Main.server.luau", GAME),
        arguments("Main.server.luau", GAME.replace("\n", "\r\n")),
        arguments("Main.server.luau", "\u00ef\u00bb\u00bf" + GAME.replace("\n", "\r\n") + "\r\n"),
        arguments(
            "sauvegard\u00e9 ici/Main.server.luau", GAME.replace("or 0", "or 0 -- d\u00e9faut")));
  }

  @ParameterizedTest
  @MethodSource("filesAsPeopleSaveThem")
  void gitAppliesTheDiffAndGetsWhatWriteWrites(String name, String source) throws Exception {
    assumeTrue(
        Charset.forName(System.getProperty("sun.jnu.encoding")).newEncoder().canEncode(name));
    git(folder, new byte[0], "init", "-q");
    Path file = script("sub/" + name, source);
    Path directory = folder.resolve("sub");
    byte[] diff = diffIn(directory, ".");
    assertThat(file).hasBinaryContent(source.getBytes(ISO_8859_1));

    git(directory, diff, "apply");
    byte[] applied = Files.readAllBytes(file);
    script("sub/" + name, source);
    Invocation written = Invocation.in(directory, "fix", "--write", "--rule", RULE);

    assertThat(written.status()).isZero();
    assertThat(file).hasBinaryContent(applied);
    assertThat(new String(applied, ISO_8859_1))
        .startsWith(source.substring(0, 40))
        .contains("Kick")
        .endsWith(source.substring(source.length() - 6));
  }

  @Test
  void aGameOutsideTheWorkingDirectoryGetsADiffForItsOwnFolder() throws Exception {
    Path file = script("game/Main.server.luau", GAME);
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    assertThat(Invocation.in(elsewhere, "fix", "../game", "--rule", RULE).err())
        .contains("`git apply` in ../game.");
    git(file.getParent(), diffIn(elsewhere, "../game"), "apply");
    assertThat(file).content().contains("Kick");
  }

  @Test
  void theReportSaysWhatWasShownAndASecondRunChangesNothing() throws IOException {
    Path file = script("Main.server.luau", GAME);
    Invocation first = Invocation.in(folder, "fix", "--write");
    byte[] fixed = Files.readAllBytes(file);
    Invocation second = Invocation.in(folder, "fix", "--write");

    assertThat(first.out()).startsWith("--- a/Main.server.luau\n");
    assertThat(first.err())
        .contains(
            "verified[" + RULE + "]",
            "Main.server.luau:5",
            "on a failed load; now holds",
            "Wrote 1 file.");
    assertThat(second.out()).isEmpty();
    assertThat(file).hasBinaryContent(fixed);
    assertThat(Invocation.in(folder, "check").out()).doesNotContain(RULE, "missing-bind-to-close");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void writingKeepsLinksAndPermissions() throws IOException {
    Path real = script("shared/Main.server.luau", GAME);
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwxr-----"));
    Path link =
        Files.createSymbolicLink(
            Files.createDirectory(folder.resolve("game")).resolve("Main.server.luau"), real);

    Invocation.in(link.getParent(), "fix", "--write", "--rule", RULE);

    assertThat(link).isSymbolicLink().content().contains("Kick");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rwxr-----");
    assertThat(real.getParent().toFile().list()).containsExactly("Main.server.luau");
  }

  @Test
  void aPlaceFileGetsADiffAndIsNeverRewritten() throws IOException {
    String place =
        """
        <roblox version="4"><Item class="ServerScriptService" referent="a"><Properties><string name="Name">ServerScriptService</string></Properties>
        <Item class="Script" referent="b"><Properties><string name="Name">Main</string>
        <ProtectedString name="Source"><![CDATA[SOURCE]]></ProtectedString></Properties></Item></Item></roblox>
        """
            .replace("SOURCE", GAME);
    Path file = script("Game.rbxlx", place);

    Invocation shown = Invocation.in(folder, "fix", "Game.rbxlx", "--rule", RULE);
    Invocation written = Invocation.in(folder, "fix", "Game.rbxlx", "--rule", RULE, "--write");

    assertThat(shown.out()).contains("Game.rbxlx/ServerScriptService.Main", "Kick");
    assertThat(shown.err()).contains("in Studio");
    assertThat(written.err()).contains("never rewritten");
    assertThat(written.status()).isEqualTo(1);
    assertThat(file).hasContent(place);
  }

  @Test
  void whatTheUserHasSilencedGetsNoFix() throws IOException {
    script(
        "allowed/Main.server.luau",
        GAME.replace("\tlocal ok", "\t-- saveproof: allow(" + RULE + ") a test place\n\tlocal ok"));
    script("off/Main.server.luau", GAME);
    script("off/saveproof.toml", "version = 1\n[rules]\n" + RULE + " = \"off\"\n");
    for (String game : List.of("allowed", "off")) {
      Invocation run = Invocation.in(folder.resolve(game), "fix", "--rule", RULE);
      assertThat(run.err()).startsWith("Nothing to fix.");
      assertThat(run.out()).isEmpty();
      assertThat(run.status()).isZero();
    }
  }

  @Test
  void jsonHasEachFixAndTheDiff() throws IOException {
    script("Main.server.luau", GAME);
    Invocation run = Invocation.in(folder, "fix", "--rule", RULE, "--format", "json");
    assertThat(run.out())
        .contains(
            "\"rule\": \"" + RULE + "\"",
            "\"path\": \"Main.server.luau\"",
            "\"status\": \"verified\"",
            "\"written\": false",
            "\"diff\": \"--- a/Main");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aRuleWithoutAFixIsRefused() {
    Invocation.in(folder, "fix", "--rule", "syntax-error").isRefused("has no fix");
    Invocation.in(folder, "fix", "--rule", "unprotected-cal")
        .isRefused("did you mean `unprotected-call`");
  }
}
