package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.SESSIONS;
import static dev.saveproof.rules.Snippets.STATS;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class SaveOnChangeTest {
  private final RuleTester rule = RuleTester.of(new SaveOnChange());

  @Test
  void touchedPart() {
    rule.script(
            SESSIONS
                + """
                workspace.Pad.Touched:Connect(function(hit) -- expect: save-on-change
                  local player = Players:GetPlayerFromCharacter(hit.Parent)
                  if player and sessions[player] then
                    sessions[player].coins += 1
                    save(player)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void everyFrame() {
    rule.script(
            SESSIONS
                + """
                RunService.Heartbeat:Connect(function(delta) -- expect: save-on-change
                  for player, data in sessions do
                    data.coins += delta
                    task.spawn(save, player)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void loopThatWaitsAFrame() {
    rule.script(
            SESSIONS
                + """
                while task.wait() do -- expect: save-on-change
                  for player in sessions do save(player) end
                end
                """)
        .verify();
  }

  @Test
  void frameAccumulator() {
    rule.script(
            SESSIONS
                + """
                local elapsed = 0
                RunService.Heartbeat:Connect(function(delta)
                  elapsed += delta
                  if elapsed < 60 then return end
                  elapsed = 0
                  for player in sessions do task.spawn(save, player) end
                end)
                """)
        .verify();
  }

  @Test
  void checksOfTheArgumentAreNoLimit() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.Volume.OnServerEvent:Connect(function(player, volume) -- expect: save-on-change
                  if typeof(volume) ~= "number" or volume < 0 or volume > 1 then return end
                  if sessions[player].volume == volume then return end
                  sessions[player].volume = volume
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void validatingHelperIsNoLimit() {
    rule.script(
            SESSIONS
                + """
                local COLOURS = { Red = true, Blue = true }
                local function isValid(name) return type(name) == "string" and #name <= 20 and COLOURS[name] == true end
                game.ReplicatedStorage.Paint.OnServerInvoke = function(player, name) -- expect: save-on-change
                  if not isValid(name) then return false end
                  sessions[player].colour = name
                  save(player)
                end
                """)
        .verify();
  }

  @Test
  void dirtyFlagThatTheHandlerRaisesItself() {
    rule.script(
            SESSIONS
                + """
                local function flush(player)
                  local data = sessions[player]
                  if data.dirty then
                    data.dirty = false
                    save(player)
                  end
                end
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) -- expect: save-on-change
                  sessions[player].coins += 1
                  sessions[player].dirty = true
                  flush(player)
                end)
                """)
        .verify();
  }

  @Test
  void flagHeldOnlyDuringTheWrite() {
    rule.script(
            SESSIONS
                + """
                local saving = {}
                game.ReplicatedStorage.Save.OnServerEvent:Connect(function(player) -- expect: save-on-change
                  if saving[player] then return end
                  saving[player] = true
                  save(player)
                  saving[player] = nil
                end)
                """)
        .verify();
  }

  @Test
  void debounce() {
    rule.script(
            SESSIONS
                + """
                local busy = {}
                game.ReplicatedStorage.Save.OnServerEvent:Connect(function(player)
                  if busy[player] then return end
                  busy[player] = true
                  task.delay(30, function() busy[player] = nil end)
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void changesGatheredIntoOneLaterWrite() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins, scheduled = addStats(player), false
                  coins.Changed:Connect(function()
                    if scheduled then return end
                    scheduled = true
                    task.wait(30)
                    scheduled = false
                    save(player)
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void delayAloneIsNoLimit() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  addStats(player).Changed:Connect(function() -- expect: save-on-change
                    task.delay(5, save, player)
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void latestChangeWins() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local latest = 0
                  addStats(player).Changed:Connect(function()
                    latest += 1
                    local mine = latest
                    task.wait(10)
                    if mine == latest then save(player) end
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void cooldownInAnAttribute() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.Save.OnServerEvent:Connect(function(player)
                  if (player:GetAttribute("NextSave") or 0) > workspace:GetServerTimeNow() then return end
                  player:SetAttribute("NextSave", workspace:GetServerTimeNow() + 60)
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void dailyClaim() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.Claim.OnServerEvent:Connect(function(player)
                  local today = os.date("!%Y-%j")
                  if sessions[player].claimed == today then return end
                  sessions[player].claimed = today
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void codeThatIsRedeemedOnce() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.Redeem.OnServerEvent:Connect(function(player, code)
                  local used = sessions[player].codes
                  if code ~= "SPRING" or used[code] then return end
                  used[code] = true
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void itemThatIsUsedUp() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.Hatch.OnServerEvent:Connect(function(player, egg)
                  local index = table.find(sessions[player].eggs, egg)
                  if not index then return end
                  table.remove(sessions[player].eggs, index)
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void adminsOnly() {
    rule.script(
            SESSIONS
                + """
                local ADMINS = { 1, 2 }
                local function isAdmin(player)
                  for _, id in ADMINS do
                    if id == player.UserId then return true end
                  end
                  return false
                end
                game.ReplicatedStorage.Admin.OnServerEvent:Connect(function(player)
                  if isAdmin(player) then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void limiterFromAMissingPackage() {
    rule.script(
            SESSIONS
                + """
                local limiter = require(game.ReplicatedStorage.Packages.Limiter).new(1, 60)
                game.ReplicatedStorage.Save.OnServerEvent:Connect(function(player)
                  if limiter:check(player) then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void checkpointThatOnlyMovesForward() {
    rule.script(
            STATS
                + """
                workspace.Flag.Touched:Connect(function(hit)
                  local player = Players:GetPlayerFromCharacter(hit.Parent)
                  if player and player.leaderstats.Coins.Value < 5 then
                    player.leaderstats.Coins.Value = 5
                    save(player)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void livingToucherIsNoLimit() {
    rule.script(
            SESSIONS
                + """
                workspace.Pad.Touched:Connect(function(hit) -- expect: save-on-change
                  local humanoid = hit.Parent:FindFirstChildOfClass("Humanoid")
                  if humanoid and humanoid.Health > 0 then
                    save(Players:GetPlayerFromCharacter(hit.Parent))
                  end
                end)
                """)
        .verify();
  }

  @Test
  void eachClickOfADetector() {
    rule.script(
            SESSIONS
                + """
                workspace.Mine.ClickDetector.MouseClick:Connect(function(player) -- expect: save-on-change
                  sessions[player].coins += 1
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void frameHandlerThatDrainsASet() {
    rule.script(
            SESSIONS
                + """
                local dirty = {}
                game.ReplicatedStorage.C.OnServerEvent:Connect(function(p) dirty[p] = true end)
                RunService.Heartbeat:Connect(function() for p in dirty do dirty[p] = nil save(p) end end)
                """)
        .verify();
  }

  @Test
  void throttlingWrapper() {
    rule.script(
            SESSIONS
                + """
                local function throttle(seconds, f)
                  local last = {}
                  return function(p, ...)
                    local now = tick()
                    if now - (last[p] or -math.huge) >= seconds then last[p] = now f(p, ...) end
                  end
                end
                game.ReplicatedStorage.S.OnServerEvent:Connect(throttle(60, save))
                """)
        .verify();
  }

  @Test
  void everyHundredthCall() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.S.OnServerEvent:Connect(function(p) sessions[p].coins += 1 if sessions[p].coins % 100 == 0 then save(p) end end)
                """)
        .verify();
  }

  @Test
  void comparisonThatDoesNotGuardTheWrite() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.S.OnServerEvent:Connect(function(p) -- expect: save-on-change
                  local d = sessions[p]
                  d.coins += 1
                  if d.coins > d.best then d.best = d.coins end
                  d.at = os.time()
                  save(p)
                end)
                """)
        .verify();
  }

  @Test
  void retryInsideTheHandler() {
    rule.script(
            SESSIONS
                + """
                local function put(p) local n = 0 while n < 3 do n += 1 if pcall(store.SetAsync, store, p.UserId, sessions[p]) then return end task.wait(2) end end
                game.ReplicatedStorage.S.OnServerEvent:Connect(function(p) put(p) end) -- expect: save-on-change
                """)
        .verify();
  }

  @Test
  void cooldownThatIsNeverRecorded() {
    rule.script(
            SESSIONS
                + """
                local savedAt = {}
                game.ReplicatedStorage.Save.OnServerEvent:Connect(function(player) -- expect: save-on-change
                  if os.time() - (savedAt[player] or 0) >= 60 then save(player) end
                end)
                Players.PlayerRemoving:Connect(function(player) savedAt[player] = nil end)
                """)
        .verify();
  }

  @Test
  void itemThatIsSoughtAndRemoved() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.Act.OnServerEvent:Connect(function(player, id)
                  local data = sessions[player]
                  for index, tower in data.towers do
                    if tower.id == id then table.remove(data.towers, index) break end
                  end
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void itemThatIsToggledIsNotUsedUp() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.Act.OnServerEvent:Connect(function(player, id) -- expect: save-on-change
                  local worn = sessions[player].worn
                  for index, other in worn do
                    if other == id then table.remove(worn, index) break end
                  end
                  table.insert(worn, id)
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void playerWhoIsSentAway() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.Reset.OnServerEvent:Connect(function(player)
                  player:Kick()
                  pcall(store.RemoveAsync, store, player.UserId)
                end)
                game.ReplicatedStorage.Travel.OnServerEvent:Connect(function(player)
                  save(player)
                  game:GetService("TeleportService"):TeleportAsync(1, { player })
                end)
                """)
        .verify();
  }

  @Test
  void kickForCheatersIsNoLimit() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.Act.OnServerEvent:Connect(function(player, id) -- expect: save-on-change
                  if type(id) ~= "number" then player:Kick() end
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void partThatTheTouchDestroys() {
    rule.script(
            SESSIONS
                + """
                local trophy, pad = workspace.Trophy, workspace.Pad
                trophy.Touched:Connect(function(hit)
                  trophy:Destroy()
                  save(Players:GetPlayerFromCharacter(hit.Parent))
                end)
                pad.Touched:Connect(function(hit) -- expect: save-on-change
                  trophy:Destroy()
                  save(Players:GetPlayerFromCharacter(hit.Parent))
                end)
                """)
        .verify();
  }

  @Test
  void sleepThatCountsFrames() {
    rule.script(
            SESSIONS
                + """
                local function pause(seconds)
                  local waited = 0
                  repeat waited += RunService.Heartbeat:Wait() until waited >= seconds
                end
                while true do
                  pause(60)
                  for player in sessions do save(player) end
                end
                """)
        .verify();
  }
}
