package dev.saveproof.rules.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import dev.saveproof.analyzer.transform.DroppedMetadata;
import dev.saveproof.analyzer.transform.Transforms;

/**
 * Reports a transform that clears the UserIds or metadata which another write gives its key.
 *
 * <h2>Why it matters</h2>
 *
 * Each write replaces a key's UserIds and metadata too. A transform that returns only the value
 * clears both, and with the UserIds goes the link that ties the record to its owner when they ask
 * to have their data erased.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   pcall(store.SetAsync, store, player.UserId, 0, { player.UserId })
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   pcall(store.UpdateAsync, store, player.UserId, function(total)
 *     return (total or 0) + 1
 *   end)
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   pcall(store.SetAsync, store, player.UserId, 0, { player.UserId })
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   pcall(store.UpdateAsync, store, player.UserId, function(total, info)
 *     return (total or 0) + 1, info and info:GetUserIds(), info and info:GetMetadata()
 *   end)
 * end)
 * }</pre>
 */
@RuleInfo(id = "transform-drops-metadata", level = Level.WARNING)
public final class TransformDropsMetadata implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (DroppedMetadata dropped : Transforms.of(analysis).droppedMetadata()) {
      String what =
          !dropped.dropsMetadata()
              ? "UserIds"
              : dropped.dropsUserIds() ? "UserIds and metadata" : "metadata";
      Story story =
          new Story()
              .at(
                  dropped.source(),
                  "this gives the key its " + (dropped.dropsUserIds() ? "UserIds" : "metadata"))
              .at(dropped.transform().request(), "this updates the same key")
              .at(dropped.exits().get(0).statement(), "the transform returns no " + what);
      reporter.report(
          Finding.at(
                  Excerpts.request(dropped.transform().request()),
                  "this transform clears the key's " + what)
              .withTrace(story.steps())
              .withHelp(
                  "take the key's `info` as a second parameter, and return `value, info and"
                      + " info:GetUserIds(), info and info:GetMetadata()`"));
    }
  }
}
