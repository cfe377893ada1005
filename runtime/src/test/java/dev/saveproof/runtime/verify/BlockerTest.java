package dev.saveproof.runtime.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What cannot be simulated never looks clean. */
class BlockerTest {
  private static Blocker blocker(String source, Scenario scenario) {
    ScenarioResult result = Games.verify(source, scenario);
    assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.INCONCLUSIVE);
    return result.blocker();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while true do end",
        "local function deep() return 1 + deep() end pcall(deep)",
        "local hoard = {} while true do table.insert(hoard, table.create(1e5, 0)) end",
        "local text = 'x' while true do text ..= text end",
        "while true do Instance.new('Folder', workspace) end",
        "local function again() task.defer(again) end again()",
        "local function split() task.delay(0, split) task.delay(0, split) end split()",
      })
  void aRunawayScriptIsStoppedAtItsLine(String runaway) {
    Blocker blocker = blocker(Games.sound() + runaway, Scenario.FAILED_LOAD);
    assertThat(blocker.kind()).isEqualTo(Blocker.Kind.LIMIT);
    assertThat(Games.lineAt(blocker.position())).isEqualTo(runaway);
  }

  @Test
  void aLoopThatOnlyAFaultReaches() {
    String source = Games.broken("player:Kick(\"Please rejoin.\")", "repeat until save");
    assertThat(Games.lineAt(blocker(source, Scenario.FAILED_LOAD).position()))
        .contains("repeat until save");
  }

  @Test
  void aDataLibraryThatIsNotInstalled() {
    Blocker blocker =
        blocker(
            """
            local ProfileStore = require(game.ServerScriptService.Packages.ProfileStore)
            local profiles = ProfileStore.New("Players", { coins = 0 })
            game.Players.PlayerAdded:Connect(function(player) profiles:StartSessionAsync(`{player.UserId}`) end)
            """,
            Scenario.SHUTDOWN);
    assertThat(blocker.kind()).isEqualTo(Blocker.Kind.MISSING_MODULE);
    assertThat(blocker.problem()).contains("Packages.ProfileStore");
    assertThat(blocker.advice()).contains("wally install");
    assertThat(blocker.position().line()).isEqualTo(1);
  }

  @Test
  void aSyntaxErrorIsNamedAsOne() {
    assertThat(blocker(Games.sound() + "local = 1", Scenario.FAILED_LOAD).problem())
        .startsWith("A script does not parse: ");
  }

  @Test
  void anErrorBeforeTheHandlersAreConnected() {
    Blocker blocker =
        blocker(
            Games.broken("local visits = 0", "local visits = error('not today')"),
            Scenario.FAILED_LOAD);
    assertThat(blocker.problem()).contains("not today");
    assertThat(Games.lineAt(blocker.position())).contains("error(");
  }

  private static final String SAVING =
      """
      local saves = {}
      Players.PlayerAdded:Connect(function(player)
        saves[player] = store:GetAsync(player.UserId) or { coins = 0 }
      end)
      Players.PlayerRemoving:Connect(function(player) store:SetAsync(player.UserId, saves[player]) end)
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "local Map = {}\nMap:build()\nMap:light()\n",
        "local size = ({}).lobby.size\nprint(size.X)\n",
        "local function build(...)\nlocal part = select(2, ...).Part\nend\nbuild()\n",
        "local function warn(...)\nwarn('[map]', ...)\nend\nwarn('ready')\n"
      })
  void pastAnErrorInStartUpALossStandsAndNothingHolds(String startUp) {
    String source = Games.PRELUDE + startUp + SAVING;
    ScenarioResult result = Games.verify(source, Scenario.SHUTDOWN);
    assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.LOSS);
    assertThat(result.summary()).containsPattern("gets past its error at Main.server.luau:[34],");
    assertThat(blocker(source + Games.WAIT_ON_CLOSE, Scenario.SHUTDOWN).position().line())
        .isBetween(3, 4);
  }

  @Test
  void aModuleThatIsNamedAsAScriptLosesButNeverHolds() {
    Map<String, String> files = new HashMap<>();
    files.put("Saving.server.luau", Games.PRELUDE + "return function()\n" + SAVING + "end");
    files.put("Main.server.luau", "require(script.Parent.Saving)()\n");
    assertThat(Games.verify(Games.of(files), Scenario.SHUTDOWN).summary())
        .contains("gets past its error at Main.server.luau:1,");
    files.merge("Main.server.luau", Games.WAIT_ON_CLOSE, String::concat);
    assertThat(Games.verify(Games.of(files), Scenario.SHUTDOWN).blocker().problem())
        .contains("require");
  }

  @Test
  void anErrorInSavingCodeIsNotPassedOver() {
    String source = Games.PRELUDE + "local Data = {}\nData.start()\n" + SAVING;
    assertThat(Games.lineAt(blocker(source, Scenario.SHUTDOWN).position())).contains("Data.start");
  }

  @Test
  void missingContentThatHidesBindToCloseIsNoLoss() {
    String source =
        Games.broken(
            "game:BindToClose(",
            "print(workspace:FindFirstChildOfClass('SpawnLocation').Name)\ngame:BindToClose(");
    assertThat(Games.lineAt(blocker(source, Scenario.SHUTDOWN).position()))
        .contains("SpawnLocation");
  }

  @Test
  void aFlushThatRunsThroughAnAbsentPackageIsNoLoss() {
    String source =
        Games.broken(
            "game:BindToClose(function()",
            "local Future = require(game.ReplicatedStorage.Packages.Future)\ngame:BindToClose(function()\nif Future.try(release) then return end");
    assertThat(blocker(source, Scenario.SHUTDOWN).problem()).contains("Future");
  }

  @Test
  void aYieldingTransformIsNamedAndListedAsASymptom() {
    ScenarioResult result =
        Games.verify(Games.broken("save.version = VERSION", "task.wait()"), Scenario.FAILED_LOAD);
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.symptoms())
        .extracting(Symptom::kind)
        .containsExactly(Symptom.Kind.YIELD_IN_TRANSFORM);
    assertThat(Games.lineAt(result.symptoms().get(0).position())).contains("task.wait()");
  }

  @Test
  void aGameWithoutSavesHasNothingToTest() {
    assertThat(Games.verify(Games.of("print('hello')"), VerifyOptions.defaults()).scenarios())
        .hasSize(13)
        .extracting(ScenarioResult::verdict)
        .containsOnly(Verdict.NOT_APPLICABLE);
  }
}
