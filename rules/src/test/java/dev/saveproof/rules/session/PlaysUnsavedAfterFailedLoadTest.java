package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.JOIN;
import static dev.saveproof.rules.Snippets.LEAVE;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.STATS;
import static dev.saveproof.rules.Snippets.TABLE_SAVE;
import static dev.saveproof.rules.Snippets.mark;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class PlaysUnsavedAfterFailedLoadTest {
  private final RuleTester rule = RuleTester.of(new PlaysUnsavedAfterFailedLoad());

  @Test
  void failureIsOnlyLogged() {
    rule.script(
            SERVICES
                + SAVE
                + mark(JOIN, "GetAsync", "expect: plays-unsaved-after-failed-load")
                + LEAVE)
        .verify();
  }

  @Test
  void stateIsSentEitherWay() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: plays-unsaved-after-failed-load
                  if ok then sessions[player] = data or { coins = 0 } end
                  game.ReplicatedStorage.Ready:FireClient(player, "Welcome")
                end)
                """)
        .verify();
  }

  @Test
  void sameHelperSendsAnotherMessage() {
    rule.script(
            TABLE_SAVE
                + """
                local function notify(player, text) game.ReplicatedStorage.Toast:FireClient(player, text) end
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                  notify(player, if ok then "Welcome" else "Progress will not be saved")
                end)
                """)
        .verify();
  }

  @Test
  void attributeThatAClientScriptReads() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or {} else player:SetAttribute("Unsaved", true) end
                end)
                """)
        .file(
            "Banner.client.luau",
            """
                script.Parent.Visible = game.Players.LocalPlayer:GetAttribute("Unsaved")
                """)
        .verify();
  }

  @Test
  void attributeThatOnlyTheServerReads() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, saved = pcall(store.GetAsync, store, player.UserId) -- expect: plays-unsaved-after-failed-load
                  addStats(player).Value = ok and saved or 0
                  player:SetAttribute("Unsaved", not ok)
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if not player:GetAttribute("Unsaved") then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void kickedAfterADelay() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or {} else task.delay(3, player.Kick, player, "Rejoin") end
                end)
                """)
        .verify();
  }

  @Test
  void teleportedToAnotherServer() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if not ok then return game:GetService("TeleportService"):TeleportAsync(game.PlaceId, { player }) end
                  sessions[player] = data or {}
                end)
                """)
        .verify();
  }

  @Test
  void triesUntilItLoads() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data
                  repeat
                    ok, data = pcall(store.GetAsync, store, player.UserId)
                  until ok or not task.wait(5)
                  sessions[player] = data or {}
                end)
                """)
        .verify();
  }

  @Test
  void triesForAsLongAsThePlayerStays() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  while player.Parent do
                    local ok, data = pcall(store.GetAsync, store, player.UserId)
                    if ok then
                      sessions[player] = data or {}
                      return
                    end
                    task.wait(5)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void defaultsThatAreSavedAreAnotherFault() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  sessions[player] = ok and data or { coins = 0 }
                end)
                """)
        .verify();
  }
}
