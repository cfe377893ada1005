package dev.saveproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.rules.RuleCatalogue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "chek|no command named `chek`; did you mean `check`?",
        "launch|no command named `launch`; see `saveproof --help`",
        "check --fromat=json|no option named `--fromat`; did you mean `--format`?",
        "check --form json|no option named `--form`",
        "check --format|--format needs a value",
        "check --format xml|--format takes text, full, json, sarif, github or markdown, not `xml`",
        "check --min-level never|--min-level takes error, warning or note",
        "check --output Main.server.luau|names a file of a game",
        "explain syntax_eror|did you mean `syntax-error`?",
        "--format json|a command comes first, as in `saveproof check --format`",
        ".|a command comes first, as in `saveproof check .`",
        "fix --write=false|--write takes no value",
        "check --output saveproof.toml|names a file of a game",
        "explain a b|`b` is a second",
        "verify --scenario shutdwon|did you mean `shutdown`?",
        "verify --seed x|--seed takes a whole number",
        "verify --runs 0|runs is from 1 to 1000000",
        "verify --shard 3/2|a shard is I/N",
        "verify --shard 3|a shard is I/N",
        "verify --replay a|--replay needs exactly one --scenario",
        "run a --max-steps 0|at least 1",
        "run|run needs a file",
        "run absent.luau|no such file",
        "run .|is not a file"
      })
  void aMistakeGetsOneLine(String command, String cause) {
    Invocation.in(folder, command.split(" ")).isRefused(cause);
  }

  @Test
  void noCommandAndAnEmptyPathAreMistakes() {
    Invocation.in(folder).isRefused("no command given");
    Invocation.in(folder, "check", "").isRefused("a path is empty");
  }

  @Test
  void anErrorCannotSteerTheTerminal() {
    Invocation.in(folder, "explain", "\033[2J\nx").isRefused("<U+001B>[2J<U+000A>x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"check", "verify", "fix", "audit", "explain", "run", "completion"})
  void helpAndTheManualCoverEachCommand(String command) throws IOException {
    Invocation help = Invocation.in(folder, command, "--help");
    assertThat(help.status()).isZero();
    assertThat(help).isEqualTo(Invocation.in(folder, "help", command));
    assertThat(Invocation.in(folder, "--help").out()).contains("\n  " + command + " ");
    assertThat(Files.readString(Path.of("../docs/cli.md")))
        .contains("## " + command)
        .contains(
            Pattern.compile("--[a-z-]+")
                .matcher(help.out())
                .results()
                .map(MatchResult::group)
                .toList());
  }

  @Test
  void printsItsVersion() {
    assertThat(Invocation.in(folder, "--version").out()).matches("saveproof \\d+\\.\\d+\\.\\S+\n");
  }

  @Test
  void explainsOneRuleOrListsThemAll() {
    assertThat(Invocation.in(folder, "explain", "syntax-error").out())
        .startsWith("syntax-error (error)")
        .contains("Why it matters", "    Players.PlayerRemoving");
    assertThat(Invocation.in(folder, "explain").out())
        .contains(RuleCatalogue.all().stream().map(rule -> "  " + rule.id() + " ").toList());
  }

  @Test
  void explainsThatAScenarioIsNoRule() {
    assertThat(Invocation.in(folder, "explain", "server-hop").out())
        .contains("joins another server", "verify --scenario server-hop");
  }

  @ParameterizedTest
  @CsvSource({
    "--output a.JSON, {",
    "--output a.md, ## saveproof",
    "--output a.html, No findings",
    "--output a.json --format text, No findings"
  })
  void theNameOfTheOutputSetsTheFormatUnlessOneIsGiven(String options, String start) {
    new TestGame(folder).write("A.server.luau", "print(1)");
    Invocation.in(folder, ("check " + options).split(" "));
    assertThat(folder.resolve(options.split(" ", -1)[1])).content().startsWith(start);
  }

  @Test
  void outputThatCannotBeWrittenIsAFailure() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(full, new PrintStream(err, true, UTF_8), folder, Map.of(), null, false);
    assertThat(Main.run(List.of("--version"), terminal)).isEqualTo(2);
    assertThat(err.toString(UTF_8)).contains("No space left on device");
  }
}
