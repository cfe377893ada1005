package dev.saveproof.core.check;

import static dev.saveproof.analyzer.finding.Level.ERROR;
import static dev.saveproof.analyzer.finding.Level.NOTE;
import static dev.saveproof.analyzer.finding.Level.WARNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.core.Fixtures.FakeRule;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.Workspace;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleEntry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckerTest {
  private static final Map<String, String> ONE = Map.of("A.server.luau", "print(1)");
  private static final Map<String, String> TWO_PLACES =
      Map.of(
          "lobby.project.json", place("lobby"),
          "arena.project.json", place("arena"),
          "lobby/L.server.luau", "print(1)",
          "arena/A.server.luau", "print(1)",
          "common/C.server.luau", "print(1)");

  @Test
  void ordersWorstFirstAndReportsASharedFileOnce() {
    CheckResult result =
        check(TWO_PLACES, finding("mild", WARNING), finding("z", ERROR), finding("a", ERROR));
    assertThat(names(result.diagnostics()))
        .containsExactly("a A", "a C", "a L", "z A", "z C", "z L", "mild A", "mild C", "mild L");
    assertThat(result.ownScripts()).isEqualTo(3);
  }

  @Test
  void anErrorInAStaleCopyIsAWarningThatSaysSo() {
    Map<String, String> files =
        Map.of("live/Z.server.luau", "print(1)", "old/A.server.luau", "print(1)");
    List<Diagnostic> found = check(files, finding("a", ERROR), finding("b", WARNING)).diagnostics();
    assertThat(names(found)).containsExactly("a Z", "b Z", "a A", "b A");
    assertThat(found)
        .extracting(Diagnostic::level)
        .containsExactly(ERROR, WARNING, WARNING, WARNING);
    assertThat(found.get(2).message()).endsWith("stale copy)");
  }

  @Test
  void lossesComeBeforeOtherErrors() {
    CheckResult result =
        check(
            ONE,
            finding("syntax-error", ERROR),
            finding("unprotected-call", ERROR),
            finding("yield-in-transform", ERROR),
            finding("default-on-failed-load", ERROR),
            finding("missing-bind-to-close", ERROR));
    assertThat(result.diagnostics())
        .extracting(diagnostic -> diagnostic.rule().id())
        .containsExactly(
            "default-on-failed-load",
            "missing-bind-to-close",
            "yield-in-transform",
            "unprotected-call",
            "syntax-error");
  }

  @Test
  void everyRuleHasItsPlaceInTheOrder() {
    assertThat(RuleCatalogue.all())
        .allMatch(rule -> Triage.rank(rule.id()) < Triage.rank("unlisted"));
  }

  @Test
  void librariesAndTestsGetNoFindingsButADoubtAboutASaveStays() {
    Map<String, String> files =
        Map.of(
            "A.server.luau", "print(1)",
            "Packages/_Index/someone_lib@1.0.0/lib/Lib.luau", "return {}",
            "Shop.spec.luau", "return {}");
    CheckResult result =
        check(files, finding("f", ERROR), doubt("save", ERROR, true), doubt("other", ERROR, false));
    assertThat(names(result.diagnostics())).containsExactly("f A");
    assertThat(names(result.undecided())).containsExactly("other A", "save A", "save Lib");
    assertThat(result.otherScripts()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "ERROR,   WARNING, ERROR,   1, FOUND",
    "WARNING, WARNING, ERROR,   1, PASSED",
    "WARNING, WARNING, WARNING, 1, FOUND",
    "WARNING, ERROR,   ERROR,   0, PASSED",
    "WARNING, ERROR,   WARNING, 1, FOUND",
    "NOTE,    WARNING, WARNING, 0, PASSED",
    "NOTE,    NOTE,    WARNING, 1, PASSED",
    "ERROR,   WARNING, NEVER,   1, PASSED"
  })
  void levelsDecideWhatIsShownAndWhatFails(
      Level level, Level minLevel, FailOn failOn, int shown, ExitStatus status) {
    RuleEntry lowered =
        onEachScript("r", ERROR, (span, out) -> out.report(Finding.at(span, "m").withLevel(level)));
    for (RuleEntry rule : List.of(finding("r", level), lowered)) {
      CheckResult result = check(ONE, new CheckOptions(minLevel, failOn), rule);
      assertThat(result.diagnostics()).hasSize(shown);
      assertThat(result.status()).isEqualTo(status);
    }
  }

  @Test
  void onlyAnUndecidedErrorAboutASaveChangesTheStatus() {
    RuleEntry grave = doubt("r", ERROR, true);
    assertThat(check(ONE, grave).status()).isEqualTo(ExitStatus.UNDECIDED);
    assertThat(check(ONE, doubt("r", ERROR, false)).status()).isEqualTo(ExitStatus.PASSED);
    assertThat(check(ONE, doubt("r", WARNING, true)).status()).isEqualTo(ExitStatus.PASSED);
    assertThat(check(ONE, grave, finding("f", WARNING)).status()).isEqualTo(ExitStatus.UNDECIDED);
    assertThat(check(ONE, grave, finding("f", ERROR)).status()).isEqualTo(ExitStatus.FOUND);
    assertThat(check(ONE, new CheckOptions(NOTE, FailOn.NEVER), grave).status())
        .isEqualTo(ExitStatus.PASSED);
  }

  @Test
  void aRuleThatCrashesNeverLeavesACleanResult() {
    RuleEntry broken =
        new FakeRule(
            "broken",
            WARNING,
            (analysis, reporter) -> {
              throw new StackOverflowError();
            });
    assertThatThrownBy(() -> check(TWO_PLACES, broken))
        .isInstanceOf(SaveproofException.class)
        .hasMessageContainingAll("internal error", "for broken", "StackOverflowError");
  }

  @Test
  void rulesMayRecurseDeeply() {
    RuleEntry deep =
        onEachScript(
            "deep", ERROR, (span, out) -> out.report(Finding.at(span, "" + depth(500_000))));
    assertThat(check(ONE, deep).diagnostics().get(0).message()).isEqualTo("500000");
  }

  @Test
  void twoPathsIntoOneGameCostOneAnalysis() {
    AtomicInteger runs = new AtomicInteger();
    RuleEntry counting = new FakeRule("r", ERROR, (analysis, reporter) -> runs.incrementAndGet());
    List<Workspace> twice = List.of(GameLoader.inMemory(ONE), GameLoader.inMemory(ONE));
    assertThat(new Checker(List.of(counting), CheckOptions.DEFAULT).check(twice).ownScripts())
        .isOne();
    assertThat(runs).hasValue(1);
  }

  private static int depth(int n) {
    return n == 0 ? 0 : 1 + depth(n - 1);
  }

  private static String place(String name) {
    return """
        {"name": "%1$s", "tree": {"$className": "DataModel", "ServerScriptService": {
          "Own": {"$path": "%1$s"}, "Common": {"$path": "common"}}}}
        """
        .formatted(name);
  }

  private static RuleEntry finding(String id, Level level) {
    return onEachScript(id, level, (span, out) -> out.report(Finding.at(span, "m")));
  }

  private static RuleEntry doubt(String id, Level level, boolean aboutSave) {
    return onEachScript(
        id, level, (span, out) -> out.undecided(new Undecided(span, "b", aboutSave)));
  }

  private static RuleEntry onEachScript(String id, Level level, BiConsumer<Span, Reporter> say) {
    return new FakeRule(
        id,
        level,
        (analysis, out) ->
            analysis.game().scripts().forEach(s -> say.accept(new Span(s.file(), 0, 1), out)));
  }

  private static CheckResult check(Map<String, String> files, RuleEntry... rules) {
    return check(files, CheckOptions.DEFAULT, rules);
  }

  private static CheckResult check(
      Map<String, String> files, CheckOptions options, RuleEntry... rules) {
    return new Checker(List.of(rules), options).check(List.of(GameLoader.inMemory(files)));
  }

  private static List<String> names(List<? extends Remark> remarks) {
    return remarks.stream()
        .map(r -> r.rule().id() + " " + r.span().file().path().getFileName())
        .map(name -> name.substring(0, name.indexOf('.')))
        .toList();
  }
}
