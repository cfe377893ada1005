package dev.saveproof.rules.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class UnusedSuppressionTest {
  private final RuleTester rule = RuleTester.of(new UnusedSuppression());

  @Test
  void eachNameInACommentIsJudgedByItself() {
    assertThat(
            rule.script(
                    """
                    local store = game:GetService("DataStoreService"):GetDataStore("News")
                    -- saveproof: allow(unprotected-call, yield-in-transform) -- expect: unused-suppression
                    print(store:GetAsync("Banner"))
                    """)
                .verify()
                .findings())
        .extracting(Finding::message)
        .containsExactly("`yield-in-transform` reports nothing here to silence");
  }

  @Test
  void aCommentThatCouldNeverWorkSaysWhy() {
    assertThat(
            rule.script(
                    """
                    -- saveproof: allow(unprotected-cal) -- expect: unused-suppression
                    -- saveproof: allow() -- expect: unused-suppression
                    -- saveproof: ignore -- expect: unused-suppression
                    -- saveproof allow(syntax-error) -- expect: unused-suppression
                    -- saveproof: alow(syntax-error) -- expect: unused-suppression
                    print(1)
                    """)
                .verify()
                .findings())
        .extracting(Finding::help)
        .containsOnly(
            "did you mean `unprotected-call`?", "write `-- saveproof: allow(rule-id) reason`");
  }

  @Test
  void proseAndOtherPeoplesCodeAreLeftAlone() {
    rule.script("-- saveproof: checked this in May\n-- saveproof found a fault here\n")
        .file("Packages/_Index/a_b@1.0.0/b/init.luau", "-- saveproof: allow(x)\nreturn {}")
        .verify();
  }

  @Test
  void aCommentIsKeptWhileItsRuleIsUndecided() {
    rule.script(
            """
            local store = game:GetService("DataStoreService"):GetDataStore("News")
            local Retry = require(game.ReplicatedStorage.Packages.Retry)
            -- saveproof: allow(unprotected-call)
            Retry(function() return store:GetAsync("Banner") end)
            """)
        .verify();
  }
}
