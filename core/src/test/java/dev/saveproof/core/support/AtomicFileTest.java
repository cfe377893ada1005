package dev.saveproof.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  private static final byte[] NEW = "new".getBytes(UTF_8);
  private static final int FILES = 100;

  @TempDir Path folder;

  @Test
  void ifOneFileCannotBeWrittenNoneIsReplaced() throws IOException {
    Path first = Files.writeString(folder.resolve("A.luau"), "old");
    Map<Path, byte[]> contents = new LinkedHashMap<>();
    contents.put(first, NEW);
    contents.put(first.resolve("B.luau"), NEW);
    assertThatThrownBy(() -> AtomicFile.writeAll(contents)).hasMessageContaining("B.luau");
    assertThat(first).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("A.luau");
  }

  @Test
  void theDraftOfAKilledRunGoesAndThatOfALiveOneStays() throws IOException {
    long own = ProcessHandle.current().pid();
    ProcessHandle other =
        ProcessHandle.allProcesses().filter(one -> one.pid() != own).findFirst().orElseThrow();
    String live = ".saveproof-" + ProcessHandle.current().parent().orElse(other).pid() + "-1";
    for (String name :
        new String[] {
          ".saveproof-" + own + "-1", ".saveproof-2000000001-1", live, ".saveproof-notes"
        }) {
      Files.createFile(folder.resolve(name));
    }
    AtomicFile.write(folder.resolve("A.luau"), NEW);
    assertThat(folder.toFile().list()).containsOnly("A.luau", live, ".saveproof-notes");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It cannot ask a process to stop")
  void aProcessThatIsAskedToStopFinishesItsWrite() throws Exception {
    String java = ProcessHandle.current().info().command().orElseThrow();
    String classPath = System.getProperty("java.class.path");
    Process writer =
        new ProcessBuilder(java, "-cp", classPath, Writer.class.getName(), folder.toString())
            .start();
    while (writer.isAlive() && folder.toFile().list().length == 0) {
      Thread.sleep(1);
    }
    writer.destroy();
    writer.waitFor();
    assertThat(folder.toFile().listFiles())
        .hasSize(FILES)
        .allSatisfy(file -> assertThat(file).hasExtension("luau").hasContent("new"));
  }

  static final class Writer {
    public static void main(String[] args) {
      Map<Path, byte[]> contents = new LinkedHashMap<>();
      for (int i = 0; i < FILES; i++) {
        contents.put(Path.of(args[0], i + ".luau"), NEW);
      }
      AtomicFile.writeAll(contents);
    }
  }
}
