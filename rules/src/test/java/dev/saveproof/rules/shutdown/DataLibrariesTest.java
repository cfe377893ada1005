package dev.saveproof.rules.shutdown;

import static dev.saveproof.rules.Snippets.SESSIONS;
import static dev.saveproof.rules.Snippets.mark;

import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.request.UnprotectedCall;
import dev.saveproof.rules.session.DefaultOnFailedLoad;
import dev.saveproof.rules.session.UnstaggeredAutosave;
import dev.saveproof.rules.transform.YieldInTransform;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A game on a data library is not told to write what the library does. */
class DataLibrariesTest {
  private static final List<Rule> RULES =
      List.of(
          new UnprotectedCall(),
          new YieldInTransform(),
          new DefaultOnFailedLoad(),
          new UnstaggeredAutosave(),
          new MissingBindToClose(),
          new UnawaitedShutdownFlush());

  /** Stands in for a library's source. As the game's own code, it would break four rules. */
  private static final String INTERNALS =
      """
      local store = game:GetService("DataStoreService"):GetDataStore("Library")
      local cache = {}
      game.Players.PlayerAdded:Connect(function(player)
        cache[player] = {}
        cache[player] = store:GetAsync(player.UserId) or {}
      end)
      task.spawn(function()
        while task.wait(60) do
          for player, data in cache do store:SetAsync(player.UserId, data) end
        end
      end)
      return require(script.Api)
      """;

  enum Library {
    ProfileStore(
        "local saves = ProfileStore.New('Saves', { coins = 0 })",
        "held[player] = saves:StartSessionAsync(key) print(saves:GetAsync(key))",
        "held[player]:EndSession()"),
    ProfileService(
        "local saves = ProfileService.GetProfileStore('Saves', { coins = 0 })",
        "held[player] = saves:LoadProfileAsync(key)",
        "held[player]:Release()"),
    DataStore2(
        "DataStore2.Combine('Saves', 'coins')",
        "held[player] = DataStore2('coins', player):Get(0)",
        "DataStore2('coins', player):Set(held[player])"),
    Lapis(
        "local saves = Lapis.createCollection('Saves', { defaultData = { coins = 0 } })",
        "saves:load(key):andThen(function(document) held[player] = document end)",
        "held[player]:close()"),
    DocumentService(
        """
        local store = game:GetService("DataStoreService"):GetDataStore("Documents")
        local saves = DocumentService.DocumentStore.new({ dataStore = store, default = {} })
        """,
        "held[player] = saves:GetDocument(key) held[player]:Open()",
        "held[player]:Close()"),
    Lyra(
        """
        local saves = Lyra.createPlayerStore({ name = "Profiles", template = { coins = 0 } })
        game:BindToClose(function() saves:closeAsync() end)
        """,
        "saves:loadAsync(player)",
        "saves:unloadAsync(player)");

    private final String game;

    Library(String setUp, String onJoin, String onLeave) {
      game =
          """
          local %1$s = require(game.ReplicatedStorage.Packages.%1$s)
          local held = {}
          %2$s
          game.Players.PlayerAdded:Connect(function(player)
            local key = tostring(player.UserId)
            %3$s
          end)
          game.Players.PlayerRemoving:Connect(function(player) %4$s end)
          """
              .formatted(name(), setUp, onJoin, onLeave);
    }
  }

  @ParameterizedTest
  @EnumSource
  void absent(Library library) {
    for (Rule rule : RULES) {
      RuleTester.of(rule).script(library.game).verify();
    }
  }

  @ParameterizedTest
  @EnumSource
  void installed(Library library) {
    String source = "_Index/maker_library@1.0.0/library";
    String link = "return require(script.Parent._Index['maker_library@1.0.0'].library)";
    for (Rule rule : RULES) {
      RuleTester.of(rule)
          .file("ServerScriptService/Main.server.luau", library.game)
          .file("ReplicatedStorage/Packages/" + library + ".lua", link)
          .file("ReplicatedStorage/Packages/" + source + "/init.luau", INTERNALS)
          .verify();
    }
  }

  @ParameterizedTest
  @EnumSource
  void theGamesOwnSaveBesideItStillNeedsACallback(Library library) {
    RuleTester.of(new MissingBindToClose())
        .script(library.game)
        .file("Own.server.luau", mark(SESSIONS, "store.SetAsync", "expect: missing-bind-to-close"))
        .verify();
  }
}
