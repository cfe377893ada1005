package dev.saveproof.core.fix;

import static dev.saveproof.core.fix.Parts.AUTOSAVE;
import static dev.saveproof.core.fix.Parts.CAREFUL_LOAD;
import static dev.saveproof.core.fix.Parts.CARELESS_LOAD;
import static dev.saveproof.core.fix.Parts.ON_CLOSE;
import static dev.saveproof.core.fix.Parts.ON_LEAVE;
import static dev.saveproof.core.fix.Parts.SAVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Patches that look right, and must not be applied. */
class WrongFixTest {
  private static final String FAILED_LOAD = "default-on-failed-load";
  private static final String DEFAULTS = "sessions[player] = ok and saved or { Coins = 0 }";
  private static final String GUARDED =
      "if not ok then player:Kick() return end\nsessions[player] = saved or { Coins = 0 }";

  private static void assertRejected(Bench bench, String rule, String reason) {
    FixResult result = bench.fix(true);
    Fix fix = Bench.only(result, rule);
    assertThat(fix.evidence()).contains(reason);
    assertThat(fix.status()).isEqualTo(FixStatus.REJECTED);
    assertThat(result.changes()).isEmpty();
  }

  @Test
  void aKickThatLeavesTheLeaveSaveInPlace() {
    assertRejected(
        new Bench(CARELESS_LOAD, SAVE, ON_LEAVE)
            .offer(FAILED_LOAD, DEFAULTS, DEFAULTS + "\nif not ok then player:Kick() end"),
        FAILED_LOAD,
        "check still reports it");
  }

  @Test
  void aBarePcallThatTurnsACrashIntoAWipe() {
    String load = "local saved = store:GetAsync(player.UserId)";
    Bench bench =
        new Bench(
                "Players.PlayerAdded:Connect(function(player)\n"
                    + load
                    + "\nsessions[player] = saved or { Coins = 0 }\nend)\n",
                SAVE,
                ON_LEAVE)
            .offer(
                "unprotected-call",
                load,
                "local saved\npcall(function() saved = store:GetAsync(player.UserId) end)");
    assertRejected(bench, "unprotected-call", "new default-on-failed-load");
  }

  @Test
  void aPatchThatStopsSavingAltogether() {
    assertRejected(
        new Bench(CARELESS_LOAD, SAVE, ON_LEAVE)
            .offer(FAILED_LOAD, "store:SetAsync(player.UserId, data)", "print(data)"),
        FAILED_LOAD,
        "no longer saves");
  }

  @Test
  void aGuardThatNeverLetsASaveThrough() {
    Bench bench =
        new Bench(CARELESS_LOAD, SAVE, ON_LEAVE)
            .offer(
                FAILED_LOAD,
                DEFAULTS,
                GUARDED,
                "if data then",
                "if data and #player.Name == 0 then");
    assertRejected(bench, FAILED_LOAD, "no longer saves");
  }

  @Test
  void aWaitAtShutdownThatIsTooShortForTheWrites() {
    String flush = "game:BindToClose(function() task.wait(2) end)\n";
    Bench bench =
        new Bench(
                CAREFUL_LOAD,
                SAVE.replace("if data then", "if data then task.wait(3)"),
                ON_LEAVE,
                "-- End")
            .offer("missing-bind-to-close", "-- End", flush);
    assertRejected(bench, "missing-bind-to-close", "still loses Coins at shutdown");
  }

  @Test
  void aPcallWhoseFailureIsThenUsedAsAResult() {
    String read = "local pages = board:GetSortedAsync(false, 10)";
    Bench bench =
        new Bench(
                "local board = game:GetService('DataStoreService'):GetOrderedDataStore('Top')\n",
                read,
                "\nprint(pages:GetCurrentPage())")
            .offer(
                "unprotected-call",
                read,
                "local _, pages = pcall(function() return board:GetSortedAsync(false, 10) end)");
    assertRejected(bench, "unprotected-call", "and then a script fails");
  }

  @Test
  void aPatchThatDoesNotParse() {
    assertRejected(
        new Bench(CARELESS_LOAD, SAVE, ON_LEAVE).offer(FAILED_LOAD, DEFAULTS, "if ok then"),
        FAILED_LOAD,
        "does not parse");
  }

  @Test
  void theOnePatchThatCostsAScenarioIsFoundAndTheOthersAreKept() {
    FixResult result =
        new Bench(CARELESS_LOAD, SAVE, ON_LEAVE, AUTOSAVE, "-- End")
            .offer(FAILED_LOAD, DEFAULTS, GUARDED)
            .offer("missing-bind-to-close", "-- End", ON_CLOSE)
            .offer(
                "unstaggered-autosave",
                "task.spawn(save, player)",
                "task.spawn(save, player) task.wait(400)")
            .fix(false);
    Fix autosave = Bench.only(result, "unstaggered-autosave");
    assertThat(autosave.evidence()).contains("crash held before");
    assertThat(autosave.status()).isEqualTo(FixStatus.REJECTED);
    assertThat(result.count(FixStatus.VERIFIED)).isEqualTo(2);
    assertThat(new String(result.changes().get(0).after().bytes(), UTF_8))
        .contains("Kick", "BindToClose")
        .doesNotContain("400");
  }

  @Test
  void theNextCandidateIsTriedAfterARejection() {
    Fix fix =
        new Bench(CARELESS_LOAD, SAVE, ON_LEAVE)
            .offer(FAILED_LOAD, "store:SetAsync(player.UserId, data)", "print(data)")
            .offer(FAILED_LOAD, DEFAULTS, GUARDED)
            .outcome(FAILED_LOAD);
    assertThat(fix.status()).isEqualTo(FixStatus.VERIFIED);
  }
}
