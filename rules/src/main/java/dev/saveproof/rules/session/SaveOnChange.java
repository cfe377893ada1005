package dev.saveproof.rules.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.session.EagerWrite;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a write for every change of a value, touch, click, frame or call of a client.
 *
 * <h2>Why it matters</h2>
 *
 * These come many times a second, and a server may write about 40 times a minute for each player.
 * Past that, writes queue and then are dropped, the saves of leaving players among them. One client
 * that fires a remote in a loop can do this to the whole server.
 *
 * <h2>What counts</h2>
 *
 * The handler writes to any store, a leaderboard included, and would write again if it ran again at
 * once. A cooldown, a debounce that lasts half a second or more, or a check for an admin is a
 * limit. So is game state that allows the action only now and then, as for a purchase, a rebirth, a
 * daily claim or the sale of an item. A handler that kicks or teleports the player, or destroys the
 * part that was touched, does not run again.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player)
 *   coins[player] += 1
 *   save(player)
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   load(player)
 *   while task.wait(120) and player.Parent do
 *     save(player)
 *   end
 * end)
 * game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player)
 *   coins[player] += 1
 * end)
 * }</pre>
 */
@RuleInfo(id = "save-on-change", level = Level.WARNING)
public final class SaveOnChange implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (EagerWrite eager : EagerWrite.all(analysis)) {
      Context start = eager.start();
      Effect.Request write = eager.write();
      Story story =
          start.parent() == null
              ? new Story().entry(start.entry())
              : new Story().at(start.site(), "this loop goes round every frame");
      story
          .callsBetween(start, write)
          .at(write, "each time, this write uses the budget that other saves need");
      boolean isRemote = start.parent() == null && write.trigger() == Trigger.REMOTE;
      reporter.report(
          Finding.at(
                  Excerpts.head(eager.site()),
                  isRemote
                      ? "a client can make this write to "
                          + write.addresses().get(0).storeLabel()
                          + " as often as it likes"
                      : "this writes to "
                          + write.addresses().get(0).storeLabel()
                          + " every time that it runs")
              .withTrace(story.steps())
              .withHelp(
                  "change the value in memory and leave the write to an autosave, or allow each player one write a minute"));
    }
  }
}
