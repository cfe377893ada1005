package dev.saveproof.rules.failure;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class UnboundedRetryTest {
  private final RuleTester rule = RuleTester.of(new UnboundedRetry());

  @Test
  void countsOnlyToLog() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while true do -- expect: unbounded-retry
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    tries += 1
                    if tries > 3 then warn("still failing") end
                  end
                end)
                """)
        .verify();
  }

  @Test
  void counterNeverMoves() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while tries < 5 do -- expect: unbounded-retry
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(1)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void endsOnlyWhenThePlayerLeaves() {
    rule.script(
            SERVICES
                + """
                local closing = false
                game:BindToClose(function() closing = true end)
                Players.PlayerAdded:Connect(function(player)
                  while player.Parent and not closing do -- expect: unbounded-retry
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(1)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void capsOnlyItsDelay() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local pause = 1
                  while true do -- expect: unbounded-retry
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(pause)
                    pause *= 2
                    if pause > 30 then pause = 30 end
                  end
                end)
                """)
        .verify();
  }

  @Test
  void countsToInfinity() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, math.huge do -- expect: unbounded-retry
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(attempt)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void passesTheSameCountOn() {
    rule.script(
            SERVICES
                + """
                local function write(key, attempt)
                  if not pcall(store.SetAsync, store, key, 1) and attempt < 5 then
                    task.delay(1, write, key, attempt) -- expect: unbounded-retry
                  end
                end
                Players.PlayerAdded:Connect(function(player)
                  write(player.UserId, 1)
                end)
                """)
        .verify();
  }

  @Test
  void deadline() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local deadline = os.clock() + 20
                  while os.clock() < deadline do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(1)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void addsUpItsWaits() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local waited = 0
                  repeat
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    waited += task.wait(1)
                  until waited > 20
                end)
                """)
        .verify();
  }

  @Test
  void largeCap() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while true do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    tries += 1
                    if tries == 500 then error("down") end
                  end
                end)
                """)
        .verify();
  }

  @Test
  void capFromAnAttribute() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while tries ~= script:GetAttribute("Tries") do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    tries += 1
                  end
                end)
                """)
        .verify();
  }

  @Test
  void runsOutOfDelays() {
    rule.script(
            SERVICES
                + """
                local DELAYS = { 1, 2, 4 }
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while true do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    tries += 1
                    local pause = DELAYS[tries]
                    if not pause then return end
                    task.wait(pause)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void assertsItsCount() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while true do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    tries += 1
                    assert(tries < 5, "down")
                  end
                end)
                """)
        .verify();
  }

  @Test
  void timerRaisesAFlag() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local isLate = false
                  task.delay(20, function() isLate = true end)
                  while not isLate do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(1)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void countsInASharedTable() {
    rule.script(
            SERVICES
                + """
                local failures = {}
                local function write(player)
                  if pcall(store.SetAsync, store, player.UserId, 1) then return end
                  failures[player] = (failures[player] or 0) + 1
                  if failures[player] < 5 then write(player) end
                end
                Players.PlayerAdded:Connect(function(player)
                  write(player)
                end)
                """)
        .verify();
  }

  @Test
  void aLoopThatIsTooLongToFollowIsUndecided() {
    rule.script(
            SERVICES
                + "local function work(t, key)\n"
                + "t.n = t.n + 1\n".repeat(12_000)
                +
"""
  store:SetAsync(key, t)
end
Players.PlayerRemoving:Connect(function(player)
  while not pcall(work, { n = 0 }, player.UserId) do task.wait(1) end -- undecided: unbounded-retry
end)
""")
        .verify();
  }
}
