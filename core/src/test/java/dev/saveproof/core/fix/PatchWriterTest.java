package dev.saveproof.core.fix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.fixes.Edit;
import dev.saveproof.fixes.Patch;
import dev.saveproof.game.GameLoader;
import dev.saveproof.runtime.verify.ProgressListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatchWriterTest {
  @TempDir Path folder;

  @Test
  void nothingIsWrittenIfOneFileHasChangedSinceItWasRead() throws IOException {
    Path first = Files.writeString(folder.resolve("A.server.luau"), "print(1)");
    Path second = Files.writeString(folder.resolve("B.server.luau"), "print(2)");
    Draft read = new Draft(GameLoader.load(folder), ProgressListener.NONE);
    List<Edit> edits =
        read.places().get(0).analysis().game().scripts().stream()
            .map(script -> new Edit(new Span(script.file(), 0, 5), "warn"))
            .toList();
    List<FileChange> changes = read.with(new Patch("warn", edits)).changesSince(read);
    Files.writeString(second, "print(3)");

    assertThatThrownBy(() -> PatchWriter.write(changes))
        .hasMessageContaining("B.server.luau has changed since it was read");
    assertThat(first).hasContent("print(1)");
    assertThat(second).hasContent("print(3)");
  }
}
