package dev.saveproof.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
  @TempDir Path folder;

  private static void assertRefused(Path path, String... parts) {
    assertThatThrownBy(() -> GameLoader.load(path))
        .isInstanceOf(GameException.class)
        .hasMessageContainingAll(parts)
        .hasMessageNotContaining("\n");
  }

  @Test
  void aMissingPath() {
    assertRefused(folder.resolve("gone"), "gone does not exist");
  }

  @Test
  void nothingToCheck() throws IOException {
    assertRefused(folder, "has no scripts (.luau or .lua files)");
    new Folder().serverProject().file("notes.md", "").writeTo(folder);
    assertRefused(folder, "has no scripts (src: named by default.project.json, but missing)");
    assertRefused(folder.resolve("notes.md"), "notes.md is neither a script");
    Files.createFile(folder.resolve("Obby.rbxl"));
    assertRefused(folder, "has no scripts (Obby.rbxl: empty)");
    assertRefused(folder.resolve("Obby.rbxl"), "Obby.rbxl is empty");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {'tree': {}                            | is not valid JSON at line 1
      tree = 1                               | is not valid JSON at line 1
      {'tree': {}} {}                        | more follows the value
      `{}`                                   | column 1: Unexpected character '`'
      []                                     | is not a Rojo project
      ""                                     | is not a Rojo project
      {'tree': {}, 'globIgnorePaths': ['[']} | malformed pattern: [
      {'tree': {'$path': 'default.project.json'}} | includes itself
      """)
  void aBrokenProject(String json, String cause) throws IOException {
    new Folder().json("default.project.json", json).scripts("src/A.lua").writeTo(folder);
    assertRefused(folder, "default.project.json", cause);
  }

  @Test
  void aProjectNestedTooDeeply() throws IOException {
    new Folder().json("default.project.json", "{'tree':".repeat(100_000)).writeTo(folder);
    assertRefused(folder, "default.project.json", "limit of 1,000 levels");
  }

  @ParameterizedTest
  @ValueSource(strings = {"..", ".", "loop"})
  @DisabledOnOs(OS.WINDOWS)
  void aLinkLoop(String target) throws IOException {
    new Folder().scripts("src/A.lua").writeTo(folder);
    Files.createSymbolicLink(folder.resolve("src/loop"), Path.of(target));
    assertRefused(folder, "loop is a link loop");
  }

  @Test
  void aScriptOverTheLimit() throws IOException {
    try (RandomAccessFile file =
        new RandomAccessFile(folder.resolve("Big.server.lua").toFile(), "rw")) {
      file.setLength(16 << 20);
      assertThat(GameLoader.load(folder).files()).hasSize(1);
      file.setLength((16 << 20) + 1);
    }
    assertRefused(folder, "Big.server.lua", "16 MB");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void tooManyFiles() throws IOException {
    // Links multiply a few hundred entries into more than the limit.
    Path inner = Files.createDirectory(folder.resolve("inner"));
    for (int i = 0; i < 320; i++) {
      Files.createFile(inner.resolve("f" + i + ".png"));
      Files.createSymbolicLink(folder.resolve("link" + i), inner);
    }
    assertRefused(folder, "100,000 files");
  }
}
