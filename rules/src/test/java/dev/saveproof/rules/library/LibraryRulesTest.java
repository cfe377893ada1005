package dev.saveproof.rules.library;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryRulesTest {
  private static final String PROFILES =
      """
      local Players = game:GetService("Players")
      local store = require(game.ServerScriptService.Packages.Saves).New("Saves", { coins = 0 })
      local sessions = {}
      """;
  private static final String LAPIS =
      """
      local Players = game:GetService("Players")
      local collection = require(game.ServerScriptService.Packages.Db).createCollection("Saves", {})
      local sessions = {}
      """;
  private static final String DOCUMENTS =
      """
      local Players = game:GetService("Players")
      local store = require(script.Parent.DocumentService).DocumentStore.new({})
      local sessions = {}
      """;
  private static final String LYRA =
      """
      local Players = game:GetService("Players")
      local store = require(script.Parent.Lyra).createPlayerStore({ name = "Saves" })
      """;
  private static final String OPEN =
      "local profile = store:StartSessionAsync(tostring(player.UserId))";
  private static final String END_ON_LEAVE =
      """
      Players.PlayerRemoving:Connect(function(player)
        if sessions[player] then sessions[player]:EndSession() end
      end)
      """;

  private static String join(String... lines) {
    return "Players.PlayerAdded:Connect(function(player)\n" + String.join("\n", lines) + "\nend)\n";
  }

  private static void unchecked(String source) {
    RuleTester.of(new LibraryLoadUnchecked())
        .script(source.replace("--!", "-- expect: library-load-unchecked"))
        .verify();
  }

  private static void notEnded(String source) {
    RuleTester.of(new LibrarySessionNotEnded())
        .script(source.replace("--!", "-- expect: library-session-not-ended"))
        .verify();
  }

  private static void lossIgnored(String source) {
    RuleTester.of(new LibrarySessionLossIgnored())
        .script(source.replace("--!", "-- expect: library-session-loss-ignored"))
        .verify();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "profile:Reconcile()",
        "sessions[player] = profile",
        "sessions[player] = profile or { Data = { coins = 0 } }",
        "if profile then sessions[player] = profile.Data else sessions[player] = { coins = 0 } end",
        "if not profile then warn('failed') end\nprint(profile.Data)"
      })
  void aFailedLoadIsNotHandled(String after) {
    unchecked(PROFILES + join(OPEN + " --!", after));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if profile == nil then return end\nsessions[player] = profile",
        "if not profile then player:Kick() end\nprofile:Reconcile()",
        "if not profile then game.TeleportService:TeleportAsync(1, { player }) end\nsessions[player] = profile or {}",
        "sessions[player] = profile\nif not sessions[player] then player:Kick() end"
      })
  void aFailedLoadIsHandled(String after) {
    unchecked(PROFILES + join(OPEN, after));
  }

  @Test
  void aRetriedLoadThatEndsInAKickIsHandled() {
    unchecked(
        PROFILES
            + join(
                "local profile",
                "for _ = 1, 3 do",
                "profile = store:StartSessionAsync(tostring(player.UserId))",
                "if profile then break end",
                "end",
                "if not profile then return player:Kick() end",
                "sessions[player] = profile.Data"));
  }

  @Test
  void aRejectionNeedsAHandler() {
    String load = "collection:load(`P{player.UserId}`)";
    unchecked(
        LAPIS + join(load + ":andThen(function(document) sessions[player] = document end) --!"));
    unchecked(LAPIS + join("sessions[player] = " + load + ":expect() --!"));
    unchecked(
        LAPIS
            + join("local _, document = " + load + ":await() --!", "sessions[player] = document"));
    unchecked(
        LAPIS
            + join(
                load + ":andThen(function(document) sessions[player] = document end):catch(warn)"));
    unchecked(
        LAPIS
            + join(
                "local ok, document = " + load + ":await()",
                "if ok then sessions[player] = document end"));
  }

  @Test
  void aResultNeedsItsSuccessTested() {
    String open = "local result = store:GetDocument(tostring(player.UserId)):OpenAsync()";
    unchecked(DOCUMENTS + join(open + " --!", "player:SetAttribute('Coins', result.data.coins)"));
    unchecked(
        DOCUMENTS
            + join(
                open, "if not result.success then return end", "sessions[player] = result.data"));
  }

  @Test
  void lyraKicksAndCancelsByItselfButMustBeToldOfLeaving() {
    unchecked(LYRA + join("store:loadAsync(player)"));
    notEnded(LYRA + join("store:loadAsync(player) --!"));
    notEnded(
        LYRA
            + join("store:loadAsync(player)")
            + "Players.PlayerRemoving:Connect(function(player) store:unloadAsync(player) end)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"document:Close()", "document.Close(document)"})
  void aDocumentMustBeClosedForAPlayerWhoLeftWhileItOpened(String close) {
    String get = "local document = store:GetDocument(tostring(player.UserId))";
    String open = "if not document:Open().success then return player:Kick() end";
    String check = "if not player.Parent then " + close + " return end";
    String keep =
        "sessions[player] = document\nplayer.AncestryChanged:Once(function() " + close + " end)";
    notEnded(DOCUMENTS + join(get, open + " --!", keep));
    notEnded(DOCUMENTS + join(get, open, check, keep));
  }

  @Test
  void endingSessionsAtShutdownIsNotEnough() {
    notEnded(
        PROFILES
            + join(OPEN + " --!", "sessions[player] = profile")
            + "game:BindToClose(function() for _, profile in sessions do profile:EndSession() end end)");
  }

  @Test
  void aPlayerCanLeaveDuringTheLoad() {
    notEnded(
        PROFILES
            + join(
                OPEN + " --!", "if profile and player.Parent then sessions[player] = profile end")
            + END_ON_LEAVE);
  }

  @Test
  void aCancelFunctionEndsTheLeaversSession() {
    notEnded(
        PROFILES
            + join(
                "sessions[player] = store:StartSessionAsync(tostring(player.UserId), { Cancel = function() return not player.Parent end })")
            + END_ON_LEAVE);
  }

  @Test
  void aLeaveHandlerMayWaitForTheLoad() {
    notEnded(
        PROFILES
            + join(OPEN, "sessions[player] = profile")
            + END_ON_LEAVE.replace(
                "if sessions", "repeat task.wait() until sessions[player]\nif sessions"));
  }

  @Test
  void aHolderOrAnObserverMayEndTheSession() {
    notEnded(
        PROFILES
            + join(
                OPEN,
                "sessions[player] = profile",
                "require(script.Janitor).new():Add(profile, 'EndSession')"));
    notEnded(
        PROFILES
            + "require(script.Observers).observePlayer(function(player)\n"
            + OPEN
            + "\nsessions[player] = profile\nreturn function() sessions[player]:EndSession() end\nend)");
  }

  @Test
  void aSessionForOneEditNeedsNoListenerAndNoLeaveHandler() {
    String edit =
        PROFILES
            + """
        script.Grant.OnInvoke = function(userId)
          local profile = store:StartSessionAsync(tostring(userId))
          if profile then profile.Data.coins += 1; profile:EndSession() end
        end
        """;
    notEnded(edit);
    lossIgnored(edit);
  }

  @Test
  void forgettingTheProfileDoesNotTellThePlayer() {
    lossIgnored(
        PROFILES
            + join(
                OPEN,
                "sessions[player] = profile",
                "profile.OnSessionEnd:Connect(function() sessions[player] = nil end) --!"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "profile.OnSessionEnd:Once(function() if player.Parent then player:Kick() end end)",
        "profile.OnSessionEnd:Connect(function() game.TeleportService:Teleport(1, player) end)",
        "profile.OnSessionEnd:Wait()\nplayer:Kick()",
        "while profile:IsActive() do task.wait(1) end\nplayer:Kick()"
      })
  void theLossOfASessionRemovesThePlayer(String response) {
    lossIgnored(PROFILES + join(OPEN, "sessions[player] = profile", response));
  }

  @Test
  void aGamesOwnMethodOfTheSameNameIsNoLibrary() {
    unchecked(
        "local Players, store = game.Players, {}\nfunction store:StartSessionAsync() return {} end\n"
            + join(OPEN, "print(profile.Data)"));
  }

  @Test
  void aSessionThatIsForgottenFirstIsNeverEnded() {
    notEnded(
        PROFILES
            + join(
                OPEN + " --!",
                "if player.Parent then sessions[player] = profile else profile:EndSession() end")
            + END_ON_LEAVE.replace("if sessions", "sessions[player] = nil\nif sessions"));
  }

  @Test
  void aListenerThatIsNeverAddedDoesNothing() {
    lossIgnored(
        PROFILES
            + "local function watch(player, p) p.OnSessionEnd:Connect(function() player:Kick() end) end\n"
            + join(OPEN + " --!", "sessions[player] = profile"));
  }
}
