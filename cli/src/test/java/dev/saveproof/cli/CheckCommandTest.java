package dev.saveproof.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
  private static final String PROJECT =
      """
      {"name": "Demo", "tree": {"$className": "DataModel", "ServerScriptService": {"$path": "src"}}}
      """;

  @TempDir Path folder;

  @Test
  void aCleanGamePasses() throws IOException {
    write("Main.server.luau", "print(1)\n");
    assertThat(Invocation.in(folder, "check"))
        .isEqualTo(new Invocation(0, "No findings in 1 script.\n", ""));
  }

  @Test
  void anErrorFailsUnlessNothingMay() throws IOException {
    write("Main.server.luau", "local = 1\n");
    Invocation check = Invocation.in(folder, "check");
    assertThat(check.status()).isEqualTo(1);
    assertThat(check.out())
        .startsWith("error[syntax-error]: ")
        .contains("--> Main.server.luau:1:7", "saveproof explain syntax-error");
    assertThat(Invocation.in(folder, "check", "--fail-on", "never"))
        .isEqualTo(new Invocation(0, check.out(), ""));
  }

  @Test
  void pathsNarrowTheReportAndMayOverlap() throws IOException {
    write("default.project.json", PROJECT);
    write("src/shop/A.server.luau", "local = 1\n");
    write("src/shop/B.server.luau", "local = 1\n");
    write("src/C.server.luau", "local = 1\n");
    assertThat(Invocation.in(folder, "check", "src/shop", "src/shop/A.server.luau").out())
        .containsOnlyOnce("src/shop/A.server.luau")
        .contains("2 errors in 2 scripts.");
    assertThat(Invocation.in(folder, "check", "default.project.json").out())
        .contains("3 errors in 3 scripts.");
    write("src/shop/A.server.luau", TestGame.STORE + "store:GetAsync('a')");
    assertThat(Invocation.in(folder, "check", "src/shop").out())
        .contains("Next: saveproof fix src/shop ");
    write("src/shop/A.server.luau", "local = 1\n");
    assertThat(Invocation.in(folder.resolve("src/shop"), "check", "..").out())
        .contains("at A.server.luau:1", "--> ../C.server.luau:1");
  }

  @Test
  void aReportGoesToAFileWithItsSummaryOnStandardError() throws IOException {
    write("Main.server.luau", "local = 1\n");
    Invocation check = Invocation.in(folder, "check", "--format=sarif", "--output", "a/b.sarif");
    assertThat(check.status()).isEqualTo(1);
    assertThat(check.out()).isEmpty();
    assertThat(check.err()).startsWith("1 error in 1 script. The report is in ");
    assertThat(folder.resolve("a/b.sarif"))
        .hasContent(Invocation.in(folder, "check", "--format", "sarif").out());
    Invocation.in(folder, "check", "--output", "a").isRefused("cannot write the report");
  }

  @Test
  void badInputIsRefusedAndSparesAnEarlierReport() throws IOException {
    write("report.txt", "earlier");
    Invocation.in(folder, "check", "absent", "--output", "report.txt").isRefused("absent");
    assertThat(folder.resolve("report.txt")).hasContent("earlier");
    Invocation.in(folder, "check").isRefused("scripts");

    write("src/Main.server.luau", "print(1)\n");
    write("default.project.json", "{nonsense");
    Invocation.in(folder, "check").isRefused("default.project.json");

    write("default.project.json", PROJECT);
    try (var huge = new RandomAccessFile(folder.resolve("src/Huge.luau").toFile(), "rw")) {
      huge.setLength(17 << 20);
    }
    Invocation.in(folder, "check").isRefused("16 MB");

    write("src/Huge.luau", "return " + "(".repeat(100_000));
    Invocation.in(folder, "check").isRefused("Huge.luau:1: ");
  }

  @ParameterizedTest
  @CsvSource({
    "true,  false, TERM,       xterm, auto,   true",
    "false, false, TERM,       xterm, auto,   false",
    "true,  false, NO_COLOR,   1,     auto,   false",
    "true,  false, NO_COLOR,   '',    auto,   true",
    "true,  false, TERM,       dumb,  auto,   false",
    "true,  true,  OS,         NT,    auto,   false",
    "true,  true,  WT_SESSION, 1,     auto,   true",
    "false, false, NO_COLOR,   1,     always, true",
    "true,  false, TERM,       xterm, never,  false"
  })
  void colourIsForTerminalsThatDrawIt(
      boolean terminal, boolean windows, String name, String value, String option, boolean coloured)
      throws IOException {
    write("Main.server.luau", "local = 1\n");
    Invocation check =
        Invocation.on(
            terminal ? UTF_8 : null,
            Map.of(name, value),
            windows,
            folder,
            "check",
            "--color",
            option);
    assertThat(check.out().contains("\033[")).isEqualTo(coloured);
  }

  @Test
  void aConsoleGetsItsOwnCodePage() throws IOException {
    write("Main.server.luau", "local = 'café'\n");
    assertThat(Invocation.on(ISO_8859_1, Map.of(), true, folder, "check").out()).contains("'café'");
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), text);
  }
}
