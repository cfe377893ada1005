package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Leave handlers that leave the writing to a worker. */
class QueuedLeaveSaveTest {
  private final RuleTester rule = RuleTester.of(new SaveBeforeLoad());

  @Test
  void queuedCopyOfTheDefaults() {
    rule.script(
            SERVICES
                + """
                local sessions, queue = {}, {}
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = { coins = 0 }
                  sessions[player] = store:GetAsync(player.UserId) or sessions[player] -- expect: save-before-load
                end)
                Players.PlayerRemoving:Connect(function(player)
                  table.insert(queue, { key = player.UserId, data = sessions[player] })
                end)
                while task.wait(1) do
                  local job = table.remove(queue, 1)
                  if job then store:SetAsync(job.key, job.data) end
                end
                """)
        .verify();
  }

  @Test
  void nothingQueuedWithoutAnEntry() {
    rule.script(
            SERVICES
                + """
                local sessions, queue = {}, {}
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if sessions[player] then table.insert(queue, { key = player.UserId, data = sessions[player] }) end
                end)
                while task.wait(1) do
                  local job = table.remove(queue, 1)
                  if job then store:SetAsync(job.key, job.data) end
                end
                """)
        .verify();
  }
}
