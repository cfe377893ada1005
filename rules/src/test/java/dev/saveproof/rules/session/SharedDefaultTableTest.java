package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.LEAVE;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.STATS;
import static dev.saveproof.rules.Snippets.TABLE_SAVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.rules.RuleOutcome;
import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class SharedDefaultTableTest {
  private final RuleTester rule = RuleTester.of(new SharedDefaultTable());

  @Test
  void templateModuleInASessionObject() {
    rule.script(
            SERVICES
                + """
                local Template = require(script.Parent.Template)
                local Session, sessions = {}, {}
                Session.__index = Session
                function Session.new(saved)
                  return setmetatable({ data = saved or Template }, Session) -- expect: shared-default-table
                end
                function Session:earn() self.data.coins += 1 end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player.UserId] = Session.new(store:GetAsync(player.UserId))
                end)
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player.UserId]:earn() end)
                Players.PlayerRemoving:Connect(function(player)
                  store:SetAsync(player.UserId, sessions[player.UserId].data)
                end)
                """)
        .file(
            "Template.luau",
            """
                return { coins = 0 }
                """)
        .verify();
  }

  @Test
  void functionThatReturnsTheSameTable() {
    rule.script(
            TABLE_SAVE
                + """
                local DEFAULTS = { coins = 0 }
                local function defaults() return DEFAULTS end -- expect: shared-default-table
                Players.PlayerAdded:Connect(function(player)
                  local data = store:GetAsync(player.UserId)
                  if data == nil then data = defaults() end
                  sessions[player] = data
                  data.lastSeen = os.time()
                end)
                """)
        .verify();
  }

  @Test
  void missingFieldsFilledFromTheTemplate() {
    rule.script(
            TABLE_SAVE
                + """
                local DEFAULTS = { coins = 0, settings = { music = true } }
                Players.PlayerAdded:Connect(function(player)
                  local data = store:GetAsync(player.UserId) or {}
                  for key, value in pairs(DEFAULTS) do -- expect: shared-default-table
                    if data[key] == nil then data[key] = value end
                  end
                  sessions[player] = data
                end)
                game.ReplicatedStorage.Mute.OnServerEvent:Connect(function(player) sessions[player].settings.music = false end)
                """)
        .verify();
  }

  @Test
  void newTableAroundASharedList() {
    rule.script(
            TABLE_SAVE
                + """
                local STARTER_ITEMS = { "Stick" }
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { items = STARTER_ITEMS } -- expect: shared-default-table
                end)
                game.ReplicatedStorage.Take.OnServerEvent:Connect(function(player) table.insert(sessions[player].items, "Rock") end)
                """)
        .verify();
  }

  @Test
  void copyOfTwoLevelsOfThree() {
    rule.script(
            TABLE_SAVE
                + """
                local DEFAULTS = { bag = { slots = {} } }
                Players.PlayerAdded:Connect(function(player)
                  local fresh = table.clone(DEFAULTS) -- expect: shared-default-table
                  fresh.bag = table.clone(fresh.bag)
                  sessions[player] = store:GetAsync(player.UserId) or fresh
                end)
                game.ReplicatedStorage.Take.OnServerEvent:Connect(function(player, slot) sessions[player].bag.slots[slot] = true end)
                """)
        .verify();
  }

  @Test
  void defaultReturnedByTheLoadingTransform() {
    rule.script(
            SERVICES
                + SAVE
                + LEAVE
                + """
                local DEFAULTS = { coins = 0 }
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:UpdateAsync(player.UserId, function(old) return old or DEFAULTS end)
                end)
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player].coins += 1 end)
                """)
        .verify();
  }

  @Test
  void nestedTableReplacedAfterTheClone() {
    rule.script(
            TABLE_SAVE
                + """
                local DEFAULTS = { coins = 0, pets = {} }
                Players.PlayerAdded:Connect(function(player)
                  local fresh = table.clone(DEFAULTS)
                  fresh.pets = {}
                  sessions[player] = store:GetAsync(player.UserId) or fresh
                end)
                game.ReplicatedStorage.Hatch.OnServerEvent:Connect(function(player) table.insert(sessions[player].pets, "Fox") end)
                """)
        .verify();
  }

  @Test
  void nestedTableThatNothingChanges() {
    rule.script(
            TABLE_SAVE
                + """
                local DEFAULTS = { coins = 0, spawn = { 0, 5, 0 } }
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or table.clone(DEFAULTS)
                end)
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player].coins += 1 end)
                """)
        .verify();
  }

  @Test
  void copiedThroughJson() {
    rule.script(
            TABLE_SAVE
                + """
                local Http = game:GetService("HttpService")
                local DEFAULTS = { pets = {} }
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or Http:JSONDecode(Http:JSONEncode(DEFAULTS))
                end)
                game.ReplicatedStorage.Hatch.OnServerEvent:Connect(function(player) table.insert(sessions[player].pets, "Fox") end)
                """)
        .verify();
  }

  @Test
  void templateOnlyReadIntoValues() {
    rule.script(
            STATS
                + """
                local DEFAULTS = { coins = 0 }
                Players.PlayerAdded:Connect(function(player)
                  addStats(player).Value = (store:GetAsync(player.UserId) or DEFAULTS).coins
                end)
                Players.PlayerRemoving:Connect(save)
                """)
        .verify();
  }

  @Test
  void sessionThatPointsAtASharedRegistry() {
    rule.script(
            SERVICES
                + """
                local sessions, counts = {}, {}
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = { data = store:GetAsync(player.UserId) or { coins = 0 }, counts = counts }
                  counts.joins = (counts.joins or 0) + 1
                end)
                Players.PlayerRemoving:Connect(function(player) store:SetAsync(player.UserId, sessions[player].data) end)
                """)
        .verify();
  }

  @Test
  void keptInTheJoinHandlersOwnVariable() {
    rule.script(
            SERVICES
                + """
                local DEFAULTS = { coins = 0 }
                Players.PlayerAdded:Connect(function(player)
                  local data = store:GetAsync(player.UserId) or DEFAULTS -- expect: shared-default-table
                  player.Chatted:Connect(function() data.coins += 1 end)
                  player.Destroying:Connect(function() store:SetAsync(player.UserId, data) end)
                end)
                """)
        .verify();
  }

  @Test
  void defaultsBehindAMetatable() {
    rule.script(
            TABLE_SAVE
                + """
                local D = { coins = 0, pets = {} }
                Players.PlayerAdded:Connect(function(p) sessions[p] = setmetatable(store:GetAsync(p.UserId) or {}, { __index = D }) end) -- expect: shared-default-table
                workspace.M.MouseClick:Connect(function(p) table.insert(sessions[p].pets, 1) end)
                """)
        .verify();
  }

  @Test
  void clonedBeforeEachChange() {
    rule.script(
            TABLE_SAVE
                + """
                local D = table.freeze({ coins = 0 })
                Players.PlayerAdded:Connect(function(p) sessions[p] = store:GetAsync(p.UserId) or D end)
                workspace.M.MouseClick:Connect(function(p) local n = table.clone(sessions[p]) n.coins += 1 sessions[p] = n end)
                """)
        .verify();
  }

  @Test
  void nestedTableClonedBeforeEachChange() {
    rule.script(
            TABLE_SAVE
                + """
                local D = { coins = 0, pets = {} }
                Players.PlayerAdded:Connect(function(p) sessions[p] = store:GetAsync(p.UserId) or table.clone(D) end)
                workspace.M.MouseClick:Connect(function(p) local n = table.clone(sessions[p].pets) table.insert(n, 1) sessions[p].pets = n end)
                """)
        .verify();
  }

  @Test
  void sharedListThatIsOnlyRemovedFrom() {
    rule.script(
            TABLE_SAVE
                + """
                local D = { eggs = { "a", "b" } }
                Players.PlayerAdded:Connect(function(p) sessions[p] = store:GetAsync(p.UserId) or table.clone(D) end) -- expect: shared-default-table
                workspace.M.MouseClick:Connect(function(p) table.remove(sessions[p].eggs) end)
                """)
        .verify();
  }

  @Test
  void recursiveFill() {
    rule.script(
            TABLE_SAVE
                + """
                local D = { coins = 0, pets = {}, s = { m = true } }
                local function fill(t, d) for k, v in d do if type(v) == "table" then t[k] = fill(t[k] or {}, v) elseif t[k] == nil then t[k] = v end end return t end
                Players.PlayerAdded:Connect(function(p) sessions[p] = fill(store:GetAsync(p.UserId) or {}, D) end)
                workspace.M.MouseClick:Connect(function(p) table.insert(sessions[p].pets, 1) sessions[p].s.m = false end)
                """)
        .verify();
  }

  @Test
  void namesTheFieldThatIsChanged() {
    RuleOutcome outcome =
        rule.script(
                Snippets.TABLE_SAVE
                    + """
                local DEFAULTS = { secrets = {}, items = {} }
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if not ok then return end
                  data = data or table.clone(DEFAULTS) -- expect: shared-default-table
                  sessions[player] = data
                end)
                local function reconcile(data)
                  for key, value in DEFAULTS do
                    if data[key] == nil then data[key] = value end
                  end
                end
                game.ReplicatedStorage.Buy.OnServerEvent:Connect(function(player)
                  reconcile(sessions[player])
                  table.insert(sessions[player].items, "sword")
                end)
                """)
            .verify();
    assertThat(outcome.findings().get(0).message()).contains("`items`");
  }
}
