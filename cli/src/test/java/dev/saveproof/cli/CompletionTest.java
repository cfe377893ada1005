package dev.saveproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompletionTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish", "powershell"})
  void aScriptKnowsEveryCommandAndOptionThatHelpDoes(String shell) {
    String script = Invocation.in(folder, "completion", shell).out();
    List<String> commands = matches("(?m)^  ([a-z]+) ", Invocation.in(folder, "--help").out());
    assertThat(commands).contains("check", "completion");
    assertThat(script).contains(commands).contains("unprotected-call", "failed-load", "sarif");
    for (String command : commands) {
      assertThat(script)
          .contains(matches("(?m)^  --([a-z-]+)", Invocation.in(folder, "help", command).out()));
    }
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @CsvSource({
    "che,                    check",
    "check --w,              --write-baseline --watch",
    "check --format s,       sarif",
    "check --fail-on = n,    never",
    "verify --scenario serv, server-hop",
    "explain syntax,         syntax-error",
    "check sr,               ''"
  })
  void bashCompletes(String typed, String offered) throws IOException {
    String script =
        Invocation.in(folder, "completion", "bash").out()
            + "COMP_WORDS=(saveproof %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n".formatted(typed)
            + "_saveproof; echo ${COMPREPLY[@]}";
    Process bash = new ProcessBuilder("bash", "-c", script).redirectErrorStream(true).start();
    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip()).isEqualTo(offered);
  }

  private static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
