package dev.saveproof.rules.failure;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class RetryWithoutJitterTest {
  private final RuleTester rule = RuleTester.of(new RetryWithoutJitter());

  @Test
  void linear() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(attempt * 2) -- expect: retry-without-jitter
                  end
                end)
                """)
        .verify();
  }

  @Test
  void power() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while tries < 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    tries += 1
                    task.wait(math.clamp(math.pow(2, tries), 1, 20)) -- expect: retry-without-jitter
                  end
                end)
                """)
        .verify();
  }

  @Test
  void unknownBase() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(script:GetAttribute("Base") * 2 ^ attempt) -- expect: retry-without-jitter
                  end
                end)
                """)
        .verify();
  }

  @Test
  void jitterIsComputedAndNotUsed() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    local jitter = math.random()
                    task.wait(2 ^ attempt) -- expect: retry-without-jitter
                  end
                end)
                """)
        .verify();
  }

  @Test
  void rescheduled() {
    rule.script(
            SERVICES
                + """
                local function write(key, pause)
                  if not pcall(store.SetAsync, store, key, 1) and pause < 20 then
                    task.delay(pause, write, key, pause * 2) -- expect: retry-without-jitter
                  end
                end
                Players.PlayerAdded:Connect(function(player)
                  write(player.UserId, 1)
                end)
                """)
        .verify();
  }

  @Test
  void sharedListOfDelays() {
    rule.script(
            SERVICES
                + """
                local DELAYS = { 1, 2, 4 }
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while tries < 3 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    tries += 1
                    task.wait(DELAYS[tries]) -- expect: retry-without-jitter
                  end
                end)
                """)
        .verify();
  }

  @Test
  void secondWaitIsRandom() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(2 ^ attempt)
                    task.wait(math.random())
                  end
                end)
                """)
        .verify();
  }

  @Test
  void drawnOnceBeforeTheLoop() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local spread = Random.new():NextNumber(0.5, 1)
                  for attempt = 1, 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(2 ^ attempt * spread)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void jitterFromMissingCode() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(require(script.Parent.Missing).jitter(2 ^ attempt))
                  end
                end)
                """)
        .verify();
  }

  @Test
  void constantDelay() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(2)
                  end
                end)
                """)
        .verify();
  }
}
