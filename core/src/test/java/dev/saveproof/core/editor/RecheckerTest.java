package dev.saveproof.core.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Checker;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.SourceFile;
import dev.saveproof.rules.RuleCatalogue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecheckerTest {
  private static final String SAVES =
      """
      local store = game:GetService("DataStoreService"):GetDataStore("News")
      local Keys = require(game.ReplicatedStorage.Keys)
      print(store:GetAsync(Keys.banner))
      """;
  private static final Path SERVER = Path.of("ServerScriptService/Saves.server.luau");
  private static final Path CLIENT = Path.of("StarterGui/Hud.client.luau");
  private static final Path REQUIRED = Path.of("ReplicatedStorage/Keys.luau");
  private static final Path UNUSED = Path.of("ReplicatedStorage/Theme.luau");

  private final Rechecker rechecker = new Rechecker(CheckOptions.DEFAULT);
  private Revision revision =
      Revision.of(
          GameLoader.inMemory(
              Map.of(
                  "ServerScriptService/Saves.server.luau", SAVES,
                  "StarterGui/Hud.client.luau", "print(1)",
                  "ReplicatedStorage/Keys.luau", "return { banner = 'Banner' }",
                  "ReplicatedStorage/Theme.luau", "return { red = 1 }")),
          Map.of());

  @BeforeEach
  void checkOnce() {
    assertThat(recheck().diagnostics()).isNotEmpty();
  }

  @Test
  void analysesNothingForCodeThatTheServerDoesNotRun() {
    assertThat(isAnalysedAfter(CLIENT, "print(2)")).isFalse();
    assertThat(isAnalysedAfter(UNUSED, "return { red = 2 }")).isFalse();
  }

  @Test
  void analysesNothingForCommentsAndSpaces() {
    assertThat(isAnalysedAfter(SERVER, "-- News\n" + SAVES.replace("print", "\n  print")))
        .isFalse();
  }

  @Test
  void analysesWhatCanChangeAFinding() {
    assertThat(isAnalysedAfter(REQUIRED, "return { banner = 'Other' }")).isTrue();
    assertThat(isAnalysedAfter(SERVER, SAVES.replace("News", "Ne ws"))).isTrue();
    assertThat(isAnalysedAfter(UNUSED, SAVES + "return {}")).isTrue();
  }

  @Test
  void analysesAgainForCommentsThatAddressSaveproofAndForSyntaxErrors() {
    assertThat(isAnalysedAfter(CLIENT, "-- saveproof: allow(nothing)\nprint(1)")).isTrue();
    assertThat(isAnalysedAfter(CLIENT, "print(1)")).isTrue();
    assertThat(isAnalysedAfter(CLIENT, "print(")).isTrue();
  }

  @Test
  void abandonedWorkLeavesNoTrace() {
    revision = revision.with(Map.of(SERVER.toAbsolutePath(), "print(1)".getBytes(UTF_8)));
    AtomicInteger rules = new AtomicInteger();
    assertThat(rechecker.check(revision, place -> false, () -> rules.incrementAndGet() > 3))
        .isNull();
    assertThat(recheck().diagnostics()).isEmpty();
  }

  @Test
  void anyRunOfEditsGivesWhatAFreshCheckGives() {
    List<String> lines =
        List.of(
            "",
            "-- note",
            "print(1)",
            "--[[",
            "]]",
            "task.wait(1)",
            "-- saveproof: allow(unprotected-call) fine",
            "game:BindToClose(print)",
            "game.Players.LocalPlayer:Kick()",
            "game:GetService('DataStoreService'):GetDataStore('X'):SetAsync('a', 1)");
    for (String game : List.of("coin-rush", "tower-climb")) {
      Revision first = Revision.of(GameLoader.load(Path.of("../testdata", game)), Map.of());
      revision = first;
      Random random = new Random(1);
      for (int i = 0; i < 60; i++) {
        SourceFile file = first.workspace().files().get(random.nextInt(first.files().size()));
        List<String> text = new ArrayList<>(new String(file.bytes(), UTF_8).lines().toList());
        text.add(random.nextInt(text.size()), lines.get(random.nextInt(lines.size())));
        isAnalysedAfter(file.path(), String.join("\n", text));
      }
    }
  }

  /** Also asserts that the result is that of a check from nothing. */
  private boolean isAnalysedAfter(Path script, String text) {
    List<PlaceAnalysis> before = rechecker.places();
    revision = revision.with(Map.of(script.toAbsolutePath(), text.getBytes(UTF_8)));
    CheckResult fresh =
        new Checker(RuleCatalogue.all(), CheckOptions.DEFAULT).check(List.of(revision.workspace()));
    assertThat(remarks(recheck())).as("%s:%n%s", script, text).isEqualTo(remarks(fresh));
    return !rechecker.places().equals(before);
  }

  private CheckResult recheck() {
    return rechecker.check(revision, place -> false, () -> false);
  }

  private static List<Object> remarks(CheckResult result) {
    return Stream.<Object>concat(
            result.diagnostics().stream().map(Diagnostic::finding),
            result.undecided().stream().map(OpenQuestion::undecided))
        .toList();
  }
}
