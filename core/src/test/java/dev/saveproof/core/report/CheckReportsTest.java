package dev.saveproof.core.report;

import static dev.saveproof.core.Fixtures.file;
import static dev.saveproof.core.Fixtures.rule;
import static dev.saveproof.core.Fixtures.span;
import static dev.saveproof.core.check.Withheld.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.core.Saveproof;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.FailOn;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Unread;
import dev.saveproof.game.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckReportsTest {
  private static final String SAVES =
      """
      local ok, saved = pcall(store.GetAsync, store, "🪙")
      coins[player] = ok and saved or 0
      store:SetAsync(player.UserId, coins[player])
      """;

  @TempDir Path folder;

  @Test
  void textTellsTheStoryAcrossFilesAndThenWhatIsNotKnown() throws IOException {
    assertThat(render(CheckFormat.TEXT, example(SAVES)))
        .isEqualTo(
            """
            error[wipe]: defaults overwrite this save
              --> my game/Saves #1.luau:1:25
               |
             1 | local ok, saved = pcall(store.GetAsync, store, "🪙")
               |                         ^^^^^^^^^^^^^^ 1. this read fails
             2 | coins[player] = ok and saved or 0
               |                              ---- 2. `{}` or [0](1) takes its place
              ::: Main.server.luau:1:32
             1 | Players.PlayerRemoving:Connect(Saves.save)
               |                                ---------- 3. leaving runs this
              ::: my game/Saves #1.luau:3:1
             3 | store:SetAsync(player.UserId, coins[player])
               | -------------- 4. it is stored
               |
               = help: skip saving

            undecided[flush]: `Net` is not installed
              --> my game/Saves #1.luau:1:48

            not read: this report cannot vouch for these paths
              - Game.rbxl: place files are not read

            1 error in 2 scripts, with 1 rule undecided and 1 path not read (not reporting on 3 library or test scripts).
            Next: saveproof verify        shows what players lose, on simulated servers
                  saveproof explain wipe  shows a bad and a good example
            """);
  }

  @Test
  void findingsOfOneRuleOrOneCauseShareAStory() throws IOException {
    SourceFile saves = example(SAVES).diagnostics().get(0).span().file();
    List<Diagnostic> found =
        Stream.of(
                "default-on-failed-load pcall",
                "default-on-failed-load coins",
                "save-before-load GetAsync",
                "save-before-load SetAsync",
                "unprotected-call GetAsync",
                "unprotected-call SetAsync")
            .map(line -> line.split(" "))
            .map(
                w ->
                    new Diagnostic(
                        rule(w[0], Level.ERROR),
                        Finding.at(span(saves, w[1]), w[1]).withHelp("mend")))
            .toList();
    List<OpenQuestion> open =
        found.stream()
            .map(
                one -> new OpenQuestion(one.rule(), new Undecided(span(saves, "ok"), "why", false)))
            .toList();
    CheckResult result =
        new CheckResult(folder, folder, FailOn.ERROR, found, open, List.of(), 1, 0, NOTHING);
    assertThat(render(CheckFormat.TEXT, result).replace("my game/Saves #1.luau", "S"))
        .contains(
            """
               = help: mend
               = the same fault, elsewhere:
                   at S:2:1: coins
               = same cause: error[save-before-load]: GetAsync
                   at S:1:31
                   help: mend

            error[save-before-load]: SetAsync
            """,
            """
            undecided[default-on-failed-load, save-before-load, unprotected-call]: why
              --> S:1:7

            Mend these first:
              1. error: pcall  S:1:19 (+2)
              2. error: SetAsync  S:3:7
              3. error: GetAsync  S:1:31 (+1)

            6 errors in 1 script, with 3 rules undecided.
            Next: saveproof fix  """,
            "saveproof check --write-baseline");
    assertThat(render(CheckFormat.FULL, result).lines().filter(line -> line.startsWith("error[")))
        .hasSize(6);
    assertThat(Sarif.validRun(render(CheckFormat.SARIF, result)).get("results")).hasSize(6);
    assertThat(render(CheckFormat.MARKDOWN, result))
        .contains("**Same cause:**\n\n- `save-before-load` at ");
    assertThat(NextSteps.inMaven(result, new ReportStyle(folder, false)))
        .startsWith("Next: mvn saveproof:fix ");
  }

  @Test
  void whatWasNotReadTakesALineAKind() throws IOException {
    Files.writeString(
        folder.resolve("default.project.json"),
        """
        {"tree": {"ServerScriptService": {"$path": "src", "A": {"$path": "Packages"},
          "B": {"$path": "ServerPackages"}, "C": {"$path": "node_modules/@rbxts"},
          "D": {"$path": "gui"}, "E": {"$path": "maps"}}}}
        """);
    Files.writeString(Files.createDirectory(folder.resolve("src")).resolve("A.luau"), "");
    for (int i = 0; i < 9; i++) {
      Files.createFile(folder.resolve(i + ".rbxl"));
    }
    assertThat(render(CheckFormat.TEXT, Saveproof.check(List.of(folder), CheckOptions.DEFAULT)))
        .isEqualTo(
            """
            not read: this report cannot vouch for these paths
              - node_modules/@rbxts: not installed; run `npm install`
              - Packages and ServerPackages: not installed; run `wally install`
              - gui and maps: named by default.project.json, but missing
              - 0.rbxl, 1.rbxl and 7 more: probably a build or a backup; to check it, give it as the path

            No findings in 1 script, with 14 paths not read.
            """);
  }

  @Test
  void theNextCommandWorksFromWhereTheCheckWasRun() throws IOException {
    assertThat(CheckFormat.TEXT.render(example(SAVES), new ReportStyle(folder.resolve("x"), false)))
        .contains("saveproof verify ..  ");
  }

  @Test
  void colourAddsNothingButCodes() throws IOException {
    CheckResult result = example(SAVES);
    String coloured = CheckFormat.TEXT.render(result, new ReportStyle(result.folder(), true));
    assertThat(coloured).startsWith("\033[1;31merror[wipe]\033[0m");
    assertThat(coloured.replaceAll("\033\\[[0-9;]+m", ""))
        .isEqualTo(render(CheckFormat.TEXT, result));
  }

  @Test
  void aCheckOfNoneButLibrariesDoesNotSoundClean() throws IOException {
    CheckResult result =
        new CheckResult(
            Path.of("").toAbsolutePath(),
            Path.of("").toAbsolutePath(),
            FailOn.ERROR,
            List.of(),
            List.of(),
            List.of(),
            0,
            1,
            NOTHING);
    assertThat(render(CheckFormat.TEXT, result)).startsWith("Nothing was checked");
    assertThat(Sarif.validRun(render(CheckFormat.SARIF, result)).toString())
        .contains("nothing-checked");
  }

  @Test
  void jsonHoldsEverythingInAscii() throws IOException {
    String text = render(CheckFormat.JSON, example(SAVES));
    JsonNode json = new ObjectMapper().readTree(text);
    assertThat(json.get("formatVersion").asInt()).isOne();
    assertThat(json.get("exitStatus").asInt()).isOne();
    assertThat(json.at("/findings/0/trace")).hasSize(4);
    assertThat(json.at("/findings/0/help").asText()).isEqualTo("skip saving");
    assertThat(json.at("/unread/0/kind").asText()).isEqualTo("place-file");
    assertThat(json.at("/undecided/0").toString())
        .isEqualTo(
            """
            {"rule":"flush","level":"error","message":"`Net` is not installed",\
            "path":"my game/Saves #1.luau","line":1,"column":48,"endLine":1,"endColumn":52,\
            "aboutPlayerSave":true}""");
    assertThat(Json.of("a", "é\u202E\033").render()).contains("\\u00E9\\u202E\\u001B");
  }

  @Test
  void sarifIsValidAndComplete() throws IOException {
    JsonNode run = Sarif.validRun(render(CheckFormat.SARIF, example(SAVES)));
    assertThat(run.at("/results/0/locations/0/physicalLocation").toString())
        .isEqualTo(
            """
            {"artifactLocation":{"uri":"my%20game/Saves%20%231.luau","uriBaseId":"%SRCROOT%"},\
            "region":{"startLine":1,"startColumn":25,"endLine":1,"endColumn":39}}""");
    JsonNode flow = run.at("/results/0/codeFlows/0/threadFlows/0/locations");
    assertThat(flow).hasSize(4);
    assertThat(flow.at("/1/location/message/text").asText())
        .isEqualTo("`{{}}` or \\[0\\](1) takes its place");
    assertThat(run.at("/tool/driver/rules/0/help/markdown").asText()).isEqualTo("# wipe");
    JsonNode notifications = run.at("/invocations/0/toolExecutionNotifications");
    assertThat(notifications.at("/0/associatedRule").toString())
        .isEqualTo("{\"id\":\"flush\",\"index\":1}");
    assertThat(notifications.at("/1").toString()).contains("unread", "Game.rbxl");
  }

  @Test
  void theSchemaRefusesWhatIsNotSarif() throws IOException {
    String log = render(CheckFormat.SARIF, example(SAVES));
    assertThatThrownBy(() -> Sarif.validRun(log.replace("\"error\"", "\"fatal\"")))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void fingerprintsSurviveNewLinesAndIndentationButNotOtherCode() throws IOException {
    JsonNode before = fingerprints(SAVES);
    assertThat(fingerprints("-- new\r\n\r\n" + SAVES.indent(2).replace("\n", "\r\n")))
        .isEqualTo(before);
    assertThat(fingerprints(SAVES.replace("ok, saved =", "fine, saved =")))
        .doesNotContainAnyElementsOf(before);
  }

  @Test
  void lineHashesAreThoseOfGitHubsUploadAction() throws IOException {
    String source =
        "local a = 1\r\n\tprint(\"é😀\")\n" + ("x".repeat(100) + "\n").repeat(2) + "end";
    assertThat(Fingerprints.hashLines(source))
        .containsExactly(
            "b48739111043632e:1",
            "126cd4126ddd6a2:1",
            "52b56201ffb58620:1",
            "52b56201ffb58620:2",
            "43b6461eda086fe2:1");
  }

  @Test
  void sarifKeepsToGitHubsLimitAndSaysSo() throws IOException {
    CheckResult one = example(SAVES);
    Diagnostic plain =
        new Diagnostic(rule("r", Level.ERROR), Finding.at(one.diagnostics().get(0).span(), "m"));
    List<Diagnostic> many = Collections.nCopies(SarifLog.MAX_RESULTS + 2, plain);
    CheckResult result =
        new CheckResult(
            one.folder(), one.folder(), FailOn.ERROR, many, List.of(), List.of(), 1, 0, NOTHING);
    JsonNode run = new ObjectMapper().readTree(render(CheckFormat.SARIF, result)).at("/runs/0");
    assertThat(run.get("results").findValuesAsText("saveproof/v1").stream().distinct().count())
        .isEqualTo(25_000);
    assertThat(run.get("invocations").toString()).contains("left out the mildest 2 results");
  }

  @Test
  void urisStartAtTheRepositorysRoot() throws IOException {
    Path repository = folder.resolve("repo");
    Path game = Files.createDirectories(repository.resolve("games/one"));
    Path script = game.resolve("a+b=c.luau");
    assertThat(new SarifPaths(game, game).uri(script)).isEqualTo("a%2Bb%3Dc.luau");
    assertThat(new SarifPaths(game, folder.resolve("elsewhere")).uri(script))
        .startsWith("file:///");

    Files.createDirectory(repository.resolve(".git"));
    assertThat(new SarifPaths(game, game).uri(script)).startsWith("games/one/a");
    assertThat(new SarifPaths(game, folder).uri(script)).startsWith("games/one/a");

    Files.writeString(game.resolve(".git"), "gitdir: a submodule");
    assertThat(new SarifPaths(game, repository).uri(script)).startsWith("games/one/a");
  }

  private JsonNode fingerprints(String saves) throws IOException {
    return Sarif.validRun(render(CheckFormat.SARIF, example(saves)))
        .at("/results/0/partialFingerprints");
  }

  private static String render(CheckFormat format, CheckResult result) {
    return format.render(result, new ReportStyle(result.folder(), false));
  }

  private CheckResult example(String source) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("my game")).resolve("Saves #1.luau"), source);
    Files.writeString(
        folder.resolve("Main.server.luau"), "Players.PlayerRemoving:Connect(Saves.save)");
    Workspace workspace = GameLoader.load(folder);
    SourceFile saves = file(workspace, "Saves #1.luau");
    Finding finding =
        Finding.at(span(saves, "store.GetAsync"), "defaults overwrite this save")
            .withHelp("skip saving")
            .withTrace(
                List.of(
                    new Step(span(saves, "store.GetAsync"), "this read fails"),
                    new Step(span(saves, "or 0"), "`{}` or [0](1) takes its place"),
                    new Step(
                        span(file(workspace, "Main.server.luau"), "Saves.save"),
                        "leaving runs this"),
                    new Step(span(saves, "store:SetAsync"), "it is stored")));
    Undecided doubt = new Undecided(span(saves, "\"🪙\""), "`Net` is not installed", true);

    return new CheckResult(
        folder,
        folder,
        FailOn.ERROR,
        List.of(new Diagnostic(rule("wipe", Level.ERROR), finding)),
        List.of(new OpenQuestion(rule("flush", Level.ERROR), doubt)),
        List.of(
            new Unread(
                folder.resolve("Game.rbxl"), Unread.Kind.PLACE_FILE, "place files are not read")),
        2,
        3,
        NOTHING);
  }
}
