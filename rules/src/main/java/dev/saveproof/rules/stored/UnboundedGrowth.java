package dev.saveproof.rules.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.stored.Contents;
import dev.saveproof.analyzer.stored.Growth;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a stored list that grows on a timer or with every visit, and is never trimmed.
 *
 * <h2>Why it matters</h2>
 *
 * A key holds at most 4 MB, and takes at most that much in writes each minute. The most loyal
 * players reach the limits first, and from then on nothing of theirs is saved.
 *
 * <h2>What counts</h2>
 *
 * A list that is loaded, appended to on every join, leave or turn of a timer, and stored again,
 * where no code removes from it or replaces it. An entry under the current time is an append too.
 * An append that depends on a condition, such as not being there yet, is left alone.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   pcall(store.UpdateAsync, store, "Visits_" .. player.UserId, function(stored)
 *     local visits = stored or {}
 *     table.insert(visits, os.time())
 *     return visits
 *   end)
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   pcall(store.UpdateAsync, store, "Visits_" .. player.UserId, function(stored)
 *     local visits = stored or {}
 *     table.insert(visits, os.time())
 *     if #visits > 30 then table.remove(visits, 1) end
 *     return visits
 *   end)
 * end)
 * }</pre>
 */
@RuleInfo(id = "unbounded-growth", level = Level.NOTE)
public final class UnboundedGrowth implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Contents.gaps(analysis).forEach(reporter::undecided);
    for (Growth.Append append : Growth.all(analysis)) {
      Story story =
          new Story()
              .at(
                  append.cause(),
                  append.isOnTimer()
                      ? "this comes round again and again"
                      : "this runs for every visit")
              .at(append.site(), "the list gets longer, and nothing makes it shorter")
              .at(append.write(), "this fails for good once the value passes 4 MB");
      reporter.report(
          Finding.at(
                  Excerpts.head(append.site()),
                  "this stored list grows "
                      + (append.isOnTimer() ? "on a timer" : "with every visit")
                      + " and is never trimmed")
              .withTrace(story.steps())
              .withHelp(
                  "keep the latest entries only, as with `while #list > 100 do table.remove(list, 1) end`"));
    }
  }
}
