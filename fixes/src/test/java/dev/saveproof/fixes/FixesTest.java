package dev.saveproof.fixes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleOutcome;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FixesTest {
  static Stream<Example> examples() {
    return Fixes.rules().stream().flatMap(rule -> Example.of(rule).stream());
  }

  @ParameterizedTest
  @MethodSource("examples")
  void givesTheExpectedSourceAndLeavesNothingToFix(Example example) {
    check(example);
  }

  @ParameterizedTest
  @MethodSource("examples")
  void followsWindowsLineEndsSpacesAndSingleQuotes(Example example) {
    boolean showsIndentation =
        example.before().values().stream().allMatch(source -> source.contains("\t"));
    check(
        example.rewritten(
            source ->
                source
                    .replace("\n", "\r\n")
                    .replace('"', '\'')
                    .replace("\t", showsIndentation ? "   " : "\t")));
  }

  /** Sources are one char for each byte here: a byte order mark, and a stray Latin-1 letter. */
  @ParameterizedTest
  @MethodSource("examples")
  void keepsBytesThatAreNotUtf8(Example example) {
    check(
        example.rewritten(
            source ->
                "\u00ef\u00bb\u00bf"
                    + source.replace("local cache = {}", "local cache = {} -- caf\u00e9")));
  }

  @Test
  void leavesAFindingForLaterIfItsFileIsTaken() {
    Workspace workspace =
        load(
            Map.of(
                "Main.server.luau",
                """
                local store = game:GetService("DataStoreService"):GetDataStore("Visits")
                game.Players.PlayerAdded:Connect(function() store:IncrementAsync("in") end)
                game.Players.PlayerRemoving:Connect(function() store:IncrementAsync("out") end)
                """));
    List<Finding> findings = findings(workspace, "unprotected-call");

    assertThat(findings).hasSize(2);
    assertThat(propose(workspace, "unprotected-call"))
        .singleElement()
        .satisfies(remedy -> assertThat(remedy.findings()).hasSize(1));
  }

  @Test
  void refusesEditsThatOverlap() {
    SourceFile file = load(Map.of("Main.server.luau", "print(1)")).files().get(0);
    List<Edit> edits =
        List.of(new Edit(new Span(file, 0, 5), "warn"), new Edit(new Span(file, 4, 7), "x"));

    assertThatThrownBy(() -> Edit.apply(edits)).hasMessageContaining("overlap");
  }

  private static void check(Example example) {
    Workspace workspace = load(example.before());
    assertThat(findings(workspace, example.rule())).isNotEmpty();
    if (example.refusal() != null) {
      assertThat(propose(workspace, example.rule()))
          .singleElement()
          .isInstanceOfSatisfying(
              Remedy.Refusal.class,
              refusal -> {
                assertThat(refusal.reason()).isEqualTo(example.refusal());
                assertThat(refusal.byHand()).isNotEmpty();
              });
      return;
    }
    Map<String, String> sources = example.before();
    while (!findings(load(sources), example.rule()).isEmpty()) {
      sources = applyBest(sources, example.rule());
    }
    assertThat(sources).isEqualTo(example.after());
  }

  /** The first candidate after which there are fewer findings of the rule, and no new ones. */
  private static Map<String, String> applyBest(Map<String, String> sources, String rule) {
    Workspace before = load(sources);
    for (Patch patch : ((Remedy.Proposal) propose(before, rule).get(0)).candidates()) {
      Map<String, String> patched = new TreeMap<>(sources);
      Edit.apply(patch.edits())
          .forEach(
              (file, bytes) ->
                  patched.put(
                      file.path().getFileName().toString(),
                      new String(bytes, StandardCharsets.ISO_8859_1)));
      Map<String, Integer> old = remarks(before);
      Map<String, Integer> now = remarks(load(patched));
      if (now.get(rule) < old.get(rule)
          && now.keySet().stream().allMatch(id -> now.get(id) <= old.get(id))) {
        return patched;
      }
    }
    throw new AssertionError("no candidate mends " + rule + " in " + sources);
  }

  private static Map<String, Integer> remarks(Workspace workspace) {
    Analysis analysis = new Analysis(workspace.games().get(0));
    Map<String, Integer> counts = new HashMap<>();
    for (String rule : Fixes.rules()) {
      RuleOutcome outcome = RuleCatalogue.find(rule).check(analysis);
      counts.put(rule, outcome.findings().size() + outcome.undecided().size());
    }
    return counts;
  }

  private static Workspace load(Map<String, String> sources) {
    Map<Path, byte[]> bytes = new HashMap<>();
    sources.forEach(
        (name, source) ->
            bytes.put(
                Path.of(name).toAbsolutePath(), source.getBytes(StandardCharsets.ISO_8859_1)));
    return GameLoader.inMemory(sources).withTexts(bytes);
  }

  private static List<Finding> findings(Workspace workspace, String rule) {
    return RuleCatalogue.find(rule).check(new Analysis(workspace.games().get(0))).findings();
  }

  private static List<Remedy> propose(Workspace workspace, String rule) {
    Analysis analysis = new Analysis(workspace.games().get(0));
    return Fixes.propose(rule, analysis, RuleCatalogue.find(rule).check(analysis).findings());
  }
}
