package dev.saveproof.rules.failure;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class UncappedBackoffTest {
  private final RuleTester rule = RuleTester.of(new UncappedBackoff());

  @Test
  void doublesTenTimes() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local pause = 1
                  for _ = 1, 10 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(pause + math.random()) -- expect: uncapped-backoff
                    pause *= 2
                  end
                end)
                """)
        .verify();
  }

  @Test
  void growsForEver() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while true do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    tries += 1
                    task.wait(tries) -- expect: uncapped-backoff
                  end
                end)
                """)
        .verify();
  }

  @Test
  void manySmallSteps() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 50 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(attempt * 2) -- expect: uncapped-backoff
                  end
                end)
                """)
        .verify();
  }

  @Test
  void fewAttempts() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(2 ^ attempt)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void cappedByACondition() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local pause = 1
                  while true do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(pause)
                    pause *= 2
                    if pause > 120 then pause = 120 end
                  end
                end)
                """)
        .verify();
  }

  @Test
  void cappedByAnExpression() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local pause = 1
                  while true do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(pause)
                    pause = if pause < 30 then pause * 2 else pause
                  end
                end)
                """)
        .verify();
  }

  @Test
  void exponentIsCapped() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while true do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    tries += 1
                    task.wait(2 ^ math.min(tries, 5))
                  end
                end)
                """)
        .verify();
  }

  @Test
  void deadlineComesFirst() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local pause, deadline = 1, os.clock() + 20
                  while os.clock() < deadline do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(pause)
                    pause *= 2
                  end
                end)
                """)
        .verify();
  }
}
