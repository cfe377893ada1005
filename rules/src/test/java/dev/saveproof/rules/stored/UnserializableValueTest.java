package dev.saveproof.rules.stored;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class UnserializableValueTest {
  private final RuleTester rule = RuleTester.of(new UnserializableValue());

  @Test
  void toolsInsertedInPlay() {
    rule.script(
            Saving.TABLES
                + """
            workspace.Pickup.Event:Connect(function(player)
              for _, tool in player.Backpack:GetChildren() do
                table.insert(sessions[player].items, tool) -- expect: unserializable-value
              end
            end)
            """)
        .verify();
  }

  @Test
  void positionThroughASetter() {
    rule.script(
            Saving.TABLES
                + """
            local function set(player, field, value) sessions[player][field] = value end -- expect: unserializable-value
            Players.PlayerRemoving:Connect(function(player)
              set(player, "coins", 5)
              set(player, "spot", player.Character.HumanoidRootPart.Position)
            end)
            """)
        .verify();
  }

  @Test
  void valueObjectInPlaceOfItsValue() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerRemoving:Connect(function(player)
              store:SetAsync(player.UserId, { coins = player.leaderstats.Coins }) -- expect: unserializable-value
              store:SetAsync(player.UserId, { coins = player.leaderstats.Coins.Value })
            end)
            """)
        .verify();
  }

  @Test
  void defaultsThatAreCopiedInDepth() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
            local DEFAULTS = { look = { material = Enum.Material.Neon } } -- expect: unserializable-value
            local THEME = { text = Color3.new(1, 1, 1) }
            local function copy(from)
              local to = {}
              for key, value in from do to[key] = if type(value) == "table" then copy(value) else value end
              return to
            end
            local theme = copy(THEME)
            theme.border = Color3.new(0, 0, 0)
            Players.PlayerAdded:Connect(function(player)
              sessions[player] = store:GetAsync(player.UserId) or copy(DEFAULTS)
              sessions[player].look.onChange = function() end -- expect: unserializable-value
            end)
            """)
        .verify();
  }

  @Test
  void mixedTables() {
    rule.script(
            Snippets.SERVICES
                + """
            store:SetAsync("a", { "Sword", "Bow", equipped = 1 }) -- expect: unserializable-value
            local bag = { size = 2 }
            table.insert(bag, "Sword") -- expect: unserializable-value
            store:SetAsync("b", bag)
            """)
        .verify();
  }

  @Test
  void attributeThatHoldsAColor() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function(player) player:SetAttribute("Trail", Color3.new(1, 0, 0)) end)
            Players.PlayerRemoving:Connect(function(player)
              store:UpdateAsync(player.UserId, function(old)
                old = old or {}
                old.trail = player:GetAttribute("Trail") -- expect: unserializable-value
                return old
              end)
            end)
            """)
        .verify();
  }

  @Test
  void fractionsForAnOrderedStore() {
    rule.script(
            Snippets.SERVICES
                + """
            local board = game:GetService("DataStoreService"):GetOrderedDataStore("Laps")
            workspace.Lap.Event:Connect(function(player, start, kills, deaths)
              board:SetAsync(player.UserId, os.clock() - start) -- expect: unserializable-value
              board:SetAsync(player.UserId, kills / deaths) -- expect: unserializable-value
              board:SetAsync(player.UserId, math.round(kills / deaths * 100))
              board:SetAsync(player.UserId, os.time() - start)
              store:SetAsync(player.UserId, kills / deaths)
            end)
            """)
        .verify();
  }

  @Test
  void dataOfAProfile() {
    rule.script(
            Saving.PROFILES
                + """
            workspace.Camp.Event:Connect(function(player)
              local data = profiles[player].Data
              data.camp = player.Character:GetPivot() -- expect: unserializable-value
            end)
            """)
        .verify();
  }

  @Test
  void resultOfAPromise() {
    rule.script(
            Snippets.SERVICES
                + Snippets.PROMISE
                + """
            local function write(key, value)
              return Promise.try(function() return store:SetAsync(key, value) end)
            end
            write("a", { color = BrickColor.Red() }):catch(warn) -- expect: unserializable-value
            """)
        .verify();
  }

  @Test
  void colorPickedFromAPalette() {
    rule.script(
            Saving.TABLES
                + """
            local PALETTE = { Red = Color3.new(1, 0, 0), Blue = Color3.new(0, 0, 1) }
            workspace.Paint.Event:Connect(function(player, name) sessions[player].color = PALETTE[name] end) -- expect: unserializable-value
            """)
        .verify();
  }

  @Test
  void convertedInPlaceAroundASave() {
    rule.script(
            Saving.TABLES
                + """
            workspace.Move.Event:Connect(function(player) sessions[player].spot = Vector3.new(1, 2, 3) end)
            workspace.Saving.Event:Connect(function(player)
              local data = sessions[player]
              data.spot = { data.spot.X, data.spot.Y, data.spot.Z }
            end)
            """)
        .verify();
  }

  @Test
  void serializerThatConvertsByType() {
    rule.script(
            Snippets.SERVICES
                + """
            local function encode(value)
              if typeof(value) == "Vector3" then return { value.X, value.Y, value.Z } end
              if typeof(value) ~= "table" then return value end
              local out = {}
              for key, item in value do out[key] = encode(item) end
              return out
            end
            store:SetAsync("a", encode({ spot = Vector3.new(1, 2, 3) }))
            """)
        .verify();
  }

  @Test
  void fieldDroppedFromACopy() {
    rule.script(
            Snippets.SERVICES
                + """
            local state = { coins = 1, model = Instance.new("Model") }
            local snapshot = table.clone(state)
            snapshot.model = nil
            store:SetAsync("a", snapshot)
            """)
        .verify();
  }

  @Test
  void objectWithMethodsInItsMetatable() {
    rule.script(
            Snippets.SERVICES
                + """
            local Pet = {}
            Pet.__index = Pet
            function Pet:feed() self.hunger = 0 end
            store:SetAsync("a", setmetatable({ hunger = 1 }, Pet))
            """)
        .verify();
  }

  @Test
  void entriesSetApartByTheirKeys() {
    rule.script(
            Snippets.SERVICES
                + """
            local battles = {}
            workspace.Fight.Event:Connect(function(id)
              battles[id .. "_data"] = { coins = 0 }
              battles[id .. "_spots"] = {}
              table.insert(battles[id .. "_spots"], Vector3.new(0, 0, 0))
              store:SetAsync(id, battles[id .. "_data"])
            end)
            """)
        .verify();
  }

  @Test
  void methodWithANamesakeThatTakesNoSelf() {
    rule.script(
            Snippets.SERVICES
                + """
            local Database, Data = {}, {}
            function Database.Update(key, value) store:SetAsync(key, value) end
            function Data:Update(player, data) Database.Update(player.UserId, data) end
            local services = { Database = Database, Data = Data }
            Players.PlayerRemoving:Connect(function(player)
              services[player:GetAttribute("Service")]:Update(player, { coins = 1 })
            end)
            """)
        .verify();
  }

  @Test
  void onlyPartOfASessionIsSaved() {
    rule.script(
            Snippets.SERVICES
                + """
            local sessions = {}
            Players.PlayerAdded:Connect(function(player) sessions[player] = { player = player, data = { coins = 0 } } end)
            Players.PlayerRemoving:Connect(function(player) store:SetAsync(player.UserId, sessions[player].data) end)
            """)
        .verify();
  }

  @Test
  void aValueTooFarFromItsSourceIsUndecided() {
    rule.script(
            Snippets.SERVICES
                + "local function save()\nlocal box = { at = Vector3.zero }\n"
                + "box = box or {}\n".repeat(400)
                +
"""
store:SetAsync("Camp", box) -- undecided: unserializable-value
end
save()
""")
        .verify();
  }

  @Test
  void whatALapisDocumentIsGiven() {
    rule.script(
"""
local Lapis = require(game:GetService("ServerScriptService").Packages.Lapis)
local collection = Lapis.createCollection("Saves", { defaultData = {} })
game:GetService("Players").PlayerAdded:Connect(function(player)
  local document = collection:load(tostring(player.UserId)):expect()
  document:write({ camp = Vector3.new(1, 2, 3) }) -- expect: unserializable-value
end)
""")
        .verify();
  }

  @Test
  void aHelperThatAlsoFillsOtherTables() {
    rule.script(
            Saving.TABLES
                +
"""
local camps = {}
local function push(list, item) table.insert(list, item) end
remote.OnServerEvent:Connect(function(player)
  push(camps, Vector3.zero)
  push(sessions[player].items, "Hat")
end)
""")
        .verify();
  }

  @Test
  void aMissingModuleWithAMethodOfTheSameName() {
    rule.file(
            "Member.luau",
"""
local Member = {}
Member.__index = Member
function Member.new() return setmetatable({ data = {} }, Member) end
function Member:Join(clan) self.data.clan = clan end
return Member
""")
        .script(
            Snippets.SERVICES
                +
"""
local Clans = require(script.Parent.Clans)
local member = require(script.Parent.Member).new()
Players.PlayerAdded:Connect(function(player)
  Clans:Join(player, "Red")
  store:SetAsync(player.UserId, member.data)
end)
""")
        .verify();
  }
}
