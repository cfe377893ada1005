package dev.saveproof.rules.request;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class ClientRequestTest {
  private final RuleTester rule = RuleTester.of(new ClientRequest());

  @Test
  void methodAsAValue() {
    rule.file(
            "Hud.client.luau",
            """
            local service = game:GetService("DataStoreService")
            local board = service:GetOrderedDataStore("Wins")
            task.spawn(function() pcall(board.GetSortedAsync, board, false, 10) end) -- expect: client-request
            """)
        .verify();
  }

  @Test
  void throughTwoModules() {
    rule.file(
            "Hud.client.luau",
            """
            require(script.Parent.Panel).new():show()
            """)
        .file(
            "Panel.luau",
            """
            local Scores = require(script.Parent.Scores)
            local Panel = {}
            Panel.__index = Panel
            function Panel.new() return setmetatable({}, Panel) end
            function Panel:show() print(Scores.best()) end
            return Panel
            """)
        .file(
            "Scores.luau",
            """
            local store = game:GetService("DataStoreService"):GetDataStore("Scores")
            return { best = function() return store:GetAsync("Best") end } -- expect: client-request
            """)
        .verify();
  }

  @Test
  void clientBranchOfASharedModule() {
    rule.script(
            """
            require(script.Parent.Shared).load()
            """)
        .file(
            "Hud.client.luau",
            """
            require(script.Parent.Shared).load()
            """)
        .file(
            "Shared.luau",
            """
            local Shared = {}
            function Shared.load()
              if game:GetService("RunService"):IsClient() then
                return game:GetService("DataStoreService"):GetDataStore("Hud"):GetAsync("Theme") -- expect: client-request
              end
            end
            return Shared
            """)
        .verify();
  }

  @Test
  void onlyTheClientCallsThisFunction() {
    rule.script(
            """
            require(script.Parent.Shared).load()
            """)
        .file(
            "Hud.client.luau",
            """
            require(script.Parent.Shared).save()
            """)
        .file(
            "Shared.luau",
            """
            local store = game:GetService("DataStoreService"):GetDataStore("Hud")
            local Shared = {}
            function Shared.load() return store:GetAsync("Theme") end
            function Shared.save() store:SetAsync("Theme", "dark") end -- expect: client-request
            return Shared
            """)
        .verify();
  }

  @Test
  void clientUsesAnotherPartOfTheModule() {
    rule.file(
            "Hud.client.luau",
            """
            print(require(script.Parent.Shared).title())
            """)
        .file(
            "Shared.luau",
            """
            local Shared = {}
            function Shared.title() return "Shop" end
            function Shared.load() return game:GetService("DataStoreService"):GetDataStore("Hud"):GetAsync("Theme") end
            return Shared
            """)
        .verify();
  }

  @Test
  void earlyReturnOnClients() {
    rule.file(
            "Hud.client.luau",
            """
            require(script.Parent.Shared).load()
            """)
        .file(
            "Shared.luau",
            """
            local isServer = game:GetService("RunService"):IsServer()
            local Shared = {}
            function Shared.load()
              if not isServer then return nil end
              return game:GetService("DataStoreService"):GetDataStore("Hud"):GetAsync("Theme")
            end
            return Shared
            """)
        .verify();
  }

  @Test
  void storeThatOnlyServersOpen() {
    rule.file(
            "Hud.client.luau",
            """
            require(script.Parent.Shared).load()
            """)
        .file(
            "Shared.luau",
            """
            local store = game:GetService("RunService"):IsServer() and game:GetService("DataStoreService"):GetDataStore("Hud")
            return { load = function() if store then return store:GetAsync("Theme") end end }
            """)
        .verify();
  }
}
