package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.SESSIONS;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Ways to give each player a moment of their own, and delays that move everyone alike. */
class AutosaveOffsetsTest {

  private final RuleTester rule = RuleTester.of(new UnstaggeredAutosave());

  @Test
  void timerForEachPlayer() {
    rule.script(
            SESSIONS
                + """
                Players.PlayerAdded:Connect(function(player)
                  while task.wait(60) and player.Parent do save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void deadlineForEachPlayer() {
    rule.script(
            SESSIONS
                + """
                local due = {}
                Players.PlayerAdded:Connect(function(player) due[player] = os.clock() + 60 end)
                while task.wait(1) do
                  for player, at in due do
                    if os.clock() < at then continue end
                    due[player] = os.clock() + 60
                    task.spawn(save, player)
                  end
                end
                """)
        .verify();
  }

  @Test
  void offsetByIndex() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  for index, player in Players:GetPlayers() do
                    task.spawn(function() task.wait((index - 1) * 2) save(player) end)
                  end
                end
                """)
        .verify();
  }

  @Test
  void offsetThatAccumulates() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  local offset = 0
                  for player in sessions do
                    task.delay(offset, save, player)
                    offset += 2
                  end
                end
                """)
        .verify();
  }

  @Test
  void offsetAtRandom() {
    rule.script(
            SESSIONS
                + """
                local random = Random.new()
                local function saveSoon(player)
                  task.wait(random:NextNumber(0, 30))
                  save(player)
                end
                while task.wait(60) do
                  for player in sessions do task.spawn(saveSoon, player) end
                end
                """)
        .verify();
  }

  @Test
  void slotFromTheUserId() {
    rule.script(
            SESSIONS
                + """
                local second = 0
                while task.wait(1) do
                  second += 1
                  for player in sessions do
                    if (second + player.UserId) % 60 == 0 then task.spawn(save, player) end
                  end
                end
                """)
        .verify();
  }

  @Test
  void slotsReservedByEachThread() {
    rule.script(
            SESSIONS
                + """
                local nextSlot = 0
                local function saveInTurn(player)
                  nextSlot = math.max(nextSlot, os.clock()) + 2
                  task.wait(nextSlot - os.clock())
                  save(player)
                end
                while task.wait(60) do
                  for player in sessions do task.spawn(saveInTurn, player) end
                end
                """)
        .verify();
  }

  @Test
  void passThatStopsAtTheFirstPlayer() {
    rule.script(
            SESSIONS
                + """
                while task.wait(5) do
                  for player, data in sessions do
                    if data.dirty then
                      data.dirty = false
                      save(player)
                      break
                    end
                  end
                end
                """)
        .verify();
  }

  @Test
  void fewPlayersEachTick() {
    rule.script(
            SESSIONS
                + """
                while task.wait(5) do
                  local left = 2
                  for player, data in sessions do
                    if left == 0 then break end
                    if data.dirty then left -= 1 data.dirty = false save(player) end
                  end
                end
                """)
        .verify();
  }

  @Test
  void queueDrainedAtASteadyPace() {
    rule.script(
            SESSIONS
                + """
                local queue = {}
                task.spawn(function()
                  while task.wait(2) do
                    if queue[1] then save(table.remove(queue, 1)) end
                  end
                end)
                while task.wait(60) do
                  for player in sessions do table.insert(queue, player) end
                end
                """)
        .verify();
  }

  @Test
  void sameDelayForEveryPlayer() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  for player in sessions do task.delay(5, save, player) end -- expect: unstaggered-autosave
                end
                """)
        .verify();
  }

  @Test
  void sameRandomDelayForEveryPlayer() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  local offset = math.random(30)
                  for player in sessions do task.delay(offset, save, player) end -- expect: unstaggered-autosave
                end
                """)
        .verify();
  }

  @Test
  void jitterOnTheTimerOnly() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60 + math.random(30)) do
                  for player in sessions do save(player) end -- expect: unstaggered-autosave
                end
                """)
        .verify();
  }

  @Test
  void offsetAfterTheWrite() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  for index, player in Players:GetPlayers() do -- expect: unstaggered-autosave
                    local offset = index * 2
                    task.spawn(function() save(player) task.wait(offset) end)
                  end
                end
                """)
        .verify();
  }
}
