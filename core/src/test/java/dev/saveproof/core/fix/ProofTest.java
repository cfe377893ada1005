package dev.saveproof.core.fix;

import static dev.saveproof.core.fix.Parts.AUTOSAVE;
import static dev.saveproof.core.fix.Parts.CAREFUL_LOAD;
import static dev.saveproof.core.fix.Parts.CARELESS_LOAD;
import static dev.saveproof.core.fix.Parts.EARN;
import static dev.saveproof.core.fix.Parts.ON_CLOSE;
import static dev.saveproof.core.fix.Parts.ON_LEAVE;
import static dev.saveproof.core.fix.Parts.SAVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.fixes.Edit;
import dev.saveproof.fixes.Fixes;
import dev.saveproof.fixes.Patch;
import dev.saveproof.runtime.verify.ProgressListener;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * For each rule, a right patch is verified with what was shown, and one that changes nothing is
 * not.
 */
class ProofTest {
  private static final String UPDATE =
      """
      local function save(player)
        local data = sessions[player]
        if not data then return end
        local ok, problem = pcall(function()
          store:UpdateAsync(player.UserId, function(old, info)
            return data
          end)
        end)
        if not ok then warn(problem) end
      end
      """;

  private static void assertShown(
      Bench bench, String rule, String evidence, String... replacements) {
    Fix fix = bench.offer(rule, replacements).outcome(rule);
    assertThat(fix.evidence()).matches(evidence);
    assertThat(fix.status()).isEqualTo(FixStatus.VERIFIED);

    // Without the help of check, each experiment that shows the fault must see that it is still
    // there.
    Draft original = new Draft(bench.workspace(), ProgressListener.NONE);
    Fault fault =
        Fault.in(original).stream()
            .filter(each -> each.rule().equals(rule))
            .findFirst()
            .orElseThrow();
    Draft moved =
        original.with(
            new Patch(
                "a comment",
                List.of(new Edit(new Span(fault.finding().span().file(), 0, 0), "--\n--\n"))));
    List<FixStatus> statuses =
        Proof.EXPERIMENTS.get(rule).stream()
            .map(experiment -> experiment.showIn(original.places().get(0), fault.finding()))
            .filter(Objects::nonNull)
            .map(
                repetition ->
                    repetition
                        .judge(moved.places().get(0), span -> moved.carriedFrom(original, span))
                        .status())
            .toList();
    assertThat(statuses).isNotEmpty().doesNotContain(FixStatus.VERIFIED);
    assertThat(statuses.get(0))
        .isEqualTo(
            evidence.matches(".*(called directly|forced), a failed.*")
                ? FixStatus.UNVERIFIED
                : FixStatus.REJECTED);
  }

  @Test
  void everyRuleWithAFixHasExperiments() {
    assertThat(Proof.EXPERIMENTS.keySet()).containsAll(Fixes.rules());
  }

  @Test
  void failedLoad() {
    assertShown(
        new Bench(CARELESS_LOAD, SAVE, ON_LEAVE),
        "default-on-failed-load",
        "lost Coins on a failed load; now holds",
        "sessions[player] = ok and",
        "if not ok then player:Kick() return end\nsessions[player] = ok and");
  }

  @Test
  void aProofSaysWhenTheGameWasHelpedPastAnError() {
    assertShown(
        new Bench("assert(os.time() < 0)\n", CARELESS_LOAD, SAVE, ON_LEAVE),
        "default-on-failed-load",
        ".*, if the game gets past its error at .*:\\d+",
        "sessions[player] = ok and",
        "if not ok then player:Kick() return end\nsessions[player] = ok and");
  }

  @Test
  void failedLoadOfASaveThatHasNoWitness() {
    assertShown(
        new Bench(CARELESS_LOAD.replace("{ Coins = 0 }", "os.time()"), SAVE, ON_LEAVE),
        "default-on-failed-load",
        "the key was written after its load had failed; now it is left alone",
        "sessions[player] = ok and",
        "if not ok then player:Kick() return end\nsessions[player] = ok and");
  }

  @Test
  void shutdown() {
    assertShown(
        new Bench(CAREFUL_LOAD, SAVE, ON_LEAVE, "-- End"),
        "missing-bind-to-close",
        "lost Coins at shutdown; now holds",
        "-- End",
        ON_CLOSE);
  }

  @Test
  void shutdownWithASaveThatHasNoWitness() {
    assertShown(
        new Bench(CAREFUL_LOAD.replace("{ Coins = 0 }", "'Novice'"), SAVE, ON_LEAVE, "-- End"),
        "missing-bind-to-close",
        "30 of 30 saves were not written at shutdown; now all are written",
        "-- End",
        ON_CLOSE);
  }

  @Test
  void autosaveBurst() {
    assertShown(
        new Bench(CAREFUL_LOAD, SAVE, ON_LEAVE, AUTOSAVE),
        "unstaggered-autosave",
        ".*20 writes a second.*; now .*1 write a second.*",
        "task.spawn(save, player)",
        "task.spawn(save, player) task.wait(1.1)");
  }

  @Test
  void autosaveBurstBesideSavesOnChange() {
    String onChange =
        "workspace.Earn.OnServerEvent:Connect(function(player) sessions[player].Coins += 1 task.delay(5, save, player) end)\n";
    assertShown(
        new Bench(CAREFUL_LOAD, SAVE, ON_LEAVE, onChange, AUTOSAVE.replace("60", "200")),
        "unstaggered-autosave",
        ".*20 writes a second.*; now .*1 write a second.*",
        "for _, player",
        "for i, player",
        "task.spawn(save, player)",
        "task.delay(1.1 * i, function() save(player) end)");
  }

  @Test
  void yieldInATransform() {
    assertShown(
        new Bench(
            CAREFUL_LOAD, UPDATE.replace("return data", "task.wait(0.1) return data"), ON_LEAVE),
        "yield-in-transform",
        "the transform yielded, so nothing was written; now it writes",
        "task.wait(0.1)",
        "");
  }

  @Test
  void leavingDuringTheLoad() {
    String early = "sessions[player] = { Coins = 0 }\n";
    assertShown(
        new Bench(CAREFUL_LOAD.replace("  local ok", early + "local ok"), SAVE, ON_LEAVE),
        "save-before-load",
        "lost Coins when the player left during the load; now holds",
        early,
        "");
  }

  @Test
  void noSaveOnLeave() {
    assertShown(
        new Bench(CAREFUL_LOAD, SAVE, AUTOSAVE, ON_CLOSE, EARN, "-- End"),
        "missing-leave-save",
        "the save was not written when the player left; now it is written",
        "-- End",
        ON_LEAVE);
  }

  @Test
  void noAutosave() {
    String staggered = AUTOSAVE.replace("task.spawn(save, player)", "save(player) task.wait(1)");
    assertShown(
        new Bench(CAREFUL_LOAD, SAVE, ON_LEAVE, EARN, "-- End"),
        "missing-autosave",
        "lost Coins in a crash; now holds",
        "-- End",
        staggered);
  }

  @Test
  void aSerialFlushThatLeaveSavesHappenToCover() {
    String serial = "for _, player in Players:GetPlayers() do save(player) end";
    assertShown(
        new Bench(
            CAREFUL_LOAD,
            SAVE,
            ON_LEAVE.replace("sessions[player] = nil", ""),
            "game:BindToClose(function()\n",
            serial,
            "\nend)"),
        "serial-shutdown-flush",
        "\\d+ of 30 saves were not written if PlayerRemoving does not fire.*; now all are written",
        serial,
        "for _, player in Players:GetPlayers() do task.spawn(save, player) end task.wait(10)");
  }

  @Test
  void aTransformThatReturnsNothing() {
    assertShown(
        new Bench(CAREFUL_LOAD, UPDATE.replace("return data", "old = data"), ON_LEAVE),
        "transform-returns-nothing",
        "the transform ran, and nothing was written; now it writes",
        "old = data",
        "return data");
  }

  @Test
  void aTransformThatDropsUserIds() {
    String tags =
        "game:BindToClose(function() for player, data in sessions do print(pcall(store.SetAsync, store, player.UserId, data, { player.UserId })) end end)";
    assertShown(
        new Bench(CAREFUL_LOAD, UPDATE, ON_LEAVE, tags),
        "transform-drops-metadata",
        "the write cleared the key's UserIds or metadata; now they are kept",
        "return data",
        "return data, info and info:GetUserIds(), info and info:GetMetadata()");
  }

  @Test
  void aDotForAColonInsideAPcall() {
    assertShown(
        new Bench("print(pcall(function() store.SetAsync('news', 1) end))"),
        "invalid-request",
        "the request was refused; now it succeeds",
        "store.Set",
        "store:Set");
  }

  @Test
  void aWriteWithoutUserIds() {
    assertShown(
        new Bench(CAREFUL_LOAD, SAVE, ON_LEAVE),
        "missing-user-ids",
        ".*without its player's UserId; now it is tagged",
        "UserId, data)",
        "UserId, data, { player.UserId })");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    retry-without-backoff | 1           | 2 ^ attempt                 | retries came after 1.0, 1.0, 1.0 s; now retries came after 2.0, 4.0, 8.0 s
    retry-without-jitter  | 2 ^ attempt | 2 ^ attempt + math.random() | two servers both retried after 2.0, 4.0, 8.0 s; now one waits .*
    uncapped-backoff      | 2 ^ attempt | math.min(2 ^ attempt, 30)   | the longest pause was 256.0 s; now the longest pause was 30.0 s
    """)
  void thePausesOfARetry(String rule, String pause, String better, String evidence) {
    String retry =
        """
    Players.PlayerRemoving:Connect(function(player)
      for attempt = 1, 9 do
        if pcall(store.SetAsync, store, player.UserId, 1) then break end
        task.wait(PAUSE)
      end
    end)
    """;
    assertShown(
        new Bench(retry.replace("PAUSE", pause)),
        rule,
        evidence,
        "wait(" + pause + ")",
        "wait(" + better + ")");
  }

  @Test
  void defaultsThatOldSavesShare() {
    String fills =
        "local data = saved or { Coins = 0, Pets = {} }\nfor field, default in DEFAULTS do if data[field] == nil then data[field] = default end end\nsessions[player] = data";
    String adopts =
        "workspace.Adopt.OnServerEvent:Connect(function(player) table.insert(sessions[player].Pets, 'Cat') end)";
    assertShown(
        new Bench(
            "local DEFAULTS = { Pets = {} }\n",
            CAREFUL_LOAD.replace("sessions[player] = saved or { Coins = 0 }", fills),
            SAVE,
            ON_LEAVE,
            adopts),
        "shared-default-table",
        "one player's Pets turned up.*",
        "= default end",
        "= table.clone(default) end");
  }

  @Test
  void defaultsThatNewPlayersShare() {
    assertShown(
        new Bench(
            "local DEFAULTS = { Coins = 0 }\n",
            CAREFUL_LOAD.replace("{ Coins = 0 }", "DEFAULTS"),
            SAVE,
            ON_LEAVE,
            EARN),
        "shared-default-table",
        "one player's Coins turned up in the next one's save; now each has their own",
        "or DEFAULTS",
        "or table.clone(DEFAULTS)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Players.PlayerAdded:Connect(function(player) REQUEST end)",
        "while task.wait(600) do REQUEST end",
        "Instance.new('RemoteEvent', workspace).OnServerEvent:Connect(function(player) REQUEST end)",
        "game:GetService('MarketplaceService').ProcessReceipt = function(receipt) if receipt.ProductId == 1234567 then REQUEST end end",
        "Players.PlayerAdded:Connect(function(player) if pcall(store.GetAsync, store, 'news') then REQUEST end end)",
        "table.insert(require(game.ReplicatedStorage.Absent).list(), 1) REQUEST",
        "game:BindToClose(function() REQUEST end)"
      })
  void anUnprotectedRequestWhereverPlayReachesIt(String entry) {
    String request = "print(store:GetAsync('news'))";
    assertShown(
        new Bench(entry.replace("REQUEST", "\n" + request + "\n")),
        "unprotected-call",
        "a failed GetAsync ended its thread; now the failure is caught",
        request,
        "print(pcall(function() return store:GetAsync('news') end))");
  }

  @Test
  void anUnprotectedRequestForEachEntryOfALeaderboard() {
    String request = "print(store:GetAsync(entry.key))";
    Bench bench =
        new Bench(
            """
        local board = game:GetService("DataStoreService"):GetOrderedDataStore("Top")
        local ok, pages = pcall(function() return board:GetSortedAsync(false, 10) end)
        for _, entry in ok and pages:GetCurrentPage() or {} do
        """,
            request,
            "\nend");
    assertShown(
        bench,
        "unprotected-call",
        "a failed GetAsync ended.*",
        request,
        "print(pcall(function() return store:GetAsync(entry.key) end))");
  }

  @Test
  void anUnprotectedRequestInAnExportThatNothingCalls() {
    String request = "store:SetAsync(player.UserId, reason)";
    Bench bench =
        new Bench(
            Map.of(
                "ServerScriptService/Bans.luau",
                Bench.PRELUDE
                    + "local Bans = {}\nfunction Bans.ban(player, reason)\nassert(type(reason) == 'string')\n"
                    + request
                    + "\nend\nreturn Bans"));
    assertShown(
        bench,
        "unprotected-call",
        "with its function called directly, a failed SetAsync.*",
        request,
        "return pcall(function() " + request + " end)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if os.time() % 1000003 == 7 then REQUEST end",
        "workspace.Pad.Touched:Connect(function(hit) local owner = Players:GetPlayerFromCharacter(hit)\nif not owner then return end\nPlayers:WaitForChild('Nobody') REQUEST end)",
        "Instance.new('RemoteEvent', workspace).OnServerEvent:Connect(function(player, ...)\nlocal order = ...\nif player.UserId ~= 1 then\nreturn\nelseif order == 'a' then\nprint(1)\nelse\nfor _, item in order.items do\nif item then continue end REQUEST end\nend end)"
      })
  void anUnprotectedRequestBehindConditionsThatPlayDoesNotMeet(String entry) {
    String request = "print(store:GetAsync('news'))";
    assertShown(
        new Bench(entry.replace("REQUEST", "\n" + request + "\n")),
        "unprotected-call",
        "with the conditions on its way forced, a failed GetAsync ended its thread; now .*",
        request,
        "print(pcall(function() return store:GetAsync('news') end))");
  }

  @Test
  void anUnprotectedRequestInAScriptThatLiesWhereNoneRun() {
    String request = "print(store:GetAsync(player.UserId))";
    String script =
        Bench.PRELUDE + "Players.PlayerAdded:Connect(function(player)\n" + request + "\nend)";
    assertShown(
        new Bench(Map.of("ServerStorage/Spare.server.luau", script)),
        "unprotected-call",
        "with its script run directly, a failed GetAsync.*",
        request,
        "print(pcall(function() return store:GetAsync(player.UserId) end))");
  }

  @Test
  void aClassThatNothingUsesGetsAnObjectWhichLoadsACrowd() {
    String pass = "for _, player in Players:GetPlayers() do pcall(self.save, self, player) end";
    String module =
        """
        local Wallets = {}
        Wallets.__index = Wallets
        function Wallets.new()
          local self = setmetatable({ coins = {} }, Wallets)
          task.spawn(function()
            while task.wait(60) do
              PASS
            end
          end)
          return self
        end
        function Wallets:load(player)
          local ok, coins = pcall(function() return store:GetAsync(player.UserId) end)
          if ok then self.coins[player] = coins or 0 end
        end
        function Wallets:save(player)
          if self.coins[player] then store:SetAsync(player.UserId, self.coins[player]) end
        end
        return Wallets
        """;
    assertShown(
        new Bench(
            Map.of(
                "ServerScriptService/Wallets.luau", Bench.PRELUDE + module.replace("PASS", pass))),
        "unstaggered-autosave",
        "with its function called directly, autosave peaks at .* now autosave peaks at 1 .*",
        pass,
        pass.replace("player) end", "player) task.wait(1) end"));
  }

  @Test
  void aPatchForCodeThatNoRunReachesIsAppliedOnlyOnRequest() {
    String request = "print(store:GetAsync('news'))";
    Bench bench =
        new Bench("for _ = 1, os.time() % 1 do\n" + request + "\nend")
            .offer("unprotected-call", request, "print(pcall(store.GetAsync, store, 'news'))");
    assertThat(bench.outcome("unprotected-call"))
        .extracting(Fix::status, Fix::isApplied)
        .containsExactly(FixStatus.UNVERIFIED, false);
    assertThat(bench.fix(false).changes()).isEmpty();
    assertThat(Bench.only(bench.fix(true), "unprotected-call"))
        .extracting(Fix::status, Fix::isApplied)
        .containsExactly(FixStatus.UNVERIFIED, true);
  }
}
