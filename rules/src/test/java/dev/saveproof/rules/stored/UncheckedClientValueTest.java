package dev.saveproof.rules.stored;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class UncheckedClientValueTest {
  private static final String OFFERS =
      """
                local KINDS = { sword = true }
                local function isValid(offer)
                  for kind in offer do
                    if not KINDS[kind] then return false end
                  end
                  return true
                end
                local function give(player, offer)
                  for kind in offer do sessions[player][kind] = 1 end
                end
                """;

  private final RuleTester rule = RuleTester.of(new UncheckedClientValue());

  @Test
  void typeAndLengthButNoEncoding() {
    rule.script(
            Saving.TABLES
                + """
            remote.OnServerEvent:Connect(function(player, name)
              if typeof(name) ~= "string" or #name > 20 then return end
              sessions[player].name = name -- expect: unchecked-client-value
            end)
            """)
        .verify();
  }

  @Test
  void cutToLength() {
    rule.script(
            Saving.TABLES
                + """
            remote.OnServerEvent:Connect(function(player, name)
              sessions[player].name = tostring(name):sub(1, 20) -- expect: unchecked-client-value
            end)
            """)
        .verify();
  }

  @Test
  void argumentAsAKey() {
    rule.script(
            Saving.TABLES
                + """
            remote.OnServerInvoke = function(_, code) return store:GetAsync("code_" .. code) end -- expect: unchecked-client-value
            """)
        .verify();
  }

  @Test
  void allowedKeyWithAnyValue() {
    rule.script(
            Saving.TABLES
                + """
            local OPTIONS = { music = true }
            remote.OnServerEvent:Connect(function(player, option, value)
              if OPTIONS[option] then sessions[player].settings[option] = value end -- expect: unchecked-client-value
            end)
            """)
        .verify();
  }

  @Test
  void tableThatIsOnlyKnownToBeOne() {
    rule.script(
            Saving.TABLES
                + """
            remote.OnServerEvent:Connect(function(player, settings)
              assert(type(settings) == "table")
              sessions[player].settings = settings -- expect: unchecked-client-value
            end)
            """)
        .verify();
  }

  @Test
  void notYetSeenIsNoAllowList() {
    rule.script(
            Saving.TABLES
                + """
            remote.OnServerEvent:Connect(function(player, id)
              local seen = sessions[player].items
              if not seen[id] then seen[id] = true end -- expect: unchecked-client-value
            end)
            """)
        .verify();
  }

  @Test
  void throughAWrapperOfRemotes() {
    rule.script(
            Saving.TABLES
                + """
            local function listen(event, handler)
              event.OnServerEvent:Connect(function(player, ...) handler(player, ...) end)
            end
            listen(remote, function(player, bio) sessions[player].bio = bio end) -- expect: unchecked-client-value
            """)
        .verify();
  }

  @Test
  void throughAnAttribute() {
    rule.script(
            Snippets.SERVICES
                + """
            workspace.Remote.OnServerEvent:Connect(function(player, bio) player:SetAttribute("Bio", bio) end) -- expect: unchecked-client-value
            Players.PlayerRemoving:Connect(function(player) store:SetAsync(player.UserId, { bio = player:GetAttribute("Bio") }) end)
            """)
        .verify();
  }

  @Test
  void throughAStringValue() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function(player)
              local title = Instance.new("StringValue")
              title.Name = "Title"
              local level = Instance.new("IntValue")
              level.Name = "Level"
            end)
            workspace.A.OnServerEvent:Connect(function(player, text) player.Title.Value = text end) -- expect: unchecked-client-value
            workspace.B.OnServerEvent:Connect(function(player, level) player.Level.Value = level end)
            Players.PlayerRemoving:Connect(function(player) store:SetAsync(player.UserId, { player.Title.Value, player.Level.Value }) end)
            """)
        .verify();
  }

  @Test
  void dataOfAProfile() {
    rule.script(
            Saving.PROFILES
                + """
            remote.OnServerEvent:Connect(function(player, item) table.insert(profiles[player].Data.items, item) end) -- expect: unchecked-client-value
            """)
        .verify();
  }

  @Test
  void validatorThatOnlyAsksForTheType() {
    rule.script(
            Saving.TABLES
                + """
            local function isText(value) return type(value) == "string" end
            remote.OnServerEvent:Connect(function(player, name)
              if isText(name) then sessions[player].name = name end -- expect: unchecked-client-value
            end)
            """)
        .verify();
  }

  @Test
  void sanitizerThatReturnsTheValue() {
    rule.script(
            Saving.TABLES
                + """
            local function clean(text)
              if type(text) ~= "string" or #text > 20 or not utf8.len(text) then return nil end
              return text
            end
            remote.OnServerEvent:Connect(function(player, name) sessions[player].name = clean(name) or "Rex" end)
            """)
        .verify();
  }

  @Test
  void numbersAndBooleans() {
    rule.script(
            Saving.TABLES
                + """
            remote.OnServerEvent:Connect(function(player, volume, muted, speed)
              if type(muted) ~= "boolean" or speed < 0 then return end
              sessions[player].settings = { math.clamp(volume, 0, 1), muted, speed }
            end)
            """)
        .verify();
  }

  @Test
  void foundInTheServersOwnData() {
    rule.script(
            Saving.TABLES
                + """
            local COLORS = { "red", "blue" }
            remote.OnServerEvent:Connect(function(player, color, item, side, tool)
              local data = sessions[player]
              local owned = data.items[item] or 0
              if not table.find(COLORS, color) or owned < 1 or (side ~= "left" and side ~= "right") then return end
              local template = game.ServerStorage.Tools:FindFirstChild(tool)
              if template then data.settings = { color, item, side, tool } end
            end)
            """)
        .verify();
  }

  @Test
  void checkedInEachBranch() {
    rule.script(
            Saving.TABLES
                + """
            remote.OnServerEvent:Connect(function(player, option, value)
              if option == "music" then
                if type(value) ~= "boolean" then return end
              else
                return
              end
              sessions[player].settings[option] = value
            end)
            """)
        .verify();
  }

  @Test
  void filteredText() {
    rule.script(
            Saving.TABLES
                + """
            remote.OnServerEvent:Connect(function(player, name)
              name = game:GetService("Chat"):FilterStringForBroadcast(name, player)
              sessions[player].name = name
            end)
            """)
        .verify();
  }

  @Test
  void onlyInStudioOrFromStaff() {
    rule.script(
            Saving.TABLES
                + """
            local function isAdmin(player) return player:GetRankInGroup(1) > 200 end
            remote.OnServerEvent:Connect(function(player, name)
              if not RunService:IsStudio() then return end
              sessions[player].name = name
            end)
            remote.OnServerEvent:Connect(function(player, name)
              if isAdmin(player) then sessions[player].name = name end
            end)
            """)
        .verify();
  }

  @Test
  void engineHasRefusedAnyOtherType() {
    rule.script(
            Saving.TABLES
                + """
            remote.OnServerEvent:Connect(function(player, spot)
              workspace.Terrain:FillBall(spot, 4, Enum.Material.Air)
              table.insert(sessions[player].items, { spot.X, spot.Y, spot.Z })
            end)
            """)
        .verify();
  }

  @Test
  void wrapperRunsAValidatorFirst() {
    rule.script(
            Saving.TABLES
                + """
            local function listen(event, validator, handler)
              event.OnServerEvent:Connect(function(player, ...)
                if validator(...) then handler(player, ...) end
              end)
            end
            listen(remote, require(script.Parent.t).boolean, function(player, muted) sessions[player].muted = muted end)
            """)
        .verify();
  }

  @Test
  void countedAmongWhatIsOwned() {
    rule.script(
            Saving.TABLES
                + """
            remote.OnServerEvent:Connect(function(player, pet)
              local count = 0
              for _, owned in ipairs(sessions[player].items) do
                if owned == pet then count += 1 end
              end
              if count > 0 then sessions[player].pet = pet end
            end)
            """)
        .verify();
  }

  @Test
  void lookUpThatThrowsForAnUnknownName() {
    rule.script(
            Saving.TABLES
                + """
            remote.OnServerEvent:Connect(function(player, name)
              local model = game.ServerStorage.Models:FindFirstChild(name)
              model:Clone().Parent = workspace
              table.insert(sessions[player].items, name)
            end)
            """)
        .verify();
  }

  @Test
  void helperFiresAnotherEvent() {
    rule.script(
            Saving.TABLES
                + """
            local events = { Chat = Instance.new("BindableEvent"), Won = Instance.new("BindableEvent") }
            local function fire(name, ...) events[name]:Fire(...) end
            events.Chat.Event:Connect(function(_, text) print(text) end)
            events.Won.Event:Connect(function(player, prize) sessions[player].prize = prize end)
            remote.OnServerEvent:Connect(function(...) fire("Chat", ...) end)
            """)
        .verify();
  }

  @Test
  void keptOutsideTheSave() {
    rule.script(
            Saving.TABLES
                + """
            local typing = {}
            remote.OnServerEvent:Connect(function(player, text) typing[player] = text end)
            """)
        .verify();
  }

  @Test
  void castsHideNoCheck() {
    rule.script(
            Saving.TABLES
                +
"""
local PRICES = { Hat = { coins = 5 } }
remote.OnServerEvent:Connect(function(player, item)
  local entry = PRICES[item :: string] :: any
  sessions[player].coins -= (entry :: any).coins
  sessions[player].hat = item :: string
end)
""")
        .verify();
  }

  @Test
  void copyThatAValidatorGoesThrough() {
    rule.script(
            Saving.TABLES
                + OFFERS
                + """
                remote.OnServerEvent:Connect(function(player, given)
                  local offer = {}
                  for kind in given do
                    offer[kind] = true
                  end
                  if not isValid(offer) then return end
                  give(player, offer)
                end)
                """)
        .verify();
  }

  @Test
  void copyThatNothingValidates() {
    rule.script(
            Saving.TABLES
                + OFFERS
                + """
                remote.OnServerEvent:Connect(function(player, given)
                  local offer = {}
                  for kind in given do -- expect: unchecked-client-value
                    offer[kind] = true
                  end
                  give(player, offer)
                end)
                """)
        .verify();
  }
}
