package dev.saveproof.rules.transform;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class ImpureTransformTest {
  private final RuleTester rule = RuleTester.of(new ImpureTransform());

  @Test
  void insertsIntoAnOuterList() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local items = {}
                  store:UpdateAsync(player.UserId, function(old) -- expect: impure-transform
                    for _, item in old or {} do table.insert(items, item) end
                    return {}
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void appendsByLength() {
    rule.script(
            SERVICES
                + """
                local opened = {}
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: impure-transform
                    opened[#opened + 1] = player.UserId
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void addsThroughAnAttribute() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: impure-transform
                    player:SetAttribute("Gems", player:GetAttribute("Gems") + (old or 0))
                    return 0
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void addsThroughAGetterAndASetter() {
    rule.script(
            SERVICES
                + """
                local gold = {}
                local function get(player) return gold[player] or 0 end
                local function set(player, amount) gold[player] = amount end
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: impure-transform
                    set(player, get(player) + (old or 0))
                    return 0
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void addsToAnOuterLocal() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local total = 0
                  store:UpdateAsync(player.UserId, function(old) -- expect: impure-transform
                    for _, gift in old or {} do total += gift end
                    return {}
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void addsToAProfileFromMissingCode() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local profile = require(script.Parent.Missing).get(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: impure-transform
                    profile.Data.Gems += 5
                    return true
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void parentsAClone() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: impure-transform
                    game.ServerStorage.Sword:Clone().Parent = player.Backpack
                    return true
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void startsAThread() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: impure-transform
                    task.defer(function() player.Character:ScaleTo(2) end)
                    return true
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void kicks() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: impure-transform
                    if old and old.locked then player:Kick() return nil end
                    return { locked = true }
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void methodOfAnObject() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local wallet = require(script.Parent.Wallet).new()
                  store:UpdateAsync(player.UserId, function(old) -- expect: impure-transform
                    wallet:add(old or 0)
                    return 0
                  end)
                end)
                """)
        .file(
            "Wallet.luau",
            """
                local Wallet = {}
                Wallet.__index = Wallet
                function Wallet.new() return setmetatable({ gold = 0 }, Wallet) end
                function Wallet:add(amount) self.gold = self.gold + amount end
                return Wallet
                """)
        .verify();
  }

  @Test
  void startsAPromise() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: impure-transform
                    Promise.try(print, old)
                    return true
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void startsAfreshOnEachRun() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local total, items, names = 0, {}, {}
                  store:UpdateAsync(player.UserId, function(old)
                    total, items = 0, {}
                    table.clear(names)
                    for _, gift in old or {} do
                      total += gift.coins
                      table.insert(items, gift.item)
                      table.insert(names, gift.name)
                    end
                    return {}
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void assignsWhatTheNextRunReplaces() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local session = { revision = 0, best = 0 }
                  store:UpdateAsync(player.UserId, function(old)
                    session.revision = (old and old.revision or 0) + 1
                    session.best = math.max(session.best, old and old.best or 0)
                    player.leaderstats.Wins.Value = old and old.wins or 0
                    player:SetAttribute("Seen", os.time() + 1)
                    return session
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void changesItsOwnCopy() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local session, text = { saves = 0 }, player:GetAttribute("Json")
                  store:UpdateAsync(player.UserId, function(old)
                    local new = table.clone(session)
                    new.saves += 1
                    local decoded = game:GetService("HttpService"):JSONDecode(text)
                    decoded.saves += 1
                    local history = {}
                    table.insert(history, decoded)
                    return { new, history }
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void fillsItsArgumentFromDefaults() {
    rule.script(
            SERVICES
                + """
                local DEFAULTS = { visits = 0, times = {} }
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old)
                    old = old or DEFAULTS
                    old.visits += 1
                    table.insert(old.times, os.time())
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void logsThroughAModuleThatKeepsItsLines() {
    rule.script(
            SERVICES
                + """
                local Log = require(script.Parent.Log)
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old)
                    Log.info("updating")
                    return 1
                  end)
                end)
                """)
        .file(
            "Log.luau",
            """
                local lines = {}
                return { info = function(line) table.insert(lines, line) end }
                """)
        .verify();
  }

  @Test
  void countsItsRunsForTheLog() {
    rule.script(
            SERVICES
                + """
                local runs = 0
                store:UpdateAsync("k", function(old)
                  runs += 1
                  print("run", runs)
                  return old
                end)
                """)
        .verify();
  }
}
