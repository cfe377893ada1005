package dev.saveproof.analyzer.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.Games;
import org.junit.jupiter.api.Test;

class TrafficTest {
  private static Traffic of(String source) {
    return Traffic.of(Games.script(source));
  }

  @Test
  void anUpdateForEachPlayerCountsAgainstTwoBudgets() {
    Traffic traffic =
        of(
            """
            while task.wait(30) do
              for _, p in Players:GetPlayers() do store:UpdateAsync(p.UserId, function() return 1 end) end
            end
            """);
    assertThat(Traffic.perMinute(traffic.recurring(), Budget.STANDARD_WRITE, 10)).isEqualTo(20);
    assertThat(Traffic.perMinute(traffic.recurring(), Budget.STANDARD_READ, 10)).isEqualTo(20);
    assertThat(Traffic.perMinute(traffic.recurring(), Budget.ORDERED_WRITE, 10)).isZero();
  }

  @Test
  void waitsBetweenPlayersLengthenThePeriod() {
    Traffic traffic =
        of(
            """
            while task.wait(20) do
              for _, p in Players:GetPlayers() do store:SetAsync(p.UserId, 1) task.wait(1) end
            end
            """);
    assertThat(Traffic.perMinute(traffic.recurring(), Budget.STANDARD_WRITE, 10)).isEqualTo(20);
    assertThat(Traffic.perMinute(traffic.recurring(), Budget.STANDARD_WRITE, 40)).isEqualTo(40);
  }

  @Test
  void aPlayersTimerCountsOnceHoweverItIsStarted() {
    Traffic traffic =
        of(
            """
            local function start(p)
              while p.Parent do task.wait(60) store:SetAsync(p.UserId, 1) end
            end
            Players.PlayerAdded:Connect(start)
            for _, p in Players:GetPlayers() do task.spawn(start, p) end
            """);
    assertThat(Traffic.perMinute(traffic.recurring(), Budget.STANDARD_WRITE, 10)).isEqualTo(10);
  }

  @Test
  void aLastSaveBeforeAKickIsNoPartOfTheRate() {
    Traffic traffic =
        of(
            """
            local function save(p) store:SetAsync(p.UserId, 1) end
            while task.wait(60) do
              for _, p in Players:GetPlayers() do
                save(p)
                if p:GetAttribute("Idle") then task.spawn(save, p) p:Kick() end
              end
            end
            """);
    assertThat(Traffic.perMinute(traffic.recurring(), Budget.STANDARD_WRITE, 10)).isEqualTo(10);
  }

  @Test
  void saysWhyTheRestIsNotCounted() {
    Traffic traffic =
        of(
            """
            store:GetAsync("Settings")
            Players.PlayerAdded:Connect(function(p) store:GetAsync(p.UserId) end)
            workspace.Buy.OnServerEvent:Connect(function(p) store:SetAsync(p.UserId, 1) end)
            while task.wait(workspace.Period.Value) do store:GetAsync("Notice") end
            """);
    assertThat(traffic.recurring()).isEmpty();
    assertThat(traffic.uncounted())
        .extracting(Traffic.Uncounted::reason)
        .containsExactlyInAnyOrder(Traffic.Reason.values());
  }
}
