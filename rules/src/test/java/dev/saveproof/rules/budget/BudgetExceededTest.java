package dev.saveproof.rules.budget;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class BudgetExceededTest {
  private final RuleTester rule = RuleTester.of(new BudgetExceeded());

  @Test
  void orderedWritesHaveASmallerBudget() {
    rule.script(
            Snippets.SERVICES
                + """
            local board = game:GetService("DataStoreService"):GetOrderedDataStore("Wins")
            while task.wait(5) do -- expect: budget-exceeded
              for _, player in ipairs(Players:GetPlayers()) do
                task.spawn(pcall, board.SetAsync, board, player.UserId, 1)
              end
            end
            """)
        .verify();
  }

  @Test
  void aTimerForEachPlayer() {
    rule.script(
            Snippets.SESSIONS
                + """
            Players.PlayerAdded:Connect(function(player)
              while player.Parent do -- expect: budget-exceeded
                save(player)
                task.wait(1)
              end
            end)
            """)
        .verify();
  }

  @Test
  void severalBoardsAddUp() {
    rule.script(
            Snippets.SERVICES
                + """
            local service = game:GetService("DataStoreService")
            local boards = { service:GetOrderedDataStore("A"), service:GetOrderedDataStore("B"), service:GetOrderedDataStore("C") }
            while true do -- expect: budget-exceeded
              for _, board in boards do pcall(board.GetSortedAsync, board, false, 10) end
              task.wait(15)
            end
            """)
        .verify();
  }

  @Test
  void boardsOpenedByName() {
    rule.script(
            Snippets.SERVICES
                + """
            local service = game:GetService("DataStoreService")
            while task.wait(20) do -- expect: budget-exceeded
              for _, stat in { "Wins", "Kills", "Coins" } do
                local board = service:GetOrderedDataStore(stat)
                for _, player in Players:GetPlayers() do pcall(board.SetAsync, board, player.UserId, 1) end
              end
            end
            """)
        .verify();
  }

  @Test
  void schedulerGivenAShortPeriod() {
    rule.script(
            Snippets.SERVICES
                + """
            local function every(seconds, job)
              task.spawn(function()
                while true do -- expect: budget-exceeded
                  task.wait(seconds)
                  job()
                end
              end)
            end
            every(600, function() pcall(store.GetAsync, store, "Notice") end)
            every(2, function() pcall(store.ListKeysAsync, store) end)
            """)
        .verify();
  }

  @Test
  void functionThatSchedulesItself() {
    rule.script(
            Snippets.SERVICES
                + """
            local function poll()
              pcall(store.UpdateAsync, store, "Queue", function(queue) return queue end)
              task.delay(0.25, poll) -- expect: budget-exceeded
            end
            poll()
            """)
        .verify();
  }

  @Test
  void flagsOfTheSavingCode() {
    rule.script(
            Snippets.SERVICES
                + """
            local loaded, saving = {}, {}
            Players.PlayerAdded:Connect(function(player)
              if pcall(store.GetAsync, store, player.UserId) then loaded[player] = true end
            end)
            local function save(player)
              if not loaded[player] or saving[player] then return end
              saving[player] = true
              pcall(store.SetAsync, store, player.UserId, 1)
              saving[player] = nil
            end
            while task.wait(1) do -- expect: budget-exceeded
              if #Players:GetPlayers() > 0 then
                for _, player in Players:GetPlayers() do task.spawn(save, player) end
              end
            end
            """)
        .verify();
  }

  @Test
  void framesAddedUpToHalfASecond() {
    rule.script(
            Snippets.SESSIONS
                + """
            local elapsed = 0
            RunService.Heartbeat:Connect(function(step) -- expect: budget-exceeded
              elapsed += step
              if elapsed < 0.5 then return end
              elapsed = 0
              for _, player in Players:GetPlayers() do task.spawn(save, player) end
            end)
            """)
        .verify();
  }

  @Test
  void serviceWithPromisesAndMethods() {
    rule.script(
            Snippets.SERVICES
                + """
            local Promise = require(game:GetService("ReplicatedStorage").Packages.Promise)
            local Board = { period = 2 }
            Board.__index = Board
            function Board.new(name)
              return setmetatable({ raw = game:GetService("DataStoreService"):GetOrderedDataStore(name) }, Board)
            end
            function Board:top() return Promise.new(function(resolve) resolve(self.raw:GetSortedAsync(false, 10)) end) end
            function Board:start()
              task.spawn(function()
                while true do -- expect: budget-exceeded
                  self:top():andThen(print):catch(warn)
                  task.wait(self.period)
                end
              end)
            end
            Board.new("Wins"):start()
            """)
        .verify();
  }

  @Test
  void flagHeldThroughAWait() {
    rule.script(
            Snippets.SERVICES
                + """
            local busy = {}
            local function save(player)
              if busy[player] then return end
              busy[player] = true
              pcall(store.SetAsync, store, player.UserId, 1)
              task.wait(60)
              busy[player] = nil
            end
            while task.wait(0.5) do
              for _, player in Players:GetPlayers() do task.spawn(save, player) end
            end
            """)
        .verify();
  }

  @Test
  void eachPlayerFallsDueInTheirOwnTime() {
    rule.script(
            Snippets.SESSIONS
                + """
            local due = {}
            while task.wait(0.5) do
              for _, player in Players:GetPlayers() do
                if os.clock() >= (due[player] or 0) then
                  due[player] = os.clock() + 60
                  save(player)
                end
              end
            end
            """)
        .verify();
  }

  @Test
  void onePlayerInEachTurn() {
    rule.script(
            Snippets.SESSIONS
                + """
            local turn = 0
            while task.wait(1) do
              local present = Players:GetPlayers()
              turn = turn % math.max(#present, 1) + 1
              if present[turn] then save(present[turn]) end
            end
            """)
        .verify();
  }

  @Test
  void periodDividedAmongThePlayers() {
    rule.script(
            Snippets.SESSIONS
                + """
            while true do
              local present = Players:GetPlayers()
              for _, player in present do
                save(player)
                task.wait(60 / #present)
              end
              task.wait(1)
            end
            """)
        .verify();
  }

  @Test
  void repeatedReadsAreCached() {
    rule.script(
            Snippets.SERVICES
                + """
            while task.wait(0.1) do pcall(store.GetAsync, store, "Notice") end
            """)
        .verify();
  }

  @Test
  void waitsBetweenPlayersLengthenTheTurn() {
    rule.script(
            Snippets.SESSIONS
                + """
            while true do
              for player in sessions do
                save(player)
                task.wait(1)
              end
              task.wait()
            end
            """)
        .verify();
  }

  @Test
  void onlyWhatHasChanged() {
    rule.script(
            Snippets.SESSIONS
                + """
            local dirty = {}
            workspace.Earn.Event:Connect(function(player) dirty[player] = true end)
            while task.wait(1) do
              for player in sessions do
                if dirty[player] then dirty[player] = nil save(player) end
              end
            end
            """)
        .verify();
  }

  @Test
  void tableOfPendingWrites() {
    rule.script(
            Snippets.SESSIONS
                + """
            local pending = {}
            workspace.Earn.Event:Connect(function(player) pending[player] = sessions[player] end)
            while task.wait(1) do
              for player in pending do
                pending[player] = nil
                save(player)
              end
            end
            """)
        .verify();
  }

  @Test
  void queueOfWrites() {
    rule.script(
            Snippets.SERVICES
                + """
            local queue = {}
            workspace.Log.Event:Connect(function(line) table.insert(queue, { line }) end)
            while task.wait(0.1) do
              local job = table.remove(queue, 1)
              if job then pcall(store.SetAsync, store, job[1], job) end
            end
            """)
        .verify();
  }

  @Test
  void countdownMakesTheTurnLong() {
    rule.script(
            Snippets.SERVICES
                + """
            local board = game:GetService("DataStoreService"):GetOrderedDataStore("Wins")
            while true do
              pcall(board.GetSortedAsync, board, false, 10)
              for left = 60, 1, -1 do
                workspace.Sign.Text = left
                task.wait(1)
              end
            end
            """)
        .verify();
  }

  @Test
  void waitsForTheBudget() {
    rule.script(
            Snippets.SESSIONS
                + """
            local service = game:GetService("DataStoreService")
            while task.wait(0.5) do
              for player in sessions do
                while service:GetRequestBudgetForRequestType(Enum.DataStoreRequestType.StandardWrite) < 5 do task.wait(1) end
                save(player)
              end
            end
            """)
        .verify();
  }

  @Test
  void pollUntilALockIsFree() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function(player)
              while true do
                local data = store:UpdateAsync(player.UserId, function(old) return old end)
                if not data.locked then break end
                task.wait(0.5)
              end
            end)
            """)
        .verify();
  }

  @Test
  void ownLimits() {
    rule.script(
            Snippets.SERVICES
                + """
            game:GetService("DataStoreService"):SetRateLimitForRequestType(Enum.DataStoreRequestType.StandardList, 100, 0)
            while task.wait(2) do pcall(store.ListKeysAsync, store) end
            """)
        .verify();
  }

  @Test
  void passThroughTableForeach() {
    rule.script(
            Snippets.SESSIONS
                + """
                while task.wait(0.5) do table.foreach(sessions, save) end -- expect: budget-exceeded
                """)
        .verify();
  }
}
