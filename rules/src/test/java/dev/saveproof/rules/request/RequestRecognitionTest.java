package dev.saveproof.rules.request;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;

/** Which calls are data store requests, however the store reaches them. */
class RequestRecognitionTest {

  private final RuleTester rule = RuleTester.of(new UnprotectedCall());

  @Test
  void everyKindOfRequest() {
    rule.script(
            SERVICES
                + """
                local board = game:GetService("DataStoreService"):GetOrderedDataStore("Board")
                store:GetAsync("k") -- expect: unprotected-call
                store:SetAsync("k", 1) -- expect: unprotected-call
                store:UpdateAsync("k", function() return 1 end) -- expect: unprotected-call
                store:IncrementAsync("k", 1) -- expect: unprotected-call
                store:RemoveAsync("k") -- expect: unprotected-call
                board:BatchGetAsync({ "k" }) -- expect: unprotected-call
                board:GetSortedAsync(false, 10) -- expect: unprotected-call
                store:ListKeysAsync() -- expect: unprotected-call
                store:ListVersionsAsync("k") -- expect: unprotected-call
                store:GetVersionAsync("k", "v") -- expect: unprotected-call
                store:GetVersionAtTimeAsync("k", 0) -- expect: unprotected-call
                store:RemoveVersionAsync("k", "v") -- expect: unprotected-call
                game:GetService("DataStoreService"):ListDataStoresAsync() -- expect: unprotected-call
                """)
        .verify();
  }

  @Test
  void storesHoweverObtained() {
    rule.script(
            """
                game.DataStoreService:GetDataStore("A"):GetAsync("k") -- expect: unprotected-call
                game:service("DataStoreService"):GetGlobalDataStore():GetAsync("k") -- expect: unprotected-call
                game:FindService("DataStoreService"):GetDataStore("A", "scope"):GetAsync("k") -- expect: unprotected-call
                local service = game:GetService "DataStoreService" :: DataStoreService
                service.GetDataStore(service, "A"):GetAsync("k") -- expect: unprotected-call
                """)
        .verify();
  }

  @Test
  void methodsHoweverCalled() {
    rule.script(
            SERVICES
                + """
                store.GetAsync(store, "k") -- expect: unprotected-call
                store["SetAsync"](store, "k", 1) -- expect: unprotected-call
                local remove = store.RemoveAsync
                remove(store, "k") -- expect: unprotected-call
                """)
        .verify();
  }

  @Test
  void methodNameInAParameter() {
    rule.script(
            SERVICES
                + """
                local function request(method, ...) return store[method](store, ...) end -- expect: unprotected-call
                request("GetAsync", "k")
                """)
        .verify();
  }

  @Test
  void storeFromACache() {
    rule.script(
            """
                local stores = {}
                local function storeNamed(name)
                  stores[name] = stores[name] or game:GetService("DataStoreService"):GetDataStore(name)
                  return stores[name]
                end
                storeNamed("Coins"):GetAsync("k") -- expect: unprotected-call
                """)
        .verify();
  }

  @Test
  void storeInAnInheritedField() {
    rule.script(
            """
                local Base = {}
                Base.__index = Base
                function Base:read(key) return self.backend:GetAsync(key) end -- expect: unprotected-call
                local Coins = setmetatable({}, Base)
                Coins.__index = Coins
                local coins = setmetatable({ backend = game:GetService("DataStoreService"):GetDataStore("C") }, Coins)
                coins:read("k")
                """)
        .verify();
  }

  @Test
  void storeOrItsStudioMock() {
    rule.script(
            """
                local mock = { GetAsync = function() return nil end }
                local inStudio = game:GetService("RunService"):IsStudio()
                local store = if inStudio then mock else game:GetService("DataStoreService"):GetDataStore("Saves")
                store:GetAsync("k") -- expect: unprotected-call
                """)
        .verify();
  }

  @Test
  void storeReturnedByAModule() {
    rule.script(
            """
                require(script.Parent:WaitForChild("Stores")).Coins:GetAsync("k") -- expect: unprotected-call
                """)
        .file(
            "Stores.luau",
            """
                return table.freeze({ Coins = game:GetService("DataStoreService"):GetDataStore("Coins") })
                """)
        .verify();
  }

  @Test
  void storeKnownOnlyByItsType() {
    rule.file(
            "Util.luau",
            """
                local Util = {}
                function Util.read(store: DataStore, key: string) return store:GetAsync(key) end -- expect: unprotected-call
                return Util
                """)
        .verify();
  }

  @Test
  void nextPageOfAProtectedListing() {
    rule.script(
            SERVICES
                + """
                local ok, pages = pcall(store.ListKeysAsync, store)
                while ok and not pages.IsFinished do
                  print(pages:GetCurrentPage())
                  pages:AdvanceToNextPageAsync() -- expect: unprotected-call
                end
                """)
        .verify();
  }

  @Test
  void pagesWalkedByAnIterator() {
    rule.script(
            SERVICES
                + """
                local function items(pages)
                  return coroutine.wrap(function()
                    while not pages.IsFinished do
                      coroutine.yield(pages:GetCurrentPage())
                      pages:AdvanceToNextPageAsync() -- expect: unprotected-call
                    end
                  end)
                end
                local ok, pages = pcall(store.ListKeysAsync, store)
                for page in items(pages) do print(page) end
                """)
        .verify();
  }

  @Test
  void pagesOfOtherServices() {
    rule.script(
            SERVICES
                + """
                Players:GetFriendsAsync(1):AdvanceToNextPageAsync()
                game:GetService("MemoryStoreService"):GetHashMap("M"):ListItemsAsync(10):AdvanceToNextPageAsync()
                """)
        .verify();
  }

  @Test
  void httpAndMemoryStores() {
    rule.script(
            SERVICES
                + """
                game:GetService("HttpService"):GetAsync("https://example.com")
                local dataStore = game:GetService("MemoryStoreService"):GetSortedMap("Saves")
                dataStore:SetAsync("k", 1, 60)
                dataStore:UpdateAsync("k", function() return 1 end, 60)
                """)
        .verify();
  }

  @Test
  void ownMethodOfTheSameName() {
    rule.script(
            SERVICES
                + """
                local Safe = {}
                function Safe:GetAsync(key) return pcall(store.GetAsync, store, key) end
                Safe:GetAsync("k")
                """)
        .verify();
  }

  @Test
  void callsThatAreNotRequests() {
    rule.script(
            """
                local service = game:GetService("DataStoreService")
                service:GetDataStore("A")
                service:GetOrderedDataStore("B")
                service:GetRequestBudgetForRequestType(Enum.DataStoreRequestType.GetAsync)
                """)
        .verify();
  }

  @Test
  void oneHelperForAMemoryStoreAndAProtectedDataStore() {
    rule.script(
            SERVICES
                + """
                local function read(from, key) return from:GetAsync(key) end
                read(game:GetService("MemoryStoreService"):GetHashMap("Cache"), "k")
                pcall(read, store, "k")
                """)
        .verify();
  }

  @Test
  void localReassignedToAMemoryStore() {
    rule.script(
            """
                local backend = game:GetService("DataStoreService"):GetDataStore("A")
                pcall(backend.GetAsync, backend, "k")
                backend = game:GetService("MemoryStoreService"):GetHashMap("B")
                backend:GetAsync("k")
                """)
        .verify();
  }

  @Test
  @Disabled("a method name that arrives through __index is not followed")
  void proxyThatForwardsToTheStore() {
    rule.script(
            SERVICES
                + """
                local proxy = setmetatable({}, { __index = function(_, name)
                  return function(_, ...) return store[name](store, ...) end
                end })
                proxy:GetAsync("k") -- expect: unprotected-call
                """)
        .verify();
  }

  @Test
  void storesThatAnIndexFunctionOpens() {
    rule.script(
            SERVICES
                + """
                local opened = setmetatable({}, { __index = function(_, name)
                  return game:GetService("DataStoreService"):GetDataStore(name)
                end })
                opened.Coins:GetAsync("k") -- expect: unprotected-call
                """)
        .verify();
  }
}
