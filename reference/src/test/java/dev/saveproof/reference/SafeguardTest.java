package dev.saveproof.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.saveproof.runtime.verify.ProgressListener;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.ScenarioResult;
import dev.saveproof.runtime.verify.Symptom;
import dev.saveproof.runtime.verify.Verdict;
import dev.saveproof.runtime.verify.Verification;
import dev.saveproof.runtime.verify.Verifier;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The module holds, and a copy without any one of its safeguards does not. */
class SafeguardTest {
  private static final String OWNER_CHECK =
      "type(lock) ~= \"table\" or lock.SessionId ~= session.id";
  private static final String LAX_OWNER_CHECK = "lock and lock.SessionId ~= session.id";
  private static final String TURNS = "while session.busy do";
  private static final String ON_LEAVE = "data.\n\ttask.defer(finish, player)";
  private static final String ON_CLOSE = "in sessions do\n\t\ttask.defer(finish, player)";
  private static final String GUID = "HttpService:GenerateGUID(false)";
  private static final String BACKOFF = "math.min(2 ^ (attempt - 1), MAX_BACKOFF_SECONDS)";

  @Test
  void theModuleHoldsInEveryScenario() {
    Verification result = verify(Source.SHIPPED, VerifyOptions.defaults().withRuns(200));
    for (Scenario scenario : Scenario.values()) {
      assertThat(result.of(scenario).verdict()).as(scenario.name()).isEqualTo(Verdict.HELD);
      assertThat(result.of(scenario).risks()).as(scenario.name()).isEmpty();
      assertThat(result.of(scenario).symptoms())
          .as(scenario.name())
          .allMatch(symptom -> symptom.kind() == Symptom.Kind.PEAK_WRITES);
    }
  }

  @TestFactory
  List<DynamicTest> verifyCatchesACopyWithout() {
    return List.of(
        loses("the lock", Scenario.SERVER_HOP, "return nil, \"locked\"", ""),
        loses("the lock's expiry", Scenario.CRASH, " and os.time() - lock.Time < LOCK_SECONDS", ""),
        loses("retries", Scenario.FLAKY_WRITES, "attempt = 1, attempts", "attempt = 1, 1"),
        loses("the autosave", Scenario.CRASH, "\t\tsaveNow(player)\n", ""),
        loses("the wait at shutdown", Scenario.SHUTDOWN, "unreleased > 0", "false"),
        loses(
            "the wait for leavers",
            Scenario.LAST_PLAYER_LEAVES,
            "unreleased > 0",
            "next(sessions)"),
        loses(
            "the save before a grant",
            Scenario.RECEIPT_CRASH,
            "failed.\n\treturn saveNow(player)",
            "failed.\n\treturn true"),
        loses("an id for each session", Scenario.RANDOM, GUID, "game.JobId"),
        loses("the refusal of an unlocked save", Scenario.RANDOM, OWNER_CHECK, LAX_OWNER_CHECK),
        loses("the owner check", Scenario.RANDOM, OWNER_CHECK, "false"),
        loses(
            "the save of a known id",
            Scenario.RECEIPT_CRASH,
            "if not table.find(save.Receipts, purchaseId) then",
            "if table.find(save.Receipts, purchaseId) then return true else"),
        loses(
            "the purchase ids",
            Scenario.RECEIPT_REDELIVERY,
            "not table.find(save.Receipts, purchaseId)",
            "true"),
        loses(
            "the guard against newer saves",
            Scenario.OLD_SERVER,
            "stored.Version > VERSION",
            "false"),
        loses("the pcall", Scenario.FLAKY_WRITES, "pcall(request)", "true, request()"),
        loses(
            "the refusal to play on defaults",
            Scenario.FAILED_LOAD,
            "if not save or not adopt(session, save)",
            "if not adopt(session, save or { Version = 1, Data = {}, Receipts = {} })"),
        loses(
            "the lock's renewal",
            Scenario.SERVER_HOP,
            "else\n\t\t\tstored.Lock = { SessionId = session.id, Time = os.time() }",
            ""),
        loses("the save on leave", Scenario.SLOW_LOAD_LEAVE, ON_LEAVE, "data."),
        risks("the saves at shutdown", ON_CLOSE, "in sessions do"),
        risks("a parallel shutdown", ON_CLOSE, "in sessions do finish(player)"),
        shows(
            "the release after leaving mid-load",
            Scenario.SLOW_LOAD_LEAVE,
            Symptom.Kind.LOCK_LEFT_BEHIND,
            "if session.ended then\n\t\trelease(session)",
            "if session.ended then"),
        shows(
            "the release after a failed load",
            Scenario.FAILED_LOAD,
            Symptom.Kind.LOCK_LEFT_BEHIND,
            "[reason])\n\t\trelease(session)",
            "[reason])"),
        shows(
            "the kick after a failed load",
            Scenario.FAILED_LOAD,
            Symptom.Kind.PLAYS_UNSAVED,
            "player:Kick(MESSAGES[reason])",
            ""));
  }

  @TestFactory
  List<DynamicTest> aRaceIsLostByACopyWithout() {
    return List.of(
        fails(
            "the release after leaving mid-load",
            RaceTest::new,
            RaceTest::leavingDuringTheLoadReleasesTheLock,
            "if session.ended then\n\t\trelease(session)",
            "if session.ended then"),
        fails(
            "the wait for leavers",
            RaceTest::new,
            RaceTest::shutdownWaitsForTheLastLeaversSave,
            "unreleased > 0",
            "next(sessions)"),
        fails(
            "turns and the refusal of an unlocked save",
            RaceTest::new,
            RaceTest::aRetriedAutosaveDoesNotLockAgainAfterTheRelease,
            TURNS,
            "while false do",
            OWNER_CHECK,
            LAX_OWNER_CHECK),
        fails(
            "the refusal of an unlocked save",
            RaceTest::new,
            RaceTest::aRetryDoesNotRepeatAWriteThatWasApplied,
            OWNER_CHECK,
            LAX_OWNER_CHECK),
        fails(
            "an id for each session",
            RaceTest::new,
            RaceTest::aRejoinToTheSameServerWaitsForTheLastSave,
            GUID,
            "game.JobId"));
  }

  @TestFactory
  List<DynamicTest> aSessionSuffersInACopyWithout() {
    Supplier<SessionTest> tests = SessionTest::new;
    Consumer<SessionTest> outage =
        SessionTest::theLastSaveOutlastsAnOutageWithCappedJitteredBackoff;
    Consumer<SessionTest> failedLoad = SessionTest::aFailedLoadIsLoggedAndItsPlayerKicked;
    return List.of(
        fails(
            "the owner's UserId",
            tests,
            SessionTest::aNewPlayersSaveHasAVersionAndTheirUserId,
            "table.insert(userIds, session.userId)",
            ""),
        fails(
            "the stored UserIds",
            tests,
            SessionTest::userIdsAndMetadataAreKept,
            "info:GetUserIds()",
            "{}"),
        fails(
            "the stored metadata",
            tests,
            SessionTest::userIdsAndMetadataAreKept,
            "info:GetMetadata()",
            "nil"),
        fails("the pcall", tests, failedLoad, "pcall(request)", "true, request()"),
        fails(
            "the kick after a failed load", tests, failedLoad, "player:Kick(MESSAGES[reason])", ""),
        fails(
            "the refusal to play on defaults",
            tests,
            failedLoad,
            "if not save or not adopt(session, save)",
            "if not adopt(session, save or { Version = 1, Data = {}, Receipts = {} })"),
        fails("the log", tests, failedLoad, "warn(", "tostring("),
        fails(
            "knowing its own lock",
            tests,
            SessionTest::aLoadWhoseAnswerWasLostRecognisesItsOwnLock,
            "lock and lock.SessionId ~= session.id and",
            "lock and"),
        fails(
            "the release after a failed load",
            tests,
            SessionTest::aFailedLoadReleasesTheLockThatItTook,
            "[reason])\n\t\trelease(session)",
            "[reason])"),
        fails(
            "a limit on waiting for a lock",
            tests,
            SessionTest::aCrashedServersLockExpires,
            " and os.time() < deadline",
            ""),
        fails(
            "the lock's renewal",
            tests,
            SessionTest::aLiveServersLockDoesNotExpire,
            "else\n\t\t\tstored.Lock = { SessionId = session.id, Time = os.time() }",
            ""),
        fails(
            "the owner check",
            tests,
            SessionTest::aServerThatLostTheLockWritesNothingAndKicks,
            OWNER_CHECK,
            "false"),
        fails(
            "the kick after a lost lock",
            tests,
            SessionTest::aServerThatLostTheLockWritesNothingAndKicks,
            "player:Kick(MESSAGES.lost)",
            ""),
        fails("turns", tests, SessionTest::aSessionsRequestsTakeTurns, TURNS, "while false do"),
        fails(
            "more tries for the last save",
            tests,
            outage,
            "FINAL_ATTEMPTS = 40",
            "FINAL_ATTEMPTS = 5"),
        fails("backoff", tests, outage, BACKOFF, "MAX_BACKOFF_SECONDS"),
        fails("the cap on backoff", tests, outage, BACKOFF, "2 ^ (attempt - 1)"),
        fails("jitter", tests, outage, " * (0.5 + math.random() / 2)", ""),
        fails(
            "the check that a transform ended",
            tests,
            SessionTest::aTransformThatFailsSilentlyIsLoggedAsAFailure,
            "assert(result or refusal,",
            "assert(true,"),
        fails(
            "the save on leave",
            tests,
            SessionTest::progressFollowsAPlayerToTheNextServer,
            ON_LEAVE,
            "data."),
        fails(
            "the saves at shutdown",
            tests,
            SessionTest::aFullServerIsSavedInParallelAtShutdown,
            ON_CLOSE,
            "in sessions do"),
        fails(
            "a parallel shutdown",
            tests,
            SessionTest::aFullServerIsSavedInParallelAtShutdown,
            ON_CLOSE,
            "in sessions do finish(player)"),
        fails(
            "the stagger",
            tests,
            SessionTest::autosavesAreSpreadOverTheMinute,
            "AUTOSAVE_SECONDS * math.random()",
            "AUTOSAVE_SECONDS"),
        fails(
            "a deferred leave",
            tests,
            SessionTest::theGamesOwnLeaveHandlerCanStillChangeTheData,
            ON_LEAVE,
            "data.\n\tfinish(player)"),
        fails(
            "the loop over early players",
            tests,
            SessionTest::aPlayerWhoJoinedBeforeTheModuleStartedIsLoaded,
            "task.spawn(start, player)",
            ""),
        fails(
            "the refusal to load while closing",
            tests,
            SessionTest::aClosingServerTakesNoNewLock,
            "if closing then",
            "if false then"));
  }

  @TestFactory
  List<DynamicTest> aPurchaseSuffersInACopyWithout() {
    Supplier<PurchaseTest> tests = PurchaseTest::new;
    Consumer<PurchaseTest> undone = PurchaseTest::aGrantThatThrowsOrYieldsIsUndone;
    return List.of(
        fails(
            "the wait for the load",
            tests,
            PurchaseTest::aReceiptThatPrecedesTheLoadWaitsForIt,
            "not PlayerData.waitFor(player)",
            "not PlayerData.get(player)"),
        fails(
            "the save of a known id",
            tests,
            PurchaseTest::aReceiptStaysOpenUntilItIsStored,
            "if not table.find(save.Receipts, purchaseId) then",
            "if table.find(save.Receipts, purchaseId) then return true else"),
        fails("the undo", tests, undone, "table.clear(data)", "", "data[field] = value", ""),
        fails(
            "the refusal of a yield",
            tests,
            undone,
            " and coroutine.status(thread) == \"dead\"",
            ""),
        fails("the end of a grant that yielded", tests, undone, "task.cancel(thread)", ""),
        fails(
            "a limit on receipts",
            tests,
            PurchaseTest::onlyTheLatestReceiptsAreKept,
            "table.remove(save.Receipts, 1)",
            ""));
  }

  @TestFactory
  List<DynamicTest> aVersionSuffersInACopyWithout() {
    Supplier<VersionTest> tests = VersionTest::new;
    Consumer<VersionTest> migrations = VersionTest::migrationsRunInOrderAndOnce;
    Consumer<VersionTest> newFields = VersionTest::newFieldsAreAddedAndNotShared;
    return List.of(
        fails("migrations", tests, migrations, "MIGRATIONS[version](data)", ""),
        fails("the version stamp", tests, migrations, "stored.Version = VERSION", ""),
        fails(
            "the refusal of a half-migrated save",
            tests,
            VersionTest::aMigrationThatFailsLeavesTheSaveAsItWas,
            "if ok then\n\t\tsession.save = save",
            "session.save = save if ok then"),
        fails("new fields", tests, newFields, "data[field] = copy(default)", ""),
        fails("a copy of each default", tests, newFields, "copy(default)", "default"),
        fails(
            "the check of a save's shape",
            tests,
            VersionTest::aValueOfAnotherShapeIsLeftAlone,
            "local objection = objectionTo(stored)",
            "local objection = nil"),
        fails(
            "knowing its own release",
            tests,
            VersionTest::anOfflinePlayerIsRestoredEvenIfAnswersAreLost,
            "stored.ReleasedBy = session.id",
            ""),
        fails(
            "the lock on a restore",
            tests,
            VersionTest::aPlayerWhoIsOnlineIsNotRestored,
            "return nil, \"locked\"",
            ""),
        fails(
            "the check of a restored version",
            tests,
            VersionTest::aVersionFromNewerCodeIsNotRestored,
            "objectionTo(old)",
            "nil"));
  }

  private static DynamicTest loses(String safeguard, Scenario scenario, String... edits) {
    return caught(safeguard, scenario, result -> result.verdict() == Verdict.LOSS, edits);
  }

  private static DynamicTest risks(String safeguard, String... edits) {
    return caught(safeguard, Scenario.SHUTDOWN, result -> !result.risks().isEmpty(), edits);
  }

  private static DynamicTest shows(
      String safeguard, Scenario scenario, Symptom.Kind kind, String... edits) {
    return caught(
        safeguard,
        scenario,
        result -> result.symptoms().stream().anyMatch(symptom -> symptom.kind() == kind),
        edits);
  }

  private static DynamicTest caught(
      String safeguard, Scenario scenario, Predicate<ScenarioResult> isCaught, String... edits) {
    VerifyOptions options = VerifyOptions.defaults().withScenarios(List.of(scenario));
    return dynamicTest(
        safeguard,
        () ->
            assertThat(verify(broken(edits), options).of(scenario))
                .as(safeguard)
                .matches(isCaught));
  }

  private static <T extends ModuleTest> DynamicTest fails(
      String safeguard, Supplier<T> suite, Consumer<T> test, String... edits) {
    return dynamicTest(
        safeguard,
        () -> {
          T tests = suite.get();
          tests.source = broken(edits);
          assertThatThrownBy(() -> test.accept(tests), safeguard)
              .isInstanceOf(AssertionError.class);
        });
  }

  /** The module with each text of a pair replaced by the next. It must still start. */
  private static Source broken(String... edits) {
    Source source = Source.SHIPPED;
    for (int i = 0; i < edits.length; i += 2) {
      source = source.with(edits[i], edits[i + 1]);
    }
    new Rig(source).assertReleasedWith(500);
    return source;
  }

  private static Verification verify(Source source, VerifyOptions options) {
    return Verifier.verify(source.game(""), options, ProgressListener.NONE);
  }
}
