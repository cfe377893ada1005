package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.JOIN;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Timers that leave the writing to a worker. */
class QueuedAutosaveTest {
  private final RuleTester rule = RuleTester.of(new UnstaggeredAutosave());

  @Test
  void workerDrainsTheQueueAtOnce() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local queue = {}
                task.spawn(function()
                  while task.wait(60) do
                    for _, player in Players:GetPlayers() do table.insert(queue, player) end -- expect: unstaggered-autosave
                  end
                end)
                while task.wait(1) do
                  while #queue > 0 do save(table.remove(queue, 1)) end
                end
                """)
        .verify();
  }

  @Test
  void workerWaitsOnlyWhenIdle() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local jobs = {}
                local function enqueue(player) table.insert(jobs, function() save(player) end) end
                task.spawn(function()
                  while task.wait(60) do
                    for player in sessions do enqueue(player) end -- expect: unstaggered-autosave
                  end
                end)
                while true do
                  local job = table.remove(jobs, 1)
                  if job then job() else task.wait(1) end
                end
                """)
        .verify();
  }

  @Test
  void workerPausesAfterEachWrite() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local queue = {}
                task.spawn(function()
                  while task.wait(60) do
                    for _, player in Players:GetPlayers() do table.insert(queue, player) end
                  end
                end)
                while task.wait(1) do
                  local player = table.remove(queue, 1)
                  if player then save(player) end
                end
                """)
        .verify();
  }

  @Test
  void timerPausesBetweenPlayers() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local queue = {}
                task.spawn(function()
                  while task.wait(60) do
                    for _, player in Players:GetPlayers() do
                      table.insert(queue, player)
                      task.wait(1)
                    end
                  end
                end)
                while task.wait(1) do
                  while #queue > 0 do save(table.remove(queue, 1)) end
                end
                """)
        .verify();
  }

  @Test
  void setThatOnlyLeaversEnter() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local leavers = {}
                Players.PlayerRemoving:Connect(function(player) leavers[player.UserId] = sessions[player] end)
                while task.wait(2) do
                  for id, data in leavers do
                    leavers[id] = nil
                    store:SetAsync(id, data)
                  end
                end
                """)
        .verify();
  }
}
