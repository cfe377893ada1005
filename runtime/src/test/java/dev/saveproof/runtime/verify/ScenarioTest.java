package dev.saveproof.runtime.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.game.Game;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each scenario holds for the sound game, and loses once one thing in it is broken. */
class ScenarioTest {
  private static final String LOCK_CHECK = "if save.lock and save.lock.token ~= token and";
  private static final String OWNER_CHECK =
      "if not (stored and stored.lock and stored.lock.token == session.token) then";
  private static final String DEFAULTS = "{ version = VERSION, coins = 0, receipts = {} }";
  private static final String AUTOSAVE = "while task.wait(120) and sessions[player] do";

  private static Loss loss(Scenario scenario, Loss.Kind kind, String... replacements) {
    ScenarioResult result = Games.verify(Games.broken(replacements), scenario);
    assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.LOSS);
    assertThat(result.losses().get(0).kind()).isEqualTo(kind);
    return result.losses().get(0);
  }

  @ParameterizedTest
  @EnumSource(Scenario.class)
  void theSoundGameHolds(Scenario scenario) {
    ScenarioResult result = Games.verify(Games.sound(), scenario);
    assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.HELD);
    assertThat(result.runs()).isPositive();
  }

  @Test
  void defaultsAfterAFailedLoadOverwriteTheSave() {
    Loss loss =
        loss(
            Scenario.FAILED_LOAD,
            Loss.Kind.OVERWRITTEN,
            "player:Kick(\"Please rejoin.\")\n\t\treturn",
            "save = " + DEFAULTS,
            OWNER_CHECK,
            "if false then");

    assertThat(List.of(loss.store(), loss.key(), loss.field(), loss.before()))
        .containsExactly("Saves", "player_{UserId}", "coins", "75066");
    assertThat(Double.parseDouble(loss.after())).isLessThan(10);
    assertThat(Games.lineAt(loss.writtenAt())).contains("store.UpdateAsync");
    assertThat(loss.timeline())
        .extracting(TimelineEvent::kind)
        .containsSubsequence(
            TimelineEvent.Kind.PLAYER,
            TimelineEvent.Kind.FAULT,
            TimelineEvent.Kind.WRITE,
            TimelineEvent.Kind.LOSS);
  }

  @Test
  void aSaveButtonStoresDefaultsAfterAFailedLoad() {
    String button =
        "workspace.Save.OnServerEvent:Connect(function(player) store:SetAsync(`player_{player.UserId}`, if sessions[player] then sessions[player].save else "
            + DEFAULTS
            + ") end)\n";
    Loss loss =
        loss(
            Scenario.FAILED_LOAD,
            Loss.Kind.OVERWRITTEN,
            "player:Kick(\"Please rejoin.\")",
            "",
            "game:BindToClose(",
            button + "game:BindToClose(");
    assertThat(loss.replay().run()).isEqualTo("outage-and-remotes");
  }

  @ParameterizedTest
  @EnumSource(names = {"RECEIPT_CRASH", "RECEIPT_REDELIVERY"})
  void aHandlerMayWaitForTheNextAutosave(Scenario scenario) {
    String waits =
        "repeat task.wait(1) local stored = store:GetAsync(session.key) until stored.receipts[receipt.PurchaseId]\nif false then";
    assertThat(
            Games.verify(Games.broken("if not write(session, false) then", waits), scenario)
                .verdict())
        .isEqualTo(Verdict.HELD);
  }

  @Test
  void defaultsThatAreStoredTheMomentAReadHasFailed() {
    String source =
        Games.PRELUDE
            + """
            local saves = {}
            Players.PlayerAdded:Connect(function(player)
              local ok, save
              for _ = 1, 3 do
                if not ok then ok, save = pcall(store.GetAsync, store, player.UserId) end
              end
              saves[player] = store:UpdateAsync(player.UserId, function() return ok and save or { coins = 0 } end)
            end)
            """;
    assertThat(Games.verify(source, Scenario.FAILED_LOAD).losses())
        .extracting(loss -> loss.replay().run())
        .containsExactly("plain-reads");
  }

  @Test
  void defaultsRegisteredBeforeTheLoadAreSavedForALeaver() {
    String early =
        "sessions[player] = { key = key, token = token, save = "
            + DEFAULTS
            + ", writing = false }\n";
    loss(
        Scenario.SLOW_LOAD_LEAVE,
        Loss.Kind.OVERWRITTEN,
        "local save = acquire(key, token)",
        early + "local save = acquire(key, token)\nif not player.Parent then return end");
  }

  @Test
  void aSessionKeptForALeaverLocksThemOut() {
    loss(
        Scenario.SLOW_LOAD_LEAVE,
        Loss.Kind.LOCKED_OUT,
        "if not player.Parent then",
        "if false then");
  }

  @Test
  void aSerialFlushMissesTheDeadline() {
    Loss loss =
        loss(
            Scenario.SHUTDOWN,
            Loss.Kind.UNSAVED,
            "Players.PlayerRemoving:Connect(release)",
            "local closing\nPlayers.PlayerRemoving:Connect(function(p) if not closing then release(p) end end)",
            "task.spawn(release, player)",
            "closing = true\nrelease(player)");
    assertThat(loss.summary()).containsPattern("and likewise for \\d+ other players");
  }

  @Test
  void closingWithoutWaitingCutsOffTheLastLeaver() {
    String waitsOnlyForThosePresent =
        "game:BindToClose(function()\nif #Players:GetPlayers() == 0 then return end";
    loss(
        Scenario.LAST_PLAYER_LEAVES,
        Loss.Kind.UNSAVED,
        "game:BindToClose(function()",
        waitsOnlyForThosePresent);
    assertThat(
            Games.verify(
                    Games.broken("game:BindToClose(function()", waitsOnlyForThosePresent),
                    Scenario.SHUTDOWN)
                .verdict())
        .isEqualTo(Verdict.HELD);
  }

  @Test
  void withoutALockTheNextServerStoresAStaleCopy() {
    Loss loss =
        loss(
            Scenario.SERVER_HOP,
            Loss.Kind.OVERWRITTEN,
            LOCK_CHECK,
            "if false and",
            OWNER_CHECK,
            "if false then");
    assertThat(loss.timeline()).extracting(TimelineEvent::server).contains("A", "B");
  }

  @Test
  void aLockThatExpiresBeforeItIsRenewedProtectsNothing() {
    loss(Scenario.SERVER_HOP, Loss.Kind.UNSAVED, "LOCK_SECONDS = 300", "LOCK_SECONDS = 60");
  }

  @Test
  void aPlainReadOvertakesTheSameServersLastWrite() {
    loss(
        Scenario.SAME_SERVER_REJOIN,
        Loss.Kind.OVERWRITTEN,
        "local save = acquire(key, token)",
        "local save = store:GetAsync(key) or " + DEFAULTS,
        OWNER_CHECK,
        "if false then");
  }

  @Test
  void aSlowAutosaveLosesMoreThanTheCrashWindow() {
    Loss loss = loss(Scenario.CRASH, Loss.Kind.UNSAVED, "task.wait(120)", "task.wait(500)");
    assertThat(loss.timeline().get(loss.timeline().size() - 2).text())
        .isEqualTo("the server crashes");
  }

  @Test
  void aLockWithoutExpiryOutlivesACrash() {
    loss(Scenario.CRASH, Loss.Kind.LOCKED_OUT, "LOCK_SECONDS = 300", "LOCK_SECONDS = math.huge");
  }

  @Test
  void oneFailedWriteLosesProgressWithoutARetry() {
    loss(
        Scenario.FLAKY_WRITES, Loss.Kind.UNSAVED, "for attempt = 1, 4 do", "for attempt = 1, 1 do");
  }

  @Test
  void aRetriedIncrementCountsTwice() {
    ScenarioResult result =
        Games.verify(
            Games.PRELUDE
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local wins = store:GetAsync(player.UserId) or 0
                  sessions[player] = { wins = wins, stored = wins }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local session = sessions[player]
                  repeat until pcall(store.IncrementAsync, store, player.UserId, session.wins - session.stored)
                end)
                """,
            Scenario.FLAKY_WRITES);
    assertThat(result.losses()).extracting(Loss::kind).containsExactly(Loss.Kind.DUPLICATED);
  }

  @Test
  void aPurchaseGrantedBeforeItIsStoredDiesWithTheServer() {
    Loss loss =
        loss(
            Scenario.RECEIPT_CRASH,
            Loss.Kind.PURCHASE_LOST,
            "if not write(session, false) then",
            "if false then");
    assertThat(List.of(loss.before(), loss.after())).containsExactly("75316", "75066");
  }

  @Test
  void aReceiptThatArrivesDuringTheLoadMustWait() {
    String refusal = "if not session or receipt.ProductId ~= COIN_PACK then";
    Loss loss =
        loss(
            Scenario.RECEIPT_CRASH,
            Loss.Kind.PURCHASE_LOST,
            refusal,
            "if not session then return Enum.ProductPurchaseDecision.PurchaseGranted end "
                + refusal);
    assertThat(loss.replay().run()).endsWith("-during-load");
  }

  @Test
  void aReceiptWithoutARecordIsPaidTwice() {
    Loss loss =
        loss(
            Scenario.RECEIPT_REDELIVERY,
            Loss.Kind.DUPLICATED,
            "if not session.save.receipts[receipt.PurchaseId] then",
            "if true then");
    assertThat(List.of(loss.before(), loss.after())).containsExactly("75316", "75566");
  }

  @Test
  void anOldServerLowersTheVersionOfANewerSave() {
    assertThat(
            loss(
                    Scenario.OLD_SERVER,
                    Loss.Kind.OVERWRITTEN,
                    "if save.version > VERSION then",
                    "if false then")
                .field())
        .isEqualTo("version");
  }

  @Test
  void writingAllTheTimeOverrunsTheBudget() {
    ScenarioResult result =
        Games.verify(
            Games.PRELUDE
                + """
                local function save(player)
                  pcall(store.SetAsync, store, player.UserId, player:GetAttribute("Coins"))
                end
                Players.PlayerAdded:Connect(function(player)
                  player:SetAttribute("Coins", store:GetAsync(player.UserId) or 0)
                  player:GetAttributeChangedSignal("Coins"):Connect(function() save(player) end)
                end)
                Players.PlayerRemoving:Connect(save)
                """,
            Scenario.FULL_SERVER);
    assertThat(result.verdict()).isEqualTo(Verdict.LOSS);
    assertThat(result.symptoms()).extracting(Symptom::kind).contains(Symptom.Kind.THROTTLED);
  }

  @Test
  void aChangeThatWaitsForAFrameDoesNotUndoLaterProgress() {
    String earns =
        """
        local heartbeat = game:GetService("RunService").Heartbeat
        heartbeat:Connect(function() end)
        workspace.Earn.OnServerEvent:Connect(function(player)
          local save = sessions[player].save
          save.coins += 1
          local coins = save.coins
          heartbeat:Once(function() save.coins = coins end)
        end)
        """;
    ScenarioResult result = Games.verify(Games.sound() + earns, Scenario.FULL_SERVER);
    assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.HELD);
  }

  @Test
  void aStreakThatEndsWhenRivalsMeetIsNoLoss() {
    String source =
        Games.PRELUDE
            + """
            local saves = {}
            Players.PlayerAdded:Connect(function(player)
              saves[player] = store:GetAsync(player.UserId) or { coins = 0, combo = 0 }
            end)
            Players.PlayerRemoving:Connect(function(player)
              if #Players:GetPlayers() > 2 then saves[player].combo = 0 end
              store:SetAsync(player.UserId, saves[player])
            end)
            """;
    assertThat(Games.verify(source + Games.WAIT_ON_CLOSE, Scenario.SHUTDOWN).verdict())
        .isEqualTo(Verdict.HELD);
    assertThat(Games.verify(source, Scenario.SHUTDOWN).verdict()).isEqualTo(Verdict.LOSS);
  }

  @Test
  void aCrowdPlaysOnlyOnceItsQueuedLoadsAreOver() {
    String source =
        Games.PRELUDE
            + """
            local saves, spoiled = {}, {}
            function _G.addCoins(player, amount)
              if saves[player] then saves[player].coins += amount else spoiled[player] = true end
            end
            Players.PlayerAdded:Connect(function(player)
              local backups = game:GetService("DataStoreService"):GetOrderedDataStore(`Backups/{player.UserId}`)
              repeat task.wait(0.1) until pcall(backups.GetSortedAsync, backups, false, 1)
              saves[player] = store:GetAsync(player.UserId) or { coins = 0 }
            end)
            Players.PlayerRemoving:Connect(function(player)
              if not spoiled[player] then store:SetAsync(player.UserId, saves[player]) end
            end)
            """;
    ScenarioResult result = Games.verify(source, Scenario.FULL_SERVER);
    assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.HELD);
  }

  @Test
  void anAutosaveOfEveryoneAtOnceShowsAsPeakWrites() {
    String inOnePass =
        Games.broken(AUTOSAVE, "while task.wait(120 - time() % 120) and sessions[player] do");
    assertThat(peakWrites(inOnePass)).isEqualTo(50);
    assertThat(peakWrites(Games.sound())).isLessThan(5);
  }

  private static int peakWrites(String source) {
    return Games.verify(source, Scenario.FULL_SERVER).symptoms().stream()
        .filter(symptom -> symptom.kind() == Symptom.Kind.PEAK_WRITES)
        .findFirst()
        .orElseThrow()
        .amount();
  }

  @Test
  void aRandomMixIsShrunkToItsOneFault() {
    Loss loss =
        loss(Scenario.RANDOM, Loss.Kind.UNSAVED, "for attempt = 1, 4 do", "for attempt = 1, 1 do");
    assertThat(loss.replay().run()).matches("[ab]-calm-short-fails-rest");
  }

  @Test
  void aRetriedReleaseOverwritesTheNextServersSave() {
    Loss loss =
        loss(
            Scenario.RANDOM,
            Loss.Kind.OVERWRITTEN,
            OWNER_CHECK,
            "if stored.lock and stored.lock.token ~= session.token then");
    assertThat(loss.replay().run()).contains("unanswered");
  }

  @Test
  void aLockThatNamesOnlyTheServerIsReleasedUnderTheNextVisit() {
    Loss loss = loss(Scenario.RANDOM, Loss.Kind.UNSAVED, "{game.JobId}/{visits}", "{game.JobId}");
    assertThat(loss.replay().run()).isEqualTo("a-calm-short-fails-hurry.a-calm-short-calm-rest");
  }

  @Test
  void aLockLeftByLeavingDuringTheLoadIsASymptom() {
    String forgets =
        Games.broken(
            "if not player.Parent then\n\t\trelease(player)",
            "if not player.Parent then\nsessions[player] = nil");
    assertThat(Games.verify(forgets, Scenario.SLOW_LOAD_LEAVE).symptoms())
        .filteredOn(symptom -> symptom.kind() == Symptom.Kind.LOCK_LEFT_BEHIND)
        .extracting(Symptom::text)
        .singleElement()
        .asString()
        .contains("left during the load");
    assertThat(Games.verify(Games.sound(), Scenario.SLOW_LOAD_LEAVE).symptoms()).isEmpty();
  }

  @Test
  void aRejoinThatLoadsAndIsNeverSavedLosesItsProgress() {
    String source =
        Games.PRELUDE
            + """
    local saves, saved = {}, {}
    Players.PlayerAdded:Connect(function(player)
      while saved[player.UserId] == false do task.wait() end
      saves[player] = store:GetAsync(player.UserId) or { coins = 0 }
    end)
    Players.PlayerRemoving:Connect(function(player)
      local save = saves[player]
      saves[player] = nil
      if not saved[player.UserId] then
        saved[player.UserId] = false
        store:SetAsync(player.UserId, save)
        saved[player.UserId] = true
      end
    end)
    """;
    VerifyOptions mix =
        Games.only(Scenario.RANDOM).withReplay("a-calm-short-calm-rest.a-calm-short-calm-rest");
    assertThat(Games.verify(Games.of(source), mix).of(Scenario.RANDOM).losses())
        .extracting(Loss::kind)
        .containsExactly(Loss.Kind.UNSAVED);
  }

  @Test
  void aMixWithAPurchaseCountsTheGoods() {
    VerifyOptions crash =
        Games.only(Scenario.RANDOM).withReplay("a-calm-short-crash-rest-purchase");
    VerifyOptions twice =
        Games.only(Scenario.RANDOM).withReplay("a-calm-short-calm-rest-redelivery");
    Game unsaved = Games.of(Games.broken("if not write(session, false) then", "if false then"));
    Game unrecorded =
        Games.of(
            Games.broken("if not session.save.receipts[receipt.PurchaseId] then", "if true then"));

    assertThat(Games.verify(unsaved, crash).of(Scenario.RANDOM).losses())
        .extracting(Loss::kind)
        .containsExactly(Loss.Kind.PURCHASE_LOST);
    assertThat(Games.verify(unrecorded, twice).of(Scenario.RANDOM).losses())
        .extracting(Loss::kind)
        .containsExactly(Loss.Kind.DUPLICATED);
    assertThat(Games.verify(Games.of(Games.sound()), twice).of(Scenario.RANDOM).verdict())
        .isEqualTo(Verdict.HELD);
  }

  @Test
  void aMixWithACrowdOwesEveryPlayer() {
    Game oneAtATime =
        Games.of(
            Games.broken(
                "while session.writing do",
                "while _G.writing do",
                "session.writing = true",
                "_G.writing = true task.wait(3)",
                "session.writing = false",
                "_G.writing = false"));
    VerifyOptions alone = Games.only(Scenario.RANDOM).withReplay("a-calm-short-shutdown-rest");
    assertThat(Games.verify(oneAtATime, alone).of(Scenario.RANDOM).verdict())
        .isEqualTo(Verdict.HELD);
    assertThat(
            Games.verify(oneAtATime, alone.withReplay("a-calm-short-shutdown-rest-crowd"))
                .of(Scenario.RANDOM)
                .summary())
        .contains("other players");
  }

  @Test
  void aVisitThatWasRefusedTheLockIsOwedNothing() {
    String looksOn =
        Games.broken("task.wait(8)\n\t\tsave = acquire(key, token)", "save = store:GetAsync(key)");
    ScenarioResult result = Games.verify(looksOn, Scenario.SERVER_HOP);
    assertThat(result.verdict()).isEqualTo(Verdict.HELD);
    assertThat(result.symptoms()).extracting(Symptom::kind).contains(Symptom.Kind.PLAYS_UNSAVED);
  }

  @Test
  void anIdThatIsOnlyInMemoryIsNoProofOfASave() {
    String known = "if not session.save.receipts[receipt.PurchaseId] then";
    loss(
        Scenario.RECEIPT_CRASH,
        Loss.Kind.PURCHASE_LOST,
        known,
        "if session.save.receipts[receipt.PurchaseId] then return Enum.ProductPurchaseDecision.PurchaseGranted else");
  }

  @Test
  void aFieldThatTheGameKeepsSettingIsNoPlaceForProgress() {
    String source =
        Games.PRELUDE
            + """
    local saves = {}
    Players.PlayerAdded:Connect(function(player)
      local save = store:GetAsync(player.UserId) or { coins = 0, played = 0 }
      saves[player] = save
      local played = tostring(save.played)
      while task.wait(15) do
        save.played = tonumber(played)
      end
    end)
    Players.PlayerRemoving:Connect(function(player) store:SetAsync(player.UserId, saves[player]) end)
    """;
    assertThat(
            Games.verify(Games.of(source), Games.only(Scenario.OLD_SERVER))
                .saves()
                .get(0)
                .progressed())
        .containsExactly("coins");
  }

  @Test
  void aFieldThatPlayTookBackFromAFewOfACrowdIsNoLoss() {
    String source =
        Games.PRELUDE
            + Games.WAIT_ON_CLOSE
            + """
    local saves, played = {}, {}
    Players.PlayerAdded:Connect(function(player)
      saves[player] = store:GetAsync(player.UserId) or { coins = 0, played = 0 }
      played[player] = -saves[player].played
    end)
    Players.PlayerRemoving:Connect(function(player)
      if #Players:GetPlayers() > 28 then saves[player].played = -played[player] end
      store:SetAsync(player.UserId, saves[player])
    end)
    """;
    assertThat(Games.verify(source, Scenario.SHUTDOWN).verdict()).isEqualTo(Verdict.HELD);
    assertThat(Games.verify(source.replace("> 28", "> 2"), Scenario.SHUTDOWN).verdict())
        .isEqualTo(Verdict.LOSS);
  }

  @Test
  void aGameOnPromisesRunsWithoutItsPackage() {
    String source =
        Games.PRELUDE
            + """
    local Promise = require(game.ReplicatedStorage.Packages.Promise)
    local saves, writes = {}, {}
    local read = Promise.promisify(function(player) return store:GetAsync(player.UserId) end)
    Players.PlayerAdded:Connect(function(player)
      Promise.retryWithDelay(read, 2, 1, player):timeout(20):finally(print)
        :andThen(function(save) saves[player] = save or { coins = 0 } end)
        :catch(function() player:Kick() end)
    end)
    Players.PlayerRemoving:Connect(function(player)
      table.insert(writes, Promise.new(function(resolve)
        resolve(saves[player] and store:SetAsync(player.UserId, saves[player]))
      end))
    end)
    game:BindToClose(function() task.wait(0.2) Promise.allSettled(writes):await() end)
    """;
    assertThat(
            Games.verify(Games.of(source), Games.only(Scenario.FAILED_LOAD, Scenario.SHUTDOWN))
                .scenarios())
        .extracting(ScenarioResult::verdict)
        .containsOnly(Verdict.HELD);
    assertThat(
            Games.verify(
                    source.replace("player:Kick()", "saves[player] = { coins = 0 }"),
                    Scenario.FAILED_LOAD)
                .verdict())
        .isEqualTo(Verdict.LOSS);
    assertThat(Games.verify(source.replace(":await()", ""), Scenario.SHUTDOWN).verdict())
        .isEqualTo(Verdict.LOSS);
  }

  @Test
  void aDerivedFieldThatATimerResetsIsNoLossInAMix() {
    String derived =
        Games.broken(
            "coins = 0",
            "coins = 0, score = 0",
            "Players.PlayerRemoving:Connect(release)",
            "Players.PlayerRemoving:Connect(release)\ntask.spawn(function() while task.wait(100) do for _, session in sessions do session.save.score = 0 end end end)");
    ScenarioResult result = Games.verify(derived, Scenario.RANDOM);
    assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.HELD);
  }

  @Test
  void aLossThatNeedsAGuessIsOnlyARisk() {
    ScenarioResult result =
        Games.verify(
            Games.broken("task.spawn(release, player)", "task.wait(0.1)"), Scenario.SHUTDOWN);
    assertThat(result.verdict()).isEqualTo(Verdict.HELD);
    assertThat(result.risks())
        .extracting(Risk::assumption)
        .containsExactly("PlayerRemoving does not fire during a shutdown");
  }

  @Test
  void scenariosAboutWhatTheGameLacksDoNotApply() {
    String source =
        Games.broken(
            "MarketplaceService.ProcessReceipt =",
            "local _ =",
            "version = VERSION,",
            "",
            "save.version > VERSION",
            "false",
            "save.version = VERSION",
            "");
    assertThat(
            Games.verify(
                    Games.of(source),
                    Games.only(
                        Scenario.RECEIPT_CRASH, Scenario.RECEIPT_REDELIVERY, Scenario.OLD_SERVER))
                .scenarios())
        .extracting(ScenarioResult::verdict)
        .containsOnly(Verdict.NOT_APPLICABLE);
  }
}
