package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.JOIN;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.SESSIONS;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class KeyMismatchTest {
  private final RuleTester rule = RuleTester.of(new KeyMismatch());

  @Test
  void nameInPlaceOfTheId() {
    rule.script(
            SERVICES
                + "local sessions = {}\n"
                + JOIN
                + """
                Players.PlayerRemoving:Connect(function(player)
                  store:UpdateAsync(player.Name, function() return sessions[player] end) -- expect: key-mismatch
                end)
                """)
        .verify();
  }

  @Test
  void scopeDiffers() {
    rule.script(
            SERVICES
                + "local sessions = {}\n"
                + JOIN
                + """
                local scoped = game:GetService("DataStoreService"):GetDataStore("Saves", "v2")
                while task.wait(60) do
                  for player, data in sessions do scoped:SetAsync(player.UserId, data) end -- expect: key-mismatch
                end
                """)
        .verify();
  }

  @Test
  void wrapperAddsThePrefixTwice() {
    rule.script(
            SERVICES
                + """
                local function keyOf(id) return "u_" .. id end
                local function read(id) return store:GetAsync(keyOf(id)) end
                local function write(id, value) store:SetAsync(keyOf(id), value) end -- expect: key-mismatch
                Players.PlayerAdded:Connect(function(player) player:SetAttribute("Wins", read(player.UserId) or 0) end)
                Players.PlayerRemoving:Connect(function(player) write(keyOf(player.UserId), player:GetAttribute("Wins")) end)
                """)
        .verify();
  }

  @Test
  void onlyTheShutdownWriteIsMisspelt() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player) sessions[player] = store:GetAsync("Player_" .. player.UserId) or {} end)
                Players.PlayerRemoving:Connect(function(player) store:SetAsync("Player_" .. player.UserId, sessions[player]) end)
                game:BindToClose(function()
                  for player, data in sessions do store:SetAsync("Player" .. player.UserId, data) end -- expect: key-mismatch
                end)
                """)
        .verify();
  }

  @Test
  void loadThatTakesALock() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:UpdateAsync(`p_{player.UserId}`, function(old) return old or {} end)
                end)
                Players.PlayerRemoving:Connect(function(player)
                  store:UpdateAsync(`p-{player.UserId}`, function() return sessions[player] end) -- expect: key-mismatch
                end)
                """)
        .verify();
  }

  @Test
  void backupOnATimer() {
    rule.script(
            SESSIONS
                + """
                local backups = game:GetService("DataStoreService"):GetDataStore("Backups")
                while task.wait(600) do
                  for player, data in sessions do backups:SetAsync(player.UserId, data) end
                end
                """)
        .verify();
  }

  @Test
  void recordThatIsOnlyReadBesideALog() {
    rule.script(
            SERVICES
                + """
                local visits = game:GetService("DataStoreService"):GetDataStore("Visits")
                Players.PlayerAdded:Connect(function(player) player:SetAttribute("Vip", store:GetAsync(player.UserId)) end)
                Players.PlayerRemoving:Connect(function(player) visits:SetAsync(player.UserId, os.time()) end)
                """)
        .verify();
  }

  @Test
  void oldStoreReadOnlyForThoseWithoutANewSave() {
    rule.script(
            SESSIONS
                + """
                local old = game:GetService("DataStoreService"):GetDataStore("Saves2020")
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = sessions[player] or old:GetAsync(player.Name)
                end)
                """)
        .verify();
  }

  @Test
  void orderedStoreOfTheSameName() {
    rule.script(
            SERVICES
                + """
                local board = game:GetService("DataStoreService"):GetOrderedDataStore("Saves")
                Players.PlayerAdded:Connect(function(p) p:SetAttribute("W", store:GetAsync(p.UserId) or 0) end)
                Players.PlayerRemoving:Connect(function(p) board:SetAsync(p.UserId, p:GetAttribute("W")) end) -- expect: key-mismatch
                """)
        .verify();
  }

  @Test
  void misspeltInAChangeHandler() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(p)
                  p:SetAttribute("W", store:GetAsync("a" .. p.UserId) or 0)
                  p:GetAttributeChangedSignal("W"):Connect(function() store:SetAsync("A" .. p.UserId, p:GetAttribute("W")) end) -- expect: key-mismatch
                end)
                """)
        .verify();
  }

  @Test
  void timerThatLeavesOutThePrefix() {
    rule.script(
            SERVICES
                + """
                local s = {}
                Players.PlayerAdded:Connect(function(p) s[p.UserId] = store:GetAsync("p_" .. p.UserId) or {} end)
                while task.wait(60) do for id, d in s do store:SetAsync(id, d) end end -- expect: key-mismatch
                """)
        .verify();
  }

  @Test
  void oldStoreReadBeforeALoadingUpdate() {
    rule.script(
            SERVICES
                + """
                local old = game:GetService("DataStoreService"):GetDataStore("Old")
                local s = {}
                Players.PlayerAdded:Connect(function(p) local legacy = old:GetAsync(p.UserId) s[p] = store:UpdateAsync(p.UserId, function(d) return d or legacy or {} end) end)
                Players.PlayerRemoving:Connect(function(p) store:SetAsync(p.UserId, s[p]) end)
                """)
        .verify();
  }
}
