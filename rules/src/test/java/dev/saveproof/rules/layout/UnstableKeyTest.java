package dev.saveproof.rules.layout;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class UnstableKeyTest {
  private final RuleTester rule = RuleTester.of(new UnstableKey());

  @Test
  void nameBesideTheIdThroughAHelper() {
    rule.script(
            Snippets.SERVICES
                + """
            local function keyOf(who) return who.UserId .. "_" .. string.lower(who.Name) end -- expect: unstable-key
            Players.PlayerAdded:Connect(function(joiner) pcall(store.GetAsync, store, keyOf(joiner)) end)
            Players.PlayerRemoving:Connect(function(leaver) pcall(store.SetAsync, store, keyOf(leaver), 1) end)
            """)
        .verify();
  }

  @Test
  void playerTurnedIntoText() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerRemoving:Connect(function(p)
              pcall(function() store:SetAsync(tostring(p), 1) end) -- expect: unstable-key
            end)
            """)
        .verify();
  }

  @Test
  void nameAsTheScope() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerRemoving:Connect(function(p)
              local own = game:GetService("DataStoreService"):GetDataStore("Stats", p.Name) -- expect: unstable-key
              pcall(own.SetAsync, own, "Coins", 1)
            end)
            """)
        .verify();
  }

  @Test
  void keyKeptInASessionAndPassedThroughARetryHelper() {
    rule.script(
            Snippets.SERVICES
                + """
            local keys = {}
            local function try(method, ...) return pcall(method, store, ...) end
            Players.PlayerAdded:Connect(function(p) keys[p] = { key = table.concat({ "u", p.DisplayName }, ":") } end) -- expect: unstable-key
            Players.PlayerRemoving:Connect(function(p) try(store.SetAsync, keys[p].key, 1) end)
            """)
        .verify();
  }

  @Test
  void keyKeptInAnAttribute() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function(p) p:SetAttribute("SaveKey", "u_" .. p.Name) end) -- expect: unstable-key
            Players.PlayerRemoving:Connect(function(p) pcall(store.SetAsync, store, p:GetAttribute("SaveKey"), 1) end)
            """)
        .verify();
  }

  @Test
  void keysOfATableIndexedByName() {
    rule.script(
            Snippets.SERVICES
                + """
            local cash = {}
            Players.PlayerAdded:Connect(function(p) cash[p.Name] = 0 end) -- expect: unstable-key
            game:BindToClose(function()
              for name, amount in cash do pcall(store.SetAsync, store, name, amount) end
            end)
            """)
        .verify();
  }

  @Test
  void keyGivenToALibrary() {
    rule.script(
            Snippets.SERVICES
                + """
            local profiles = require(script.Parent.Packages.ProfileStore).New("Saves", {})
            Players.PlayerAdded:Connect(function(p) profiles:StartSessionAsync(`p_{p.Name}`) end) -- expect: unstable-key
            """)
        .verify();
  }

  @Test
  void whoeverUsesAPrompt() {
    rule.script(
            Snippets.SERVICES
                + """
            workspace.Bank.Prompt.Triggered:Connect(function(who) store:IncrementAsync(who.Name, 1) end) -- expect: unstable-key
            """)
        .verify();
  }

  @Test
  void recordThatHoldsTheName() {
    rule.script(
            Snippets.SERVICES
                + """
            local function describe(who) return { id = who.UserId, name = who.Name } end
            Players.PlayerAdded:Connect(function(joiner)
              local record = describe(joiner)
              store:SetAsync(record.id, record)
            end)
            """)
        .verify();
  }

  @Test
  void oldKeyIsOnlyRead() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function(p)
              local data = store:GetAsync(p.UserId) or store:GetAsync(p.Name)
              store:SetAsync(p.UserId, data)
              store:RemoveAsync(p.Name)
            end)
            """)
        .verify();
  }

  @Test
  void indexFromNamesToIds() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function(p) pcall(store.SetAsync, store, p.Name:lower(), p.UserId) end)
            """)
        .verify();
  }

  @Test
  void idLookedUpByName() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function(p)
              local key = p.Name
              key = Players:GetUserIdFromNameAsync(key)
              pcall(store.SetAsync, store, key, 1)
            end)
            """)
        .verify();
  }

  @Test
  void sharedHelperIsJudgedForEachCaller() {
    rule.script(
            Snippets.SERVICES
                + """
            local function label(prefix, part) return prefix .. part end
            Players.PlayerAdded:Connect(function(p)
              print(label("Hello ", p.Name))
              pcall(store.SetAsync, store, label("u_", p.UserId) .. p.Team.Name, 1)
            end)
            """)
        .verify();
  }

  @Test
  void nameOfTheCharacterThatTouches() {
    rule.script(
            Snippets.SERVICES
                + """
                workspace.Goal.Touched:Connect(function(hit)
                  if Players:GetPlayerFromCharacter(hit.Parent) then
                    pcall(store.IncrementAsync, store, hit.Parent.Name) -- expect: unstable-key
                    pcall(store.IncrementAsync, store, workspace.Goal.Parent.Name)
                  end
                end)
                """)
        .verify();
  }
}
