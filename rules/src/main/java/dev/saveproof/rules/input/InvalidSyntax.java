package dev.saveproof.rules.input;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.SyntaxError;

/**
 * Reports a script that is not valid Luau.
 *
 * <h2>Why it matters</h2>
 *
 * Roblox runs no line of a script that does not parse, and every {@code require} of it throws. Any
 * loading or saving in it never happens. Only the first error in a file is reported. The other
 * files are still checked, and a rule whose answer could lie in this one is listed as undecided.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   if coins[player] != nil then save(player) end
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   if coins[player] ~= nil then save(player) end
 * end)
 * }</pre>
 */
@RuleInfo(id = "syntax-error", level = Level.ERROR)
public final class InvalidSyntax implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Script script : analysis.game().scripts()) {
      SourceFile file = script.file();
      // Asking first spares the parser the libraries that nothing needs.
      SyntaxError error =
          file.ownership() == SourceFile.Ownership.OWN ? file.parse().error() : null;
      if (error != null) {
        reporter.report(
            Finding.at(new Span(file, error.start(), error.end()), error.message())
                .withHelp("mend the syntax; until then, none of this script runs or is checked"));
      }
    }
  }

  @Override
  public boolean dependsOnEffects() {
    return false;
  }
}
