package dev.saveproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
  @TempDir Path folder;

  @Test
  void printsWhatTheScriptPrints() throws IOException {
    assertThat(run("print(('café'):rep(2), 6 * 7)"))
        .isEqualTo(new Invocation(0, "cafécafé\t42\n", ""));
  }

  @Test
  void anErrorGivesItsLineAndTheCallsThatLedThere() throws IOException {
    Invocation run = run("local function save()\n  error('no')\nend\nprint('before')\nsave()\n");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEqualTo("before\n");
    assertThat(run.err()).containsSubsequence("a.luau:2: no\n", "a.luau:2 in save\n", "a.luau:5\n");
  }

  @Test
  void aScriptThatDoesNotParseOrYieldsFails() throws IOException {
    assertThat(run("\nlocal = 1")).returns(1, Invocation::status).asString().contains("a.luau:2: ");
    assertThat(run("coroutine.yield()"))
        .returns(1, Invocation::status)
        .asString()
        .contains("yielded");
  }

  @Test
  void anEndlessLoopIsStoppedAtItsLine() throws IOException {
    Files.writeString(folder.resolve("a.luau"), "\nwhile true do end");
    Invocation.in(folder, "run", "a.luau", "--max-steps", "1000").isRefused("a.luau:2: ");
  }

  @Test
  void aScriptCannotSteerATerminal() throws IOException {
    assertThat(run("print('\\27[2Ja\\nb')").out()).isEqualTo("\033[2Ja\nb\n");
    assertThat(Invocation.on(UTF_8, Map.of(), false, folder, "run", "a.luau").out())
        .isEqualTo("<U+001B>[2Ja\nb\n");
  }

  private Invocation run(String source) throws IOException {
    Files.writeString(folder.resolve("a.luau"), source);
    return Invocation.in(folder, "run", "a.luau");
  }
}
