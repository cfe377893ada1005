package dev.saveproof.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.rules.input.InvalidSyntax;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Every rule's tests lean on the tester's failing when it should. */
class RuleTesterTest {
  private static final Rule DOUBTFUL =
      (analysis, reporter) ->
          reporter.undecided(
              new Undecided(
                  new Span(analysis.game().scripts().get(0).file(), 0, 1), "who knows", false));

  private final RuleTester syntax = RuleTester.of(new InvalidSyntax());
  private final RuleTester doubtful =
      new RuleTester(RuleCatalogue.find("syntax-error"), DOUBTFUL, Map.of());

  @Test
  void anUnmarkedFindingFails() {
    assertFails(syntax.script("local = 1"), "expect at Main.server.luau:1");
  }

  @Test
  void aMissingFindingFails() {
    assertFails(syntax.script("\nprint(1) -- expect: syntax-error"), "Main.server.luau:2");
  }

  @Test
  void aMisspeltMarkerFails() {
    assertFails(syntax.script("print(1) -- expect: syntax-eror"), "syntax-eror");
  }

  @Test
  void anOpenQuestionNeedsItsMarker() {
    assertFails(doubtful.script("print(1)"), "who knows");
    assertThat(doubtful.script("print(1) -- undecided: syntax-error").verify().undecided())
        .hasSize(1);
  }

  @Test
  void aTypoInATestsGameFails() {
    assertFails(doubtful.script("local = 1"), "the syntax error in Main.server.luau");
  }

  private static void assertFails(RuleTester game, String cause) {
    assertThatThrownBy(game::verify).isInstanceOf(AssertionError.class).hasMessageContaining(cause);
  }
}
