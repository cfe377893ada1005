package dev.saveproof.rules.request;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.layout.ClientRequests;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a request in code that only clients run.
 *
 * <h2>Why it matters</h2>
 *
 * Only a server can reach a data store. On a client the call throws, so nothing is loaded or saved.
 *
 * <h2>What counts</h2>
 *
 * A request that a client script makes, itself or through modules, and that no server script
 * reaches. A branch for {@code RunService:IsServer()} is not run by clients.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * -- Settings.client.luau
 * local store = game:GetService("DataStoreService"):GetDataStore("Settings")
 * print(pcall(store.GetAsync, store, game:GetService("Players").LocalPlayer.UserId))
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * game:GetService("ReplicatedStorage").GetCoins.OnServerInvoke = function(player)
 *   return coins[player]
 * end
 * -- Settings.client.luau
 * print(game:GetService("ReplicatedStorage").GetCoins:InvokeServer())
 * }</pre>
 */
@RuleInfo(id = "client-request", level = Level.ERROR)
public final class ClientRequest implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (ClientRequests.Way way : ClientRequests.of(analysis)) {
      Site request = way.calls().get(way.calls().size() - 1);
      Story story = new Story();
      if (way.calls().size() > 1) {
        story.at(way.calls().get(0), "a client script runs this");
      }
      reporter.report(
          Finding.at(
                  Excerpts.head(request), "this request is made on a client, where it always fails")
              .withTrace(story.at(request, "only a server can reach a data store").steps())
              .withHelp(
                  "make the request in a server script, and let the client ask for it through a remote"));
    }
  }
}
