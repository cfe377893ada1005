package dev.saveproof.rules.request;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class InvalidRequestTest {
  private final RuleTester rule = RuleTester.of(new InvalidRequest());

  @Test
  void pcallWithoutTheStore() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerRemoving:Connect(function(p) pcall(store.SetAsync, "u" .. p.UserId, 1) end) -- expect: invalid-request
            """)
        .verify();
  }

  @Test
  void dotWithAKeyFromElsewhere() {
    rule.script(
            Snippets.SERVICES
                + """
            workspace.Save.Event:Connect(function(key, value) store.SetAsync(key, value) end) -- expect: invalid-request
            """)
        .verify();
  }

  @Test
  void valueLeftOut() {
    rule.script(
            Snippets.SERVICES
                + """
            store:SetAsync("Coins") -- expect: invalid-request
            store:SetAsync("Coins", nil) -- expect: invalid-request
            store:GetAsync() -- expect: invalid-request
            """)
        .verify();
  }

  @Test
  void valueLeftOutThroughAHelper() {
    rule.script(
            Snippets.SERVICES
                + """
            local function try(request, ...) return pcall(request, store, ...) end
            try(store.SetAsync, "Coins") -- expect: invalid-request
            """)
        .verify();
  }

  @Test
  void valueInPlaceOfATransform() {
    rule.script(
            Snippets.SERVICES
                + """
            store:UpdateAsync("Coins", { total = 1 }) -- expect: invalid-request
            """)
        .verify();
  }

  @Test
  void overTheLimit() {
    rule.script(
            Snippets.SERVICES
                + """
            local PREFIX = "a_key_that_is_very_much_longer_than_" .. "any_key_may_be_"
            store:GetAsync(PREFIX .. "now") -- expect: invalid-request
            store:GetAsync("") -- expect: invalid-request
            game:GetService("DataStoreService"):GetDataStore(PREFIX):GetAsync("a") -- expect: invalid-request
            game:GetService("DataStoreService"):GetDataStore("Saves", string.rep("x", 10) .. PREFIX):GetAsync("a") -- expect: invalid-request
            """)
        .verify();
  }

  @Test
  void exactlyAtTheLimit() {
    rule.script(
            Snippets.SERVICES
                + """
            store:GetAsync("12345678901234567890123456789012345678901234567890")
            """)
        .verify();
  }

  @Test
  void methodsOfTheOtherClass() {
    rule.script(
            Snippets.SERVICES
                + """
            local board = game:GetService("DataStoreService"):GetOrderedDataStore("Wins")
            board:ListKeysAsync() -- expect: invalid-request
            pcall(board.ListVersionsAsync, board, "a") -- expect: invalid-request
            board:GetSortedAsync(false, 500) -- expect: invalid-request
            board:GetSortedAsync(false, 100)
            """)
        .verify();
  }

  @Test
  void wrapperThatAsksWhichItHas() {
    rule.script(
            Snippets.SERVICES
                + """
            local function open(name, ordered)
              local service = game:GetService("DataStoreService")
              return { ordered = ordered, raw = if ordered then service:GetOrderedDataStore(name) else service:GetDataStore(name) }
            end
            local function list(wrapper)
              if wrapper.ordered then return wrapper.raw:GetSortedAsync(false, 10) end
              return wrapper.raw:ListKeysAsync()
            end
            list(open("Wins", true))
            list(open("Saves", false))
            """)
        .verify();
  }

  @Test
  void methodPickedByName() {
    rule.script(
            Snippets.SERVICES
                + """
            local function call(method, key, value) return store[method](store, key, value) end
            call("GetAsync", "a")
            call("SetAsync", "a", 1)
            """)
        .verify();
  }

  @Test
  void optionalArguments() {
    rule.script(
            Snippets.SERVICES
                + """
            store:IncrementAsync("Visits")
            store:ListKeysAsync()
            store:SetAsync(unpack({ "a", 1 }))
            """)
        .verify();
  }

  @Test
  void keyFilledInLater() {
    rule.script(
            Snippets.SERVICES
                + """
            local key = ""
            workspace.Pick.Event:Connect(function(name) key = name end)
            workspace.Load.Event:Connect(function() store:GetAsync(key) end)
            """)
        .verify();
  }

  @Test
  void aCallThatGivesOnlyTheKeyLeavesTheValueOut() {
    rule.script(
            Snippets.SERVICES
                +
"""
local function keyOf(player) return tostring(player.UserId) end
local function entryOf(player) return keyOf(player), 1 end
Players.PlayerRemoving:Connect(function(player)
  store:SetAsync(tostring(player.UserId)) -- expect: invalid-request
  store:SetAsync(keyOf(player)) -- expect: invalid-request
  store:UpdateAsync(("p%d"):format(player.UserId)) -- expect: invalid-request
  store:SetAsync(entryOf(player))
  store:SetAsync(table.unpack({ "a", 1 }))
end)
""")
        .verify();
  }
}
