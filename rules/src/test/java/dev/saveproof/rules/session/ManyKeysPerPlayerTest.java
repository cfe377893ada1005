package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.SESSIONS;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class ManyKeysPerPlayerTest {
  private final RuleTester rule = RuleTester.of(new ManyKeysPerPlayer());

  @Test
  void twoScriptsWithAStoreEach() {
    rule.script(SESSIONS)
        .file(
            "Pets.server.luau",
            """
                local pets = game:GetService("DataStoreService"):GetDataStore("Pets")
                game.Players.PlayerAdded:Connect(function(player) player:SetAttribute("Pet", pets:GetAsync(player.UserId)) end)
                game.Players.PlayerRemoving:Connect(function(player) pets:SetAsync(player.UserId, player:GetAttribute("Pet")) end) -- expect: many-keys-per-player
                """)
        .verify();
  }

  @Test
  void helperGivenEachSuffix() {
    rule.script(
            SERVICES
                + """
                local function read(player, name) player:SetAttribute(name, store:GetAsync(player.UserId .. name) or 0) end
                local function write(player, name) store:SetAsync(player.UserId .. name, player:GetAttribute(name)) end -- expect: many-keys-per-player
                Players.PlayerAdded:Connect(function(player)
                  read(player, "Coins")
                  read(player, "Gems")
                end)
                Players.PlayerRemoving:Connect(function(player)
                  write(player, "Coins")
                  write(player, "Gems")
                end)
                """)
        .verify();
  }

  @Test
  void tableOfStores() {
    rule.script(
            SERVICES
                + """
                local Stores = game:GetService("DataStoreService")
                local stores = { Coins = Stores:GetDataStore("Coins"), Gems = Stores:GetDataStore("Gems") }
                Players.PlayerAdded:Connect(function(player)
                  for name, each in stores do player:SetAttribute(name, each:GetAsync(player.UserId) or 0) end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  for name, each in stores do each:SetAsync(player.UserId, player:GetAttribute(name)) end -- expect: many-keys-per-player
                end)
                """)
        .verify();
  }

  @Test
  void keyForEachStatOnATimer() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for _, stat in player:WaitForChild("leaderstats"):GetChildren() do
                    stat.Value = store:GetAsync(player.UserId .. "-" .. stat.Name) or 0
                  end
                end)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do
                    for _, stat in player.leaderstats:GetChildren() do
                      store:SetAsync(player.UserId .. "-" .. stat.Name, stat.Value) -- expect: many-keys-per-player
                    end
                  end
                end
                """)
        .verify();
  }

  @Test
  void oneOfSeveralSlots() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                local function keyOf(player) return `{player.UserId}/{player:GetAttribute("Slot")}` end
                Players.PlayerAdded:Connect(function(player) sessions[player] = store:GetAsync(keyOf(player)) or {} end)
                Players.PlayerRemoving:Connect(function(player)
                  for _, pause in { 1, 2, 4 } do
                    if pcall(store.SetAsync, store, keyOf(player), sessions[player]) then break end
                    task.wait(pause)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void settingsWrittenAtAnotherMoment() {
    rule.script(
            SESSIONS
                + """
                local settings = game:GetService("DataStoreService"):GetDataStore("Settings")
                Players.PlayerAdded:Connect(function(player) player:SetAttribute("Music", settings:GetAsync(player.UserId)) end)
                game.ReplicatedStorage.Apply.OnServerEvent:Connect(function(player)
                  settings:SetAsync(player.UserId, player:GetAttribute("Music"))
                end)
                """)
        .verify();
  }

  @Test
  void backupThatIsOnlyAFallback() {
    rule.script(
            SERVICES
                + """
                local backups = game:GetService("DataStoreService"):GetDataStore("Backups")
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or backups:GetAsync(player.UserId) or {}
                end)
                Players.PlayerRemoving:Connect(function(player)
                  store:SetAsync(player.UserId, sessions[player])
                  backups:SetAsync(player.UserId, sessions[player])
                end)
                """)
        .verify();
  }
}
