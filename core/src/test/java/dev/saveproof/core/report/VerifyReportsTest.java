package dev.saveproof.core.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.saveproof.core.verify.SampleRun;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.runtime.verify.TimelineEvent;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class VerifyReportsTest {
  private static final String REPLAY =
      "saveproof verify \"my game\" --scenario failed-load --seed 1 --replay r-1";

  @Test
  void textGivesTheEvidenceAndThenTheVerdicts() {
    assertThat(render(VerifyFormat.TEXT, "Gold"))
        .isEqualTo(
            """
            loss[failed-load]: Gold went back to 0.
              scenario  Reads fail as a player joins, then the data store recovers.
              save      store "Coins", key "1"
              field     Gold: 75066 -> 0
              also      Gems and Level
              write     my game/Main.server.luau:2
                        | coins:SetAsync(key, "<b>")
              timeline   0.00 s  data store  holds 75066
                         1.50 s  server B    a read fails  (my game/Main.server.luau:1)
                        60.00 s  server A    stores 0 in Gold  (my game/Main.server.luau:2)
              cause     default-on-failed-load at my game/Main.server.luau:1:1
              help      skip saving
              replay    saveproof verify "my game" --scenario failed-load --seed 1 --replay r-1

            risk[shutdown]: Gold was not saved.
              scenario  A server with 30 players closes while requests are slow.
              only if   leave handlers do not run
              save      store "Coins", key "1"
              field     the value: 5 -> 4
              help      in `BindToClose`, start every player's save at once, and wait for all of them
              replay    saveproof verify "my game" --scenario shutdown --seed 1 --replay r-2

            inconclusive: A script failed.
              stops     crash
              at        my game/Main.server.luau:3
                        | pets:GetAsync(key)
              help      Mend it.

            Also seen
              - 3 requests waited  (my game/Main.server.luau:2)

            Player saves
              - store "Coins", key "{UserId}": watched Gold; could not watch Joined
              - store "Pets", key "{UserId}": not tested

              failed-load  loss          Gold went back to 0.
              shutdown     held          All saved.
              crash        inconclusive  A script failed.

            3 scenarios with seed 1: 1 lost data, 1 held and 1 inconclusive.
            Next: mend the first loss and run its replay command. `--output verify.html` draws the timelines.
            """);
  }

  @Test
  void jsonHoldsVerdictsAndEvidence() throws IOException {
    JsonNode json = new ObjectMapper().readTree(render(VerifyFormat.JSON, "Gold"));
    assertThat(json.get("exitStatus").asInt()).isOne();
    assertThat(json.get("scenarios"))
        .map(s -> s.get("name").asText() + " " + s.get("verdict").asText())
        .containsExactly("failed-load loss", "shutdown held", "crash inconclusive");
    JsonNode loss = json.at("/scenarios/0/losses/0");
    assertThat(loss.get("replay").asText()).isEqualTo(REPLAY);
    assertThat(loss.at("/writtenAt/line").asInt()).isEqualTo(2);
    assertThat(loss.at("/findings/0/rule").asText()).isEqualTo("default-on-failed-load");
    assertThat(json.at("/scenarios/2/blocker/kind").asText()).isEqualTo("script-error");
    assertThat(json.at("/places/0/saves/0/unwitnessed/0").asText()).isEqualTo("Joined");
  }

  @Test
  void sarifGivesEachLossALineAndItsTimeline() throws IOException {
    JsonNode run = Sarif.validRun(render(VerifyFormat.SARIF, "Gold"));
    assertThat(run.get("results"))
        .map(r -> r.get("level").asText() + r.at("/locations/0/physicalLocation/region/startLine"))
        .containsExactly("error2", "note2");
    assertThat(run.at("/results/0/message/text").asText()).contains(REPLAY);
    assertThat(run.at("/results/0/codeFlows/0/threadFlows/0/locations")).hasSize(3);
    assertThat(run.at("/invocations/0/toolExecutionNotifications/0/message/text").asText())
        .isEqualTo("crash is undecided: A script failed. Mend it.");
  }

  @Test
  void htmlHasALanePerServerAndNeedsNothingElse() {
    assertThat(render(VerifyFormat.HTML, "Gold"))
        .contains(
            "<th scope=col>server A</th><th scope=col>server B</th><th scope=col>data store</th>",
            "1.50 s</th><td></td><td><div class=fault>a read fails")
        .doesNotContain("<script", "src=", "url(", "://");
  }

  @Test
  void aGamesTextStaysTextInHtml() {
    assertThat(render(VerifyFormat.HTML, "<img onerror=\"x\">&%s金"))
        .contains("&#60;img onerror=&#34;x&#34;&#62;&#38;%s&#37329;")
        .doesNotContain("<img", "<b>");
  }

  @ParameterizedTest
  @EnumSource
  void aGamesTextCannotSteerATerminal(VerifyFormat format) {
    assertThat(render(format, "\033[2J\u202E\r")).doesNotContain("\033", "\u202E", "\r");
  }

  @Test
  void longTimesAreInHoursAndDays() {
    assertThat(
            Stream.of(59.5, 7353.4, 5191464.6)
                .map(s -> new TimelineEvent(s, "A", TimelineEvent.Kind.PLAYER, "", null))
                .map(VerifyWords::time))
        .containsExactly("59.50 s", "2:02:33", "60 d 2:04:24");
  }

  @Test
  void aReplayCommandQuotesWhatAShellWouldRead() {
    assertThat(ReplayCommand.quote("../jeux/été-2")).isEqualTo("../jeux/été-2");
    assertThat(ReplayCommand.quote("Tom's & co")).isEqualTo("\"Tom's & co\"");
    assertThat(ReplayCommand.quote("$(it's)")).isEqualTo("'$(it'\\''s)'");
  }

  private static String render(VerifyFormat format, String field) {
    VerifyResult result = new SampleRun().result(field);
    return format.render(result, new ReportStyle(result.folder(), false));
  }
}
