package dev.saveproof.cli;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each page's commands in order, on copies. One that names no folder of this repository runs
 * in coin-rush, as a reader would run it in their game.
 */
class DocumentedCommandsTest {
  private static final Path REPOSITORY = Path.of("..").toAbsolutePath().normalize();
  private static final String MODULE = "reference/src/main/luau";
  private static final Pattern SAVEPROOF =
      Pattern.compile("(?:[A-Z_]+=\\S+ )*(?:\\./)?saveproof ([^|>]+).*");

  /**
   * The commands that this process cannot run, each with the test, script or build that runs it or
   * makes its input.
   */
  private static final Map<String, String> RUN_ELSEWHERE =
      Map.of(
          "mvn (-B )?verify( -Dquick| -Dsnapshots.update| -pl \\S+ -am)*", ".ci/run",
          "mvn saveproof:(check|verify|fix|audit|help.*)", "maven-plugin/src/it",
          "mvn install -Dquick -DskipTests -pl maven-plugin -am", "maven-plugin/src/it",
          "mvn spotless:apply", "pom.xml",
          "mvn test -DskipTests -pl game -am -Dfuzz=(Place|Parser)",
              "game/src/test/java/dev/saveproof/game/fuzz",
          "mvn .* -Darchive .*|tools/launcher/archive/try ZIP", ".github/workflows/release.yml",
          "tools/benchmark/run .*", "tools/benchmark/src/test",
          "cd editors/vscode|npm ci|npm run package|code --install-extension \\S+",
              "editors/vscode/pom.xml",
          "mvn test .* -Dtest=GeneratedProgramsTest .*",
              "runtime/src/test/java/dev/saveproof/runtime/vm/GeneratedProgramsTest.java",
          "git add saveproof.baseline.json",
              "cli/src/test/java/dev/saveproof/cli/BaselineTest.java");

  /** What stands in for a reader's own words, and for a job that would take minutes. */
  private static final Map<String, String> STAND_INS =
      Map.ofEntries(
          entry("path/to/game", "."),
          entry("GAME", "."),
          entry("FOLDER", "."),
          entry("PATH", "."),
          entry("COMMAND", "check"),
          entry("RULE", "unprotected-call"),
          entry("SHELL", "bash"),
          entry("N", "2"),
          entry("10000", "2"),
          entry("luau/tests/conformance/basic.luau", "src/shared/Config.luau"));

  private static final String PLACE =
      """
      <roblox><Item class="ServerScriptService"><Item class="Script"><Properties>
      <string name="Name">Coins</string><ProtectedString name="Source">
      local store, coins = game:GetService("DataStoreService"):GetDataStore("Coins"), {}
      game.Players.PlayerAdded:Connect(function(p) coins[p] = store:GetAsync(p.UserId) or 0 end)
      game.Players.PlayerRemoving:Connect(function(p) store:SetAsync(p.UserId, coins[p] or 0) end)
      </ProtectedString></Properties></Item></Item></roblox>
      """;

  @TempDir Path copy;

  static Stream<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(REPOSITORY);
        Stream<Path> docs = Files.list(REPOSITORY.resolve("docs"))) {
      return Stream.concat(top, docs)
          .map(REPOSITORY::relativize)
          .filter(file -> file.toString().endsWith(".md") && !file.endsWith("CHANGELOG.md"))
          .sorted()
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyCommandDoesWhatItsPageSays(Path file) throws IOException {
    DocPage page = DocPage.read(REPOSITORY.resolve(file));
    copyOut("testdata");
    copyOut(MODULE);
    StringBuilder printed = new StringBuilder();
    for (DocPage.Command command : page.commands()) {
      Matcher own = SAVEPROOF.matcher(command.line());
      if (own.matches()) {
        String output = run(own.group(1).strip());
        assertThat(output).as("%s: %s", file, command.line()).contains(command.printed());
        printed.append(output);
      } else {
        assertThat(RUN_ELSEWHERE.entrySet())
            .withFailMessage("%s: `%s` is not in RUN_ELSEWHERE", file, command.line())
            .anyMatch(
                listed ->
                    command.line().matches(listed.getKey())
                        && Files.exists(REPOSITORY.resolve(listed.getValue())));
      }
    }
    for (String line : page.quoted()) {
      assertThat(squeeze(printed.toString()))
          .withFailMessage("%s quotes a line that its commands do not print:%n%s", file, line)
          .contains(squeeze(line));
    }
  }

  private String run(String arguments) throws IOException {
    List<String> words =
        Stream.of(arguments.split(" +")).map(word -> STAND_INS.getOrDefault(word, word)).toList();
    Path folder = copy.resolve("testdata/coin-rush");
    if (arguments.contains("testdata/") || arguments.contains(MODULE)) {
      folder = copy;
    } else if (words.contains("Game.rbxl")) {
      folder = Files.writeString(copy.resolve("Game.rbxl"), PLACE).getParent();
    }
    boolean findsFaults =
        List.of("check", "verify", "audit", "fix").contains(words.get(0))
            && Stream.of(
                    "--help", "--write", "--write-baseline", "never", MODULE, "testdata/pet-park")
                .noneMatch(words::contains)
            && (words.contains("--no-baseline")
                || !Files.exists(folder.resolve("saveproof.baseline.json")));
    Invocation run = Invocation.in(folder, words.toArray(String[]::new));
    assertThat(run.status())
        .as("saveproof %s%n%s", arguments, run.err())
        .isEqualTo(findsFaults ? 1 : 0);
    return run.out() + run.err();
  }

  private void copyOut(String folder) throws IOException {
    try (Stream<Path> files = Files.walk(REPOSITORY.resolve(folder))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path target = copy.resolve(REPOSITORY.relativize(file));
        Files.createDirectories(target.getParent());
        Files.copy(file, target);
      }
    }
  }

  private static String squeeze(String text) {
    return text.replaceAll(" +", " ").strip();
  }
}
