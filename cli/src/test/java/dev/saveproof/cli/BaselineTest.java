package dev.saveproof.cli;

import static dev.saveproof.cli.TestGame.STORE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineTest {
  private static final String NEWS =
      STORE
          + """
          local function banner()
            return store:GetAsync("Banner")
          end
          local function motto()
            return store:GetAsync("Motto")
          end
          print(banner(), motto())
          """;

  @TempDir Path folder;
  private TestGame game;
  private Path file;

  @BeforeEach
  void recordTheFindings() {
    game = new TestGame(folder).write("saveproof.toml", "").write("A.server.luau", NEWS);
    file = folder.resolve("saveproof.baseline.json");
    assertThat(game.check("--write-baseline").status()).isZero();
  }

  @Test
  void theFileIsVersionedAndHoldsNoLineNumbers() {
    assertThat(file)
        .hasContent(
            """
            {
              "version": 1,
              "findings": [
                {"path": "A.server.luau", "rule": "unprotected-call", "function": "banner", "code": "return store:GetAsync(\\"Banner\\")", "reported": "store:GetAsync"},
                {"path": "A.server.luau", "rule": "unprotected-call", "function": "motto", "code": "return store:GetAsync(\\"Motto\\")", "reported": "store:GetAsync"}
              ]
            }
            """);
  }

  @Test
  void knownFindingsAreCountedAndCanBeShown() {
    assertThat(game.check())
        .isEqualTo(
            new Invocation(
                0,
                "No new findings in 1 script (not reporting on 2 findings in the baseline).\n",
                ""));
    assertThat(game.findings("--no-baseline")).hasSize(2);
  }

  @Test
  void findingsAreKnownAgainAfterEditsAroundThem() throws IOException {
    String moved =
        "\uFEFF-- News\r\n\r\n" + NEWS.indent(4).replace("\n", " -- why\r\n").replace('"', '\'');
    assertThat(game.write("A.server.luau", moved).findings()).isEmpty();
    assertThat(game.write("A.server.luau", NEWS.replace("store", "news")).findings()).isEmpty();
    assertThat(game.write("A.server.luau", NEWS.replace("motto", "slogan")).findings()).isEmpty();
    assertThat(game.write("A.server.luau", NEWS.replace("c(\"", "c(\n\"")).findings()).isEmpty();
    Files.delete(folder.resolve("A.server.luau"));
    assertThat(game.write("news/B.server.luau", NEWS).findings()).isEmpty();
  }

  @Test
  void aNewFindingIsReportedEvenBesideItsTwin() {
    game.write("A.server.luau", NEWS.replace("motto()\n", "motto()\n  store:GetAsync('New')\n"));
    assertThat(game.findings()).containsExactly("error unprotected-call A.server.luau:6");
    assertThat(game.write("A.server.luau", NEWS).write("Copy.server.luau", NEWS).findings())
        .hasSize(2)
        .allMatch(line -> line.contains("Copy.server.luau"));
  }

  @Test
  void aMendedFindingExcusesNoOther() {
    String mended = NEWS.replace("store:GetAsync(\"Motto\")", "'Hello'");
    assertThat(game.write("A.server.luau", mended).check().out())
        .contains("1 finding in the baseline is gone");
    assertThat(game.write("A.server.luau", mended + "print(store:GetAsync('New'))").findings())
        .containsExactly("error unprotected-call A.server.luau:9");
  }

  @Test
  void writingForAPartOfTheGameKeepsTheRest() {
    game.write("B.server.luau", NEWS).write("C.server.luau", NEWS);
    game.check("B.server.luau", "--write-baseline");
    assertThat(game.findings()).hasSize(2).allMatch(line -> line.contains("C.server.luau"));
    game.write("A.server.luau", "").check("--write-baseline");
    assertThat(file).content().contains("B.server", "C.server").doesNotContain("A.server");
  }

  @Test
  void aNamedBaselineWorksFromAnyFolder() throws IOException {
    Files.delete(file);
    game.check("--baseline", "ci/known.json").isRefused("does not exist");
    game.check("--baseline", "ci/known.json", "--write-baseline");
    assertThat(game.findings()).hasSize(2);
    assertThat(new TestGame(folder.resolve("ci")).findings("..", "--baseline=known.json"))
        .isEmpty();
  }

  @Test
  void aFileThatIsNoBaselineIsRefusedAndKept() throws IOException {
    game.check("--write-baseline", "--baseline", "A.server.luau").isRefused("not valid JSON");
    assertThat(folder.resolve("A.server.luau")).hasContent(NEWS);
    String good = Files.readString(file);
    game.write(file.toString(), "{\"name\": 1}")
        .check("--write-baseline")
        .isRefused("not a baseline");
    game.write(file.toString(), good.replace(": 1", ": 2")).check().isRefused("update saveproof");
    game.write(file.toString(), good.replace("\"code\"", "\"cod\"")).check().isRefused("`code`");
    game.write(file.toString(), good.replace("    {", "<<<<<<< HEAD\n{"))
        .check()
        .isRefused("line 4");
    game.check("--write-baseline", "--watch").isRefused("hide each new finding");
  }
}
