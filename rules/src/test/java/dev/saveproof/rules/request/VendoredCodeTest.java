package dev.saveproof.rules.request;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** A vendored library is read for what it does. */
class VendoredCodeTest {
  private final RuleTester rule = RuleTester.of(new UnprotectedCall());

  @Test
  void itsHelpersAreJudgedByTheirCode() {
    rule.script(
            SERVICES
                + """
        local Util = require(script.Parent.ThirdParty.Util)
        Util.try(function() store:GetAsync("k") end)
        Util.run(function() store:GetAsync("k") end) -- expect: unprotected-call
        """)
        .file(
            "ThirdParty/Util.luau",
            """
        return {
          try = function(action) return pcall(action) end,
          run = function(action) return action() end,
        }
        """)
        .verify();
  }
}
