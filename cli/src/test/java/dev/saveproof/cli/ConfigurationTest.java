package dev.saveproof.cli;

import static dev.saveproof.cli.TestGame.STORE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest {
  private static final String FAULT = STORE + "print(store:GetAsync('x'))\n";

  @TempDir Path folder;
  private TestGame game;

  @BeforeEach
  void writeGame() {
    game =
        new TestGame(folder)
            .write("src/A.server.luau", FAULT)
            .write("src/café/B.server.luau", FAULT);
  }

  private TestGame configure(String toml) {
    return game.write("saveproof.toml", toml);
  }

  @Test
  void aLevelDecidesWhatIsShownAndWhatFails() {
    configure("version = 1\n[rules]\nunprotected-call = 'warning'\n");
    assertThat(game.findings()).hasSize(2).allMatch(line -> line.startsWith("warning "));
    assertThat(game.check().status()).isZero();
    assertThat(configure("rules.unprotected-call = 'note'").findings()).isEmpty();
    assertThat(game.findings("--min-level=note"))
        .contains("notice unprotected-call src/A.server.luau:2");
    assertThat(configure("rules = { unprotected-call = 'Off' }").findings("--min-level=note"))
        .isEmpty();
  }

  @Test
  void aRaisedRuleRunsWhereItsOwnLevelWouldNot() {
    game.write("src/C.server.luau", "-- saveproof: allow(nothing)\n");
    configure("[rules]\nunprotected-call = 'off'\nunused-suppression = 'error'");
    assertThat(game.findings("--min-level=error"))
        .containsExactly("error unused-suppression src/C.server.luau:1");
    assertThat(game.check().status()).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/café",
        "./src/café/",
        "/src/café",
        "src\\café",
        "café",
        "cafe\u0301",
        "**/café/**",
        "B.*",
        "src/**/B.server.luau",
        "**/src/{café,bar}"
      })
  void exclusionsAreReadAsInGitignore(String pattern) {
    assertThat(configure("exclude = ['" + pattern + "']").findings())
        .containsExactly("error unprotected-call src/A.server.luau:2");
    assertThat(game.check().out()).contains("in 1 script (not reporting on 1 excluded script).");
  }

  @Test
  void anExcludedScriptIsStillReadForWhatItDoes() {
    game.write("src/Stores.luau", STORE + "return store\n")
        .write("src/A.server.luau", "print(require(script.Parent.Stores):GetAsync('x'))");
    assertThat(configure("exclude = ['Stores.luau', 'café']").findings())
        .containsExactly("error unprotected-call src/A.server.luau:1");
  }

  @Test
  void anExcludedProjectIsNotOpened() {
    game.write("backup/default.project.json", "{broken").check().isRefused("backup");
    assertThat(configure("exclude = ['backup']").findings()).hasSize(2);
  }

  @Test
  void excludingEverythingDoesNotSoundClean() {
    assertThat(configure("exclude = 'src'").check().out()).startsWith("Nothing was checked");
  }

  @Test
  void theNearestFileGovernsEachGameFromAnyFolder() {
    configure("rules.unprotected-call = 'off'");
    game.write("other/saveproof.toml", "").write("other/C.server.luau", FAULT);
    assertThat(game.findings()).containsExactly("error unprotected-call other/C.server.luau:2");
    assertThat(new TestGame(folder.resolve("src/café")).findings("B.server.luau")).isEmpty();
  }

  @Test
  void theProjectNarrowsTheGameUnlessAnotherIsNamed() {
    String project = "{\"tree\": {\"ServerScriptService\": {\"$path\": \"%s\"}}}";
    game.write("default.project.json", project.formatted("src"));
    game.write("live.project.json", project.formatted("src/café"));
    assertThat(configure("project = 'live.project.json'").findings())
        .containsExactly("error unprotected-call src/café/B.server.luau:2");
    assertThat(game.findings("default.project.json")).hasSize(2);
  }

  @Test
  void notepadsFileMeansTheSameOrNamesItsEncoding() throws IOException {
    String toml = "# Réglages\r\nversion = 1\r\nexclude = [\r\n\t\"café\", # old\r\n]\r\n";
    assertThat(configure("\uFEFF" + toml).findings()).hasSize(1);
    Path file = folder.resolve("saveproof.toml");
    Files.writeString(file, toml.replace("café", "B.*"), ISO_8859_1);
    assertThat(game.findings()).hasSize(1);
    Files.writeString(file, toml, ISO_8859_1);
    game.check().isRefused("save the file as UTF-8");
    Files.writeString(file, toml, UTF_16);
    game.check().isRefused("UTF-16");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {
        "# exlude = 1;exlude = []|toml:2: no key named `exlude`; did you mean `exclude`?",
        "version = 1;;[rule];a = 1|toml:3: no key named `rule`; did you mean `rules`?",
        "colour = true|the keys are version, project, exclude, rules",
        "[rules];'unprotected_call' = 'off'|:2: no rule named `unprotected_call`; did you mean `unprotected-call`?",
        "[rules];syntax-error = 'warn'|:2: no level named `warn`; did you mean `warning`?",
        "[rules];syntax-error = false|:2: a rule is \"error\", \"warning\", \"note\" or \"off\"",
        "[rules];exclude = []|:2: `exclude` is not a rule, so it belongs above",
        "syntax-error = 'off'|:1: `syntax-error` is a rule, so it belongs below",
        "rules = ['syntax-error']|:1: `rules` is a table",
        "version = 2;novelty = 1|version 2 of the format, and this saveproof reads version 1",
        "version = '1'|`version` must be the number 1",
        ";project = 'gone.project.json'|:2: the project `gone.project.json` does not exist",
        "project = 3|`project` names a Rojo project",
        "exclude = [1]|`exclude` is a list of paths",
        "exclude = ['a[']|`a[` is not a valid pattern",
        "exclude = [\"src\\temp\"]|was read as an escape",
        "version = 1;exclude = [src]|is not valid TOML at line 2, column 12: unexpected text"
      })
  void aMistakeGetsItsLineAndARemedy(String lines, String message) {
    configure(lines.replace(";", "\r\n")).check().isRefused(message);
  }
}
