package dev.saveproof.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real launcher in a small repository, whose Maven copies a ready jar and keeps count. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private static final String ECHO =
      """
      package dev.saveproof.cli;
      public class Main {
        public static void main(String[] args) {
          System.out.print(String.join("|", args));
          System.exit(3);
        }
      }
      """;

  @TempDir Path folder;
  private Path source;

  private record Run(int status, String out, String err) {}

  @BeforeEach
  void layOutRepository() throws Exception {
    Path main = write("Main.java", ECHO);
    String classes = folder.resolve("classes").toString();
    tool("javac", "-d", classes, main.toString());
    tool("jar", "cf", folder.resolve("ready.jar").toString(), "-C", classes, ".");
    write("my repo/pom.xml", "");
    write("my repo/cli/pom.xml", "");
    source = write("my repo/cli/src/main/A.java", "one");
    write(
        "bin/mvn",
        """
        #!/bin/sh
        echo build >>../builds
        echo chatter
        [ ! -f ../broken ] && mkdir -p cli/target && cp ../ready.jar cli/target/saveproof.jar
        """);
    Run copy =
        shell(
            """
            mkdir -p 'my repo/tools/launcher/src'
            cp "$PROJECT/saveproof" 'my repo'
            cp "$PROJECT"/tools/launcher/*.options "$PROJECT/tools/launcher/pom.xml" 'my repo/tools/launcher'
            cp -R "$PROJECT/tools/launcher/src/main" 'my repo/tools/launcher/src'
            ln -s '../my repo/saveproof' bin/saveproof
            """);
    assertThat(copy).isEqualTo(new Run(0, "", ""));
  }

  @Test
  void buildsOnceAndAgainOnlyWhenTheSourcesDiffer() throws Exception {
    Run together = shell("saveproof a >one & saveproof b >two; wait; cat one two");
    assertThat(together.out()).isEqualTo("ab");
    assertThat(together.err()).contains("chatter");
    assertThat(builds()).isEqualTo(1);

    assertThat(shell("cd / && saveproof 'a b' '*' \"$(printf '\\303\\251')\""))
        .isEqualTo(new Run(3, "a b|*|é", ""));

    assertThat(shell("SAVEPROOF_JAVA_OPTIONS=-Xlog:class+load saveproof").out())
        .contains("dev.saveproof.cli.Main source: shared objects file");

    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(3600)));
    assertThat(shell("saveproof a")).isEqualTo(new Run(3, "a", ""));
    assertThat(builds()).isEqualTo(1);

    Files.delete(source);
    assertThat(shell("saveproof a").out()).isEqualTo("a");
    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void aMovedRepositoryGetsANewArchiveWithoutMaven() throws Exception {
    shell("saveproof");

    Run moved = shell("mv 'my repo' moved; SAVEPROOF_JAVA_OPTIONS=-Xshare:on moved/saveproof a");

    assertThat(moved).isEqualTo(new Run(3, "a", ""));
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void aFailedBuildRunsNothing() throws Exception {
    assertRefused(shell("touch broken; saveproof a"), "the build failed");
  }

  @Test
  void namesWhatIsMissing() throws Exception {
    assertRefused(shell("PATH=/nowhere 'my repo/saveproof'"), "mvn is not on the PATH");
    assertRefused(shell("JAVA_HOME= PATH=/nowhere 'my repo/saveproof'"), "Java was not found");
    write("old/bin/java", "#!/bin/sh\necho jdk.compiler@11.0.2\n");
    assertRefused(shell("JAVA_HOME=old saveproof"), "version 17 or later");
  }

  private static void assertRefused(Run run, String cause) {
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(cause);
  }

  private int builds() throws IOException {
    return Files.readAllLines(folder.resolve("builds")).size();
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text).toFile().setExecutable(true);
    return file;
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private Run shell(String script) throws Exception {
    Path err = folder.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", script)
            .directory(folder.toFile())
            .redirectError(err.toFile());
    builder.environment().clear();
    builder.environment().put("LANG", "C");
    builder.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("PROJECT", Path.of("../..").toRealPath().toString());
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, Files.readString(err));
  }
}
