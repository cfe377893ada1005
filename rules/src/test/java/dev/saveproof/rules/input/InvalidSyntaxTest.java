package dev.saveproof.rules.input;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class InvalidSyntaxTest {
  private final RuleTester rule = RuleTester.of(new InvalidSyntax());

  @Test
  void eachBrokenFileIsReportedAtItsFirstError() {
    rule.script(
            """
            print("fine")
            local = 1 -- expect: syntax-error
            local = 2
            """)
        .file("Hud.client.luau", "if true print(1) end -- expect: syntax-error")
        .file("Fine.luau", "return {}")
        .verify();
  }

  @Test
  void librariesAndTestsAreNotReported() {
    rule.script("print(1)")
        .file("Packages/_Index/someone_signal@1.0.0/signal/init.luau", "local = 1")
        .file("Shop.spec.luau", "local = 1")
        .verify();
  }
}
