package dev.saveproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  @Test
  void aShortRunShowsNothing() {
    assertThat(shown(UTF_8, 100, 900)).isEmpty();
  }

  @Test
  void aLogGetsALineNowAndThen() {
    assertThat(shown(null, 1_000, 2_000, 6_000).lines())
        .containsExactly("verifying: 1/9 runs, crash", "verifying: 3/9 runs, crash");
  }

  @Test
  void aTerminalsLineIsRedrawnAndThenCleared() {
    assertThat(shown(UTF_8, 1_000, 1_010, 2_000))
        .isEqualTo(
            "verifying: 1/9 runs, crash\rverifying: 3/9 runs, crash\r" + " ".repeat(26) + "\r");
  }

  private static String shown(Charset console, long... millisOfEachRun) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    PrintStream errors = new PrintStream(err, true, UTF_8);
    Terminal terminal =
        new Terminal(
            OutputStream.nullOutputStream(), errors, Path.of(""), Map.of(), console, false);
    AtomicLong nanos = new AtomicLong();
    try (ProgressLine progress = new ProgressLine(terminal, nanos::get)) {
      for (int i = 0; i < millisOfEachRun.length; i++) {
        nanos.set(millisOfEachRun[i] * 1_000_000);
        progress.progressed("crash", i + 1, 9);
      }
    }
    return err.toString(UTF_8);
  }
}
