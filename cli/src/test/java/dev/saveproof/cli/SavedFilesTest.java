package dev.saveproof.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Windows PowerShell writes UTF-16, which Roblox's tools cannot read. No command may pass it. */
class SavedFilesTest {
  @TempDir Path folder;

  @BeforeEach
  void writeScript() throws IOException {
    Files.writeString(folder.resolve("News.server.luau"), TestGame.STORE, UTF_16);
  }

  @Test
  void verifyDoesNotSayThatNothingIsSaved() {
    Invocation verify = Invocation.in(folder, "verify", "--scenario", "failed-load");
    assertThat(verify.out()).contains("inconclusive", "saved as UTF-16");
    assertThat(verify.status()).isEqualTo(3);
  }

  @Test
  void fixNamesTheScriptThatItCouldNotRead() {
    assertThat(Invocation.in(folder, "fix").err())
        .contains("not read", "News.server.luau", "saved as UTF-16");
  }

  @Test
  void aProjectIsRefusedWithTheCause() throws IOException {
    Files.writeString(folder.resolve("default.project.json"), "{\"tree\": {}}", UTF_16);
    Invocation.in(folder, "check").isRefused("UTF-16");
  }
}
