package dev.saveproof.core.audit;

import static dev.saveproof.core.audit.ItemReport.Status.FAILED;
import static dev.saveproof.core.audit.ItemReport.Status.NOT_APPLICABLE;
import static dev.saveproof.core.audit.ItemReport.Status.PASSED;
import static dev.saveproof.core.audit.ItemReport.Status.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.saveproof.analyzer.traffic.Budget;
import dev.saveproof.core.audit.Evidence.Engine;
import dev.saveproof.core.audit.Evidence.Weight;
import dev.saveproof.core.config.Configuration;
import dev.saveproof.core.init.Installer;
import dev.saveproof.core.report.AuditFormat;
import dev.saveproof.core.report.ReportStyle;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.verify.VerifyRequest;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.runtime.verify.ProgressListener;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTest {
  private static final String SERVICES =
      """
      local Players = game:GetService("Players")
      local Stores = game:GetService("DataStoreService")
      """;
  private static final String TUTORIAL =
      SERVICES
          + """
          local store, coins = Stores:GetDataStore("Coins"), {}
          local function save(player)
            pcall(store.SetAsync, store, "P_" .. player.UserId, coins[player])
          end
          Players.PlayerAdded:Connect(function(player)
            local ok, saved = pcall(store.GetAsync, store, "P_" .. player.UserId)
            coins[player] = ok and saved or {Gold = 0}
          end)
          Players.PlayerRemoving:Connect(save)
          while task.wait(1) do
            for _, player in Players:GetPlayers() do task.spawn(save, player) end
          end
          """;

  @TempDir Path folder;

  @Test
  void theReferenceModulePassesEveryItemOnEvidenceFromBothEngines() {
    Installer.install(folder);
    AuditResult result = audit();
    assertThat(statuses(result)).as(text(result)).containsOnly(PASSED);
    assertThat(result.status()).isEqualTo(ExitStatus.PASSED);
    assertThat(result.checklist().subList(0, 7))
        .allSatisfy(
            item ->
                assertThat(item.evidence()).extracting(Evidence::engine).contains(Engine.values()));
    assertThat(result.templates()).hasSize(1);
    assertThat(result.traffic().get(0).perMinute(Budget.STANDARD_WRITE, 10)).isEqualTo(10);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "if data.Version < 2 then data.Gold, data.Coins = data.Coins, nil end|PASSED",
        "local old = data.Version or 1 if old == 2 then rename(data) end|PASSED",
        "if data.Version >= CURRENT then return end rename(data)|PASSED",
        "if data.Version < CURRENT then print('old') end data.Gold = data.Gold or 0|UNKNOWN",
        "if data.Version < CURRENT then local fresh = {} fresh.Gold = 0 end|UNKNOWN",
        "local function unused() if data.Version < 2 then rename(data) end end|UNKNOWN"
      })
  void aMigrationNeedsNoTableButMustChangeOlderSavesOnly(String upgrade, ItemReport.Status status)
      throws IOException {
    String script =
        """
        local store, saves, CURRENT = Stores:GetDataStore("Gold"), {}, 3
        local function rename(data) data.Gold, data.Coins = data.Coins, nil end
        local function upgrade(data)
          %s
          data.Version = CURRENT
        end
        Players.PlayerAdded:Connect(function(player)
          local data = store:GetAsync(player.UserId) or {Version = CURRENT, Gold = 0}
          if data.Version > CURRENT then return player:Kick() end
          upgrade(data)
          saves[player] = data
        end)
        Players.PlayerRemoving:Connect(function(player)
          if saves[player] then store:SetAsync(player.UserId, saves[player]) end
        end)
        """;
    AuditResult result = audit(SERVICES + script.formatted(upgrade));
    assertThat(result.checklist().get(5).status()).as(text(result)).isEqualTo(status);
  }

  @Test
  void aLossForWantOfALockIsNotHeldAgainstASoundLoad() throws IOException {
    String script =
        """
        local store, saves = Stores:GetDataStore("Gold"), {}
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if ok then saves[player] = data or {Gold = 0} else player:Kick("Rejoin") end
        end)
        Players.PlayerRemoving:Connect(function(player)
          local data = saves[player]
          saves[player] = nil
          if data then pcall(store.SetAsync, store, player.UserId, data) end
        end)
        while task.wait(60) do
          for player, data in saves do pcall(store.SetAsync, store, player.UserId, data) end
        end
        """;
    AuditResult result = audit(SERVICES + script);
    assertThat(result.checklist().get(1).status()).as(text(result)).isEqualTo(PASSED);
    assertThat(result.checklist().get(3).evidence())
        .extracting(Evidence::topic)
        .contains("slow-load-leave");
  }

  @Test
  void aTutorialsGameFailsAllThatApplyWhateverItsSettingsSay() throws IOException {
    write("saveproof.toml", "rules.blind-overwrite = 'off'");
    AuditResult result = audit(TUTORIAL);
    assertThat(statuses(result))
        .containsExactly(FAILED, FAILED, FAILED, FAILED, FAILED, FAILED, NOT_APPLICABLE, FAILED);
    assertThat(result.checklist().get(1).evidence())
        .filteredOn(piece -> piece.weight() == Weight.AGAINST)
        .extracting(Evidence::topic)
        .contains("default-on-failed-load", "failed-load");
    assertThat(result.status()).isEqualTo(ExitStatus.FOUND);

    PlaceTraffic traffic = result.traffic().get(0);
    assertThat(traffic.perMinute(Budget.STANDARD_WRITE, 10)).isEqualTo(600);
    assertThat(text(result))
        .contains(
            "over budget with 4 or more players",
            "P_{UserId} (player save)",
            "read  GetAsync on join  (Main.server.luau:8)",
            "not counted: requests on each join",
            "separate experience",
            "data store dashboard");
  }

  @ParameterizedTest
  @CsvSource({"2, true", "4, false"})
  void writesThatFitAServerCanOutgrowTheExperience(int seconds, boolean outgrows)
      throws IOException {
    String script =
        """
        local store = Stores:GetDataStore("Seen")
        while task.wait(%d) do
          for _, player in Players:GetPlayers() do
            task.spawn(pcall, store.SetAsync, store, player.UserId, os.time())
          end
        end
        """;
    assertThat(text(audit(SERVICES + script.formatted(seconds))).contains("All servers together"))
        .isEqualTo(outgrows);
  }

  @Test
  void aGameWithoutSavesHasNothingToPassUnlessSomethingWasNotRead() throws IOException {
    assertThat(statuses(audit("print(1)"))).containsOnly(NOT_APPLICABLE);
    write("default.project.json", "{\"tree\": {\"ServerScriptService\": {\"$path\": \"absent\"}}}");
    assertThat(statuses(audit())).containsOnly(UNKNOWN);
    assertThat(audit().status()).isEqualTo(ExitStatus.UNDECIDED);
  }

  @Test
  void dataThatIsWrittenOnDemandDoesNotPassForNoSave() throws IOException {
    String bans =
        "Players.PlayerAdded:Connect(function(p) print(pcall(Stores:GetDataStore('Bans').SetAsync, Stores:GetDataStore('Bans'), p.UserId, 1)) end)";
    assertThat(statuses(audit(SERVICES + bans))).doesNotContain(PASSED).contains(UNKNOWN);
  }

  @Test
  void aLibraryThatIsNotInstalledIsCreditedButPassesNothing() throws IOException {
    AuditResult result =
        audit(
            SERVICES
                + """
                local store = require(game.ServerStorage.Packages.ProfileStore).New("Live", {Gold = 0})
                local profiles = {}
                Players.PlayerAdded:Connect(function(player)
                  local profile = store:StartSessionAsync("P" .. player.UserId)
                  if not profile then return player:Kick() end
                  profile.OnSessionEnd:Connect(function() player:Kick() end)
                  if player.Parent then profiles[player] = profile else profile:EndSession() end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if profiles[player] then profiles[player]:EndSession() end
                end)
                """);
    assertThat(statuses(result).subList(0, 6)).containsOnly(UNKNOWN);
    assertThat(text(result))
        .contains("ProfileStore locks each session", "Not simulated.", "key pattern `P{UserId}`");
    assertThat(result.traffic().get(0).perMinute(Budget.STANDARD_WRITE, 50)).isEqualTo(10);
  }

  @Test
  void anAllowedFindingIsADoubtWithItsReason() throws IOException {
    AuditResult result =
        audit(
            SERVICES
                + "print(Stores:GetDataStore('News'):GetAsync('a')) -- saveproof: allow(unprotected-call) only a banner");
    assertThat(result.checklist().get(0).status()).isEqualTo(UNKNOWN);
    assertThat(text(result)).contains("allowed by a comment: only a banner");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {
        "GetDataStore('A')|'U_' .. id|matched|{key_template:{data_store_type:STANDARD,data_store_name:A,key_pattern:U_{UserId},scope_pattern:global}}",
        "GetOrderedDataStore('A', 'S' .. id)|'Best'|matched|{key_template:{data_store_type:ORDERED,data_store_name:A,key_pattern:Best,scope_pattern:S{UserId}}}",
        "GetDataStore('A' .. id)|os.time()|matched|{data_store_template:{data_store_type:STANDARD,data_store_pattern:A{UserId}}}",
        "GetOrderedDataStore('A' .. id)|'Best'|unmatched|^^",
        "GetDataStore('A')|player.Name .. id|unmatched|^^",
        "GetDataStore('A')|id .. '_' .. os.time()|unknown|^^",
        "GetGlobalDataStore()|id|unknown|^^",
        "GetDataStore('A')|'Total'|^^|^^"
      })
  void aTemplateIsGivenOnlyWhereRobloxCanMatchIt(
      String store, String key, String verdict, String template) throws IOException {
    String handler =
        "Players.PlayerRemoving:Connect(function(player) local id = player.UserId Stores:%s:SetAsync(%s, 1) end)";
    JsonNode json =
        new ObjectMapper()
            .readTree(render(AuditFormat.JSON, audit(SERVICES + handler.formatted(store, key))));
    assertThat(json.at("/keys/0/rightToBeForgotten/verdict").asText()).isEqualTo(verdict);
    assertThat(json.at("/rightToBeForgotten/user_data_templates").toString().replace("\"", ""))
        .isEqualTo("[" + template + "]");
  }

  @Test
  void theSimulationNamesAStoreThatIsWorkedOutAtRunTime() throws IOException {
    String opening = "GetDataStore(string.reverse('b/a'), string.reverse('2v'))";
    assertThat(
            audit(
                    TUTORIAL
                        .replace("GetDataStore(\"Coins\")", opening)
                        .replace("wait(1)", "wait(60)"))
                .templates())
        .containsExactly(new Erasure.Template(false, "a/b", "P_{UserId}", "v2"));
  }

  @Test
  void aGamesNamesStayTextOnThePageAndInTheTerminal() throws IOException {
    String hostile = "`<img src=x>`</pre>\\27[2J\\n\\u{202E}\\\"&";
    AuditResult result =
        audit(
            TUTORIAL
                .replace("Coins", hostile)
                .replace("P_", hostile)
                .replace("Gold", "[\"" + hostile + "\"]"));
    String page = render(AuditFormat.HTML, result);
    assertThat(page)
        .contains("&#60;img", "<svg", "default-src 'none'")
        .doesNotContain("<script", "src=\"", "url(")
        .matches("(?s)[\\n -~]*");
    assertThat(tags(page)).isEqualTo(tags(render(AuditFormat.HTML, audit(TUTORIAL))));
    assertThat(text(result)).contains("<U+001B>").doesNotContain("\033", "\u202E");
  }

  @Test
  void theItemsNameRulesThatExist() {
    for (Item item : Item.values()) {
      assertThat(item.rules()).allMatch(id -> RuleCatalogue.find(id) != null);
    }
  }

  /** The kinds of element, but for code, which a game's backticks may start. */
  private static List<String> tags(String page) {
    return Pattern.compile("<(?!code|wbr)(\\w+)")
        .matcher(page)
        .results()
        .map(m -> m.group(1))
        .distinct()
        .sorted()
        .toList();
  }

  private static List<ItemReport.Status> statuses(AuditResult result) {
    return result.checklist().stream().map(ItemReport::status).toList();
  }

  private String text(AuditResult result) {
    return render(AuditFormat.TEXT, result);
  }

  private String render(AuditFormat format, AuditResult result) {
    return format.render(result, new ReportStyle(folder, false));
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private AuditResult audit(String script) throws IOException {
    write("Main.server.luau", script);
    return audit();
  }

  private AuditResult audit() {
    VerifyRequest request = new VerifyRequest(folder, null, VerifyOptions.defaults().withRuns(1));
    return Auditor.audit(Configuration.load(folder), request, ProgressListener.NONE);
  }
}
