package dev.saveproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One finished run of the command line, within this process. */
record Invocation(int status, String out, String err) {
  static Invocation in(Path folder, String... args) {
    return on(null, Map.of(), false, folder, args);
  }

  /** Takes a console's charset, or null for redirected output. */
  static Invocation on(
      Charset console,
      Map<String, String> environment,
      boolean windows,
      Path folder,
      String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    PrintStream errors = new PrintStream(err, true, UTF_8);
    int status =
        Main.run(List.of(args), new Terminal(out, errors, folder, environment, console, windows));
    return new Invocation(
        status,
        out.toString(console == null ? UTF_8 : console),
        err.toString(UTF_8).replace(System.lineSeparator(), "\n"));
  }

  /** Asserts status 2, no report, and one line that names the cause. */
  void isRefused(String cause) {
    assertThat(err).startsWith("saveproof: ").contains(cause).hasLineCount(1);
    assertThat(err).doesNotContain("internal error");
    assertThat(out).isEmpty();
    assertThat(status).isEqualTo(2);
  }
}
