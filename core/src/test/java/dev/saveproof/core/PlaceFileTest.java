package dev.saveproof.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.report.CheckFormat;
import dev.saveproof.core.report.ReportStyle;
import dev.saveproof.core.verify.VerifyRequest;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.GameNode;
import dev.saveproof.runtime.verify.ProgressListener;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaceFileTest {
  private static final String SAVES =
      """
      local store = game:GetService("DataStoreService"):GetDataStore("Coins")
      local Saves = {}
      function Saves.load(player)
        local ok, saved = pcall(store.GetAsync, store, player.UserId)
        local stats = Instance.new("Folder", player)
        stats.Name = "leaderstats"
        local coins = Instance.new("IntValue", stats)
        coins.Name = "Coins"
        coins.Value = ok and saved or 0
      end
      function Saves.save(player)
        store:SetAsync(player.UserId, player.leaderstats.Coins.Value)
      end
      return Saves
      """;
  private static final String MAIN =
      """
      local Saves = require(script.Parent.Saves)
      game.Players.PlayerAdded:Connect(Saves.load)
      game.Players.PlayerRemoving:Connect(Saves.save)
      """;

  @TempDir Path top;
  private Path folder;
  private Path place;

  @BeforeEach
  void writeTheGameBothWays() throws IOException {
    folder = top.resolve("game");
    Path scripts = Files.createDirectories(folder.resolve("ServerScriptService"));
    Files.writeString(scripts.resolve("Saves.luau"), SAVES);
    Files.writeString(scripts.resolve("Main.server.luau"), MAIN);
    String items = childrenOf(GameLoader.load(folder).games().get(0).root());
    place = Files.writeString(top.resolve("Game.rbxlx"), "<roblox>" + items + "</roblox>");
  }

  private static String childrenOf(GameNode node) {
    StringBuilder xml = new StringBuilder();
    for (GameNode child : node.children()) {
      byte[] source = child.script() == null ? new byte[0] : child.script().file().bytes();
      xml.append(
          """
          <Item class="%s"><Properties><string name="Name">%s</string>
          <ProtectedString name="Source"><![CDATA[%s]]></ProtectedString></Properties>%s</Item>
          """
              .formatted(
                  child.className(),
                  child.name(),
                  new String(source, ISO_8859_1),
                  childrenOf(child)));
    }
    return xml.toString();
  }

  private static CheckResult check(Path path) {
    return Saveproof.check(List.of(path), CheckOptions.DEFAULT);
  }

  private static List<String> findings(Path path) {
    return check(path).diagnostics().stream()
        .map(found -> found.rule().id() + " at " + found.span().start())
        .toList();
  }

  private static List<String> verdicts(Path path) {
    VerifyRequest request = new VerifyRequest(path, null, VerifyOptions.defaults().withRuns(1));
    return Saveproof.verify(request, ProgressListener.NONE).scenarios().stream()
        .map(report -> report.scenario() + " " + report.verdict())
        .toList();
  }

  @Test
  void aPlaceHasTheFindingsAndVerdictsOfItsFolder() {
    assertThat(findings(place)).isNotEmpty().containsExactlyInAnyOrderElementsOf(findings(folder));
    assertThat(verdicts(place)).anyMatch(line -> line.endsWith("LOSS")).isEqualTo(verdicts(folder));
  }

  @Test
  void eachFormatNamesTheInstanceAndItsLine() {
    CheckResult result = check(place);
    ReportStyle style = new ReportStyle(top, false);

    assertThat(CheckFormat.TEXT.render(result, style))
        .contains("Game.rbxlx/ServerScriptService.Saves:4:");
    assertThat(CheckFormat.JSON.render(result, style))
        .containsIgnoringWhitespaces(
            "\"path\":\"Game.rbxlx\",\"instancePath\":\"ServerScriptService.Saves\",\"line\":4");
    assertThat(CheckFormat.SARIF.render(result, style))
        .containsIgnoringWhitespaces("\"fullyQualifiedName\":\"ServerScriptService.Saves\"")
        .contains("ServerScriptService.Saves:4: ")
        .doesNotContain("Game.rbxlx/");
  }
}
