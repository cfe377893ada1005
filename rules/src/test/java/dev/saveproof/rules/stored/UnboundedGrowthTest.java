package dev.saveproof.rules.stored;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class UnboundedGrowthTest {
  private final RuleTester rule = RuleTester.of(new UnboundedGrowth());

  @Test
  void framesAddedUp() {
    rule.script(
            Saving.TABLES
                + """
            local elapsed = 0
            RunService.Heartbeat:Connect(function(step)
              elapsed += step
              if elapsed < 60 then return end
              elapsed = 0
              for _, data in sessions do table.insert(data.items, data.coins) end -- expect: unbounded-growth
            end)
            """)
        .verify();
  }

  @Test
  void functionThatSchedulesItself() {
    rule.script(
            Saving.TABLES
                + """
            local function sample()
              for _, data in sessions do table.insert(data.items, 1, data.coins) end -- expect: unbounded-growth
              task.delay(60, sample)
            end
            sample()
            """)
        .verify();
  }

  @Test
  void listMadeWhereItIsMissing() {
    rule.script(
            Saving.TABLES
                + """
            Players.PlayerAdded:Connect(function(player)
              local data = sessions[player]
              if not data.history then data.history = {} end
              task.spawn(function()
                while player.Parent do
                  task.wait(60)
                  data.history[#data.history + 1] = os.time() -- expect: unbounded-growth
                end
              end)
            end)
            """)
        .verify();
  }

  @Test
  void dataOfAProfile() {
    rule.script(
            Saving.PROFILES
                + """
            Players.PlayerAdded:Connect(function(player)
              local profile = profiles[player]
              if profile ~= nil then table.insert(profile.Data.items, os.time()) end -- expect: unbounded-growth
            end)
            """)
        .verify();
  }

  @Test
  void anotherListIsTrimmed() {
    rule.script(
            Saving.TABLES
                + """
            local function push(list, value) table.insert(list, value) end -- expect: unbounded-growth
            Players.PlayerAdded:Connect(function(player)
              push(sessions[player].items, os.time())
              table.remove(sessions[player].settings, 1)
            end)
            """)
        .verify();
  }

  @Test
  void objectWithAMethodThatAppends() {
    rule.script(
            Snippets.SERVICES
                + """
            local Profile, profiles = {}, {}
            Profile.__index = Profile
            function Profile.load(player)
              local ok, data = pcall(store.GetAsync, store, player.UserId)
              if not ok then return nil end
              return setmetatable({ key = player.UserId, data = data or { events = {} } }, Profile)
            end
            function Profile:note(what) table.insert(self.data.events, what) end -- expect: unbounded-growth
            function Profile:save() store:SetAsync(self.key, self.data) end
            Players.PlayerAdded:Connect(function(player)
              local profile = Profile.load(player)
              if profile and player.Parent then
                profiles[player] = profile
                profile:note("join")
              end
            end)
            Players.PlayerRemoving:Connect(function(player) profiles[player]:save() end)
            """)
        .verify();
  }

  @Test
  void defaultsFillTheGapsOfALoad() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
            local DEFAULTS = { visits = {} }
            local function copy(from)
              if type(from) ~= "table" then return from end
              local to = {}
              for key, value in pairs(from) do to[key] = copy(value) end
              return to
            end
            Players.PlayerAdded:Connect(function(player)
              local ok, data = pcall(store.GetAsync, store, player.UserId)
              if not ok then return end
              data = data or {}
              for key, value in DEFAULTS do
                if data[key] == nil then data[key] = copy(value) end
              end
              table.insert(data.visits, os.time()) -- expect: unbounded-growth
              sessions[player] = data
            end)
            """)
        .verify();
  }

  @Test
  void cappedByItsLength() {
    rule.script(
            Saving.TABLES
                + """
            Players.PlayerAdded:Connect(function(player)
              local items = sessions[player].items
              if #items < 50 then table.insert(items, os.time()) end
            end)
            """)
        .verify();
  }

  @Test
  void replacedByItsTail() {
    rule.script(
            Saving.TABLES
                + """
            Players.PlayerAdded:Connect(function(player)
              local data = sessions[player]
              table.insert(data.items, os.time())
              data.items = table.move(data.items, math.max(1, #data.items - 9), #data.items, 1, {})
            end)
            """)
        .verify();
  }

  @Test
  void replacedByAHelperThatMayKeepIt() {
    rule.script(
            Saving.TABLES
                + """
            local function latest(list)
              if #list <= 20 then return list end
              return { unpack(list, #list - 19) }
            end
            Players.PlayerAdded:Connect(function(player)
              local data = sessions[player]
              table.insert(data.items, os.time())
              data.items = latest(data.items)
            end)
            """)
        .verify();
  }

  @Test
  void trimmedOnTheWayToTheStore() {
    rule.script(
            Snippets.SERVICES
                + """
            local logs = {}
            Players.PlayerAdded:Connect(function(player)
              logs[player] = store:GetAsync(player.UserId) or {}
              table.insert(logs[player], os.time())
            end)
            Players.PlayerRemoving:Connect(function(player)
              local log, kept = logs[player], {}
              for i = math.max(1, #log - 9), #log do table.insert(kept, log[i]) end
              store:SetAsync(player.UserId, kept)
            end)
            """)
        .verify();
  }

  @Test
  void builtAnewForEachSave() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerRemoving:Connect(function(player)
              local names = {}
              for _, tool in player.Backpack:GetChildren() do table.insert(names, tool.Name) end
              store:SetAsync(player.UserId, names)
            end)
            """)
        .verify();
  }

  @Test
  void jobGivenToAScheduler() {
    rule.script(
            Saving.TABLES
                + """
            local function every(seconds, job)
              task.spawn(function() while task.wait(seconds) do job() end end)
            end
            every(60, function()
              for _, data in sessions do table.insert(data.items, data.coins) end -- expect: unbounded-growth
            end)
            """)
        .verify();
  }

  @Test
  void retryHelperIsAlsoUsedOnJoin() {
    rule.script(
            Snippets.SERVICES
                + """
            local function retry(request) return pcall(request) end
            Players.PlayerAdded:Connect(function(player) retry(function() return store:GetAsync(player.UserId) end) end)
            workspace.Gift.Event:Connect(function(player)
              retry(function()
                store:UpdateAsync(player.UserId, function(gifts)
                  gifts = gifts or {}
                  table.insert(gifts, "Hat")
                  return gifts
                end)
              end)
            end)
            """)
        .verify();
  }

  @Test
  void timerFinishesWhatAPlayerStarted() {
    rule.script(
            Saving.TABLES
                + """
            workspace.Study.Event:Connect(function(player) sessions[player].study = { name = "Fire" } end)
            while task.wait(1) do
              for _, data in sessions do
                if data.study then
                  table.insert(data.items, data.study.name)
                  data.study = nil
                end
              end
            end
            """)
        .verify();
  }

  @Test
  void growsWithPurchases() {
    rule.script(
            Saving.TABLES
                + """
            workspace.Buy.Event:Connect(function(player) table.insert(sessions[player].items, "Sword") end)
            """)
        .verify();
  }

  @Test
  void helperIsGivenAnotherListOnJoin() {
    rule.script(
            Saving.TABLES
                + """
            local online = {}
            local function push(list, value) table.insert(list, value) end
            Players.PlayerAdded:Connect(function(player) push(online, player.Name) end)
            workspace.Buy.Event:Connect(function(player) push(sessions[player].items, "Sword") end)
            """)
        .verify();
  }

  @Test
  void entriesUnderTheTime() {
    rule.script(
            Saving.TABLES
                +
"""
while task.wait(60) do
  for _, data in sessions do
    data.items[tostring(os.time())] = data.coins -- expect: unbounded-growth
    data.settings[tostring(os.time() % 60)] = data.coins
  end
end
""")
        .verify();
  }
}
