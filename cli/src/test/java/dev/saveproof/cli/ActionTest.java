package dev.saveproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the GitHub action's shell steps as a runner would. */
@DisabledOnOs(OS.WINDOWS)
class ActionTest {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>();

  private record Step(int status, String log) {}

  @BeforeEach
  void setUpRunner() throws IOException {
    Path program =
        Files.writeString(
            folder.resolve("saveproof"),
            "#!/bin/sh\nexec \"$JAVA\" -XX:TieredStopAtLevel=1 dev.saveproof.cli.Main \"$@\"\n");
    assertThat(program.toFile().setExecutable(true)).isTrue();
    environment.put("SAVEPROOF", program.toString());
    environment.put("JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString());
    environment.put("CLASSPATH", System.getProperty("java.class.path"));
    environment.put("RUNNER_TEMP", folder.toString());
    environment.put("GITHUB_OUTPUT", folder.resolve("output").toString());
    environment.put("GITHUB_STEP_SUMMARY", folder.resolve("summary").toString());
    environment.putAll(
        Map.of(
            "COMMAND",
            "check",
            "GAME",
            "testdata/coin-rush",
            "SHARD",
            "",
            "ARGUMENTS",
            "",
            "UPLOAD_SARIF",
            "true"));
  }

  private Step step(String name) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(ROOT.resolve("tools/action").resolve(name).toString());
    builder.directory(ROOT.toFile()).redirectErrorStream(true).environment().putAll(environment);
    Process process = builder.start();
    String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Step(process.waitFor(), log);
  }

  private String output(String name) throws IOException {
    return Files.readAllLines(folder.resolve("output")).stream()
        .filter(line -> line.startsWith(name + "="))
        .map(line -> line.substring(name.length() + 1))
        .findFirst()
        .orElse("");
  }

  private Step report(String upload) throws Exception {
    environment.putAll(
        Map.of("STATUS", output("status"), "ANNOTATIONS", output("annotations"), "UPLOAD", upload));
    return step("report");
  }

  @Test
  void annotatesOnlyWhenCodeScanningDidNotTakeTheFindings() throws Exception {
    assertThat(step("run").status()).isZero();
    assertThat(Path.of(output("sarif")))
        .content()
        .contains("testdata/coin-rush/src/server/Saves.luau");
    assertThat(folder.resolve("summary")).content().containsOnlyOnce("## saveproof check");
    assertThat(report("success")).isEqualTo(new Step(1, ""));
    assertThat(report("failure").log()).contains("::error file=testdata/coin-rush/");
  }

  @Test
  void verifiesAShardWithMoreOptions() throws Exception {
    environment.putAll(
        Map.of(
            "COMMAND", "verify", "SHARD", "1/1", "ARGUMENTS", "--scenario failed-load\n--seed 2"));
    assertThat(step("run").status()).isZero();
    assertThat(output("sarif")).isEmpty();
    Step report = report("skipped");
    assertThat(report.status()).isEqualTo(1);
    assertThat(report.log()).contains("::error", "failed-load").doesNotContain("server-hop");
  }

  @Test
  void anUndecidedResultPassesWithAWarning() throws Exception {
    Path game = Files.createDirectory(folder.resolve("my game"));
    Files.writeString(
        game.resolve("Main.server.luau"),
        "local store = game:GetService('DataStoreService'):GetDataStore('S')\nlocal saves = require(script.Parent.ProfileStore).New('S')\ngame.Players.PlayerAdded:Connect(function(p) saves:StartSessionAsync(`{p.UserId}`) end)\n");
    environment.putAll(
        Map.of(
            "COMMAND", "verify", "GAME", game.toString(), "ARGUMENTS", "--scenario failed-load"));
    step("run");
    assertThat(output("status")).isEqualTo("3");
    Step report = report("skipped");
    assertThat(report.status()).isZero();
    assertThat(report.log()).contains("::warning title=saveproof::");
  }

  @Test
  void aJobThatCannotBeDoneFailsAtOnce() throws Exception {
    environment.put("GAME", "$(echo missing)");
    Step run = step("run");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.log()).contains("$(echo missing)");
    environment.put("COMMAND", "fix");
    assertThat(step("run").log()).contains("must be check or verify");
  }
}
