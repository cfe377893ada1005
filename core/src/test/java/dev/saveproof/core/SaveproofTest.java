package dev.saveproof.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.grammar.HeadStart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveproofTest {
  @Test
  void aJobThatFailsEarlyLeavesNoThreadParsing(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("default.project.json"), "not JSON");
    for (int i = 0; i < 16; i++) {
      Files.writeString(folder.resolve(i + ".luau"), "print(1)\n".repeat(100_000));
    }
    assertThatThrownBy(() -> Saveproof.check(List.of(folder), CheckOptions.DEFAULT))
        .isInstanceOf(SaveproofException.class);
    assertThat(Thread.getAllStackTraces().keySet()).noneMatch(HeadStart.class::isInstance);
  }
}
