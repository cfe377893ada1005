package dev.saveproof.core.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.fixes.Fixes;
import dev.saveproof.game.Workspace;
import dev.saveproof.runtime.verify.ProgressListener;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Games for which the usual patch fails its trial, or does not exist, and a later one is kept. */
class FallbackTest {
  private static final String FAILED_LOAD = "default-on-failed-load";

  /** The summaries of the patches for a rule, all of which must be verified. */
  private static List<String> mend(String rule, String... parts) {
    Workspace workspace = new Bench(parts).workspace();
    FixRequest request = new FixRequest(workspace.folder(), List.of(rule), false, false);
    FixResult result = Fixer.fix(workspace, request, Fixes::propose, ProgressListener.NONE);
    assertThat(result.refusals()).isEmpty();
    assertThat(result.fixes()).isNotEmpty().allMatch(fix -> fix.status() == FixStatus.VERIFIED);
    return result.fixes().stream()
        .filter(fix -> fix.rule().equals(rule))
        .map(Fix::summary)
        .toList();
  }

  @Test
  void aCaughtFailureKeepsTheDataForTheShutdownSave() {
    assertThat(
            mend(
                "unprotected-call",
                Parts.CAREFUL_LOAD,
                """
                local function write(id, data)
                  store:SetAsync(id, data)
                end
                local function leave(player)
                  if not sessions[player] then return end
                  write(player.UserId, sessions[player])
                  sessions[player] = nil
                end
                Players.PlayerRemoving:Connect(leave)
                game:BindToClose(function()
                  task.wait(5)
                  for player in sessions do task.spawn(leave, player) end
                  task.wait(10)
                end)
                """))
        .hasSize(1);
  }

  @Test
  void aWriteBeforeABareReturnIsCaughtWhereItIsMade() {
    assertThat(
            mend(
                "unprotected-call",
                """
                local function ban(userId)
                  store:SetAsync("ban" .. userId, true)
                end
                workspace.Ban.OnServerEvent:Connect(function(player, target)
                  if player.UserId == 77 then
                    ban(target)
                    return
                  end
                end)
                """))
        .hasSize(1);
  }

  @Test
  void aRemoteThatKicksDoesNotHideTheRequestOfAnother() {
    assertThat(
            mend(
                "unprotected-call",
                """
                local function kick(player) player:Kick("Cheat") end
                workspace.Aim.OnServerEvent:Connect(kick)
                workspace.Vote.OnServerEvent:Connect(function()
                  store:IncrementAsync("votes")
                end)
                workspace.Zoom.OnServerEvent:Connect(kick)
                """))
        .hasSize(1);
  }

  @Test
  void aKickForOneSaveComesWhileAnotherStillLoads() {
    assertThat(
            mend(
                FAILED_LOAD,
                Parts.CAREFUL_LOAD,
                Parts.SAVE,
                Parts.ON_LEAVE,
                Parts.ON_CLOSE,
                """
                local stats = game:GetService("DataStoreService"):GetDataStore("Stats")
                Players.PlayerAdded:Connect(function(player)
                  Instance.new("IntValue", player).Name = "Wins"
                end)
                Players.PlayerAdded:Connect(function(player)
                  local wins = player:WaitForChild("Wins", 5)
                  if not wins then return end
                  local ok, saved
                  for _ = 1, 3 do
                    ok, saved = pcall(stats.GetAsync, stats, player.UserId)
                    if ok then break end
                    task.wait(2)
                  end
                  if ok then wins.Value = saved or 0 end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  pcall(stats.SetAsync, stats, player.UserId, player.Wins.Value)
                end)
                """))
        .containsExactly(
            "kick a player whose load fails, and skip the saves that `StatsLoading` rules out");
  }

  @Test
  void aLoadThatKnowsOnlyItsKeyKicksNobody() {
    assertThat(
            mend(
                FAILED_LOAD,
                Parts.ON_CLOSE,
                """
                local function load(key)
                  local ok, saved = pcall(store.GetAsync, store, key)
                  sessions[key] = ok and saved or { Coins = 0 }
                end
                local function save(key)
                  pcall(store.SetAsync, store, key, sessions[key])
                end
                Players.PlayerAdded:Connect(function(player) load("p" .. player.UserId) end)
                Players.PlayerRemoving:Connect(function(player) save("p" .. player.UserId) end)
                """))
        .singleElement()
        .asString()
        .endsWith("plays on unsaved");
  }
}
