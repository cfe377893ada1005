package dev.saveproof.runtime.verify;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A fault shows whatever form the progress takes. */
class SaveShapesTest {
  /** Takes a new player's save, whether to go on after a failed load, and the rest of the game. */
  private static final String GAME =
      Games.PRELUDE
          + Games.WAIT_ON_CLOSE
          + """
          local saves = {}
          local function save(player)
            return saves[player] and pcall(store.SetAsync, store, player.UserId, saves[player])
          end
          Players.PlayerAdded:Connect(function(player)
            local ok, stored = pcall(store.GetAsync, store, player.UserId)
            if ok or %2$s then saves[player] = ok and stored or %1$s end
          end)
          Players.PlayerRemoving:Connect(save)
          %3$s
          """;

  private static Verdict verdict(Scenario scenario, String fresh, boolean playsOn, String rest) {
    return Games.verify(GAME.formatted(fresh, playsOn, rest), scenario).verdict();
  }

  @Test
  void playOnTopOfTheDefaultsDoesNotMakeUpForASmallCount() {
    assertThat(verdict(Scenario.FAILED_LOAD, "{ stage = 1 }", true, "")).isEqualTo(Verdict.LOSS);
    assertThat(verdict(Scenario.FAILED_LOAD, "{ stage = 1 }", false, "")).isEqualTo(Verdict.HELD);
  }

  @Test
  void aSmallCountThatRisesEachSecondIsWatched() {
    String rising = "while task.wait(1) do for _, each in saves do each.speed += 1 end end";
    String fresh = "{ speed = 16 }";
    assertThat(verdict(Scenario.FAILED_LOAD, fresh, true, rising)).isEqualTo(Verdict.LOSS);
    assertThat(verdict(Scenario.FAILED_LOAD, fresh, false, rising)).isEqualTo(Verdict.HELD);
  }

  @Test
  void aCountKeptAsDigitsMakesProgress() {
    assertThat(verdict(Scenario.CRASH, "{ cash = '0' }", false, "")).isEqualTo(Verdict.LOSS);
    assertThat(verdict(Scenario.SHUTDOWN, "{ cash = '0' }", false, "")).isEqualTo(Verdict.HELD);
  }

  @Test
  void aSecondPaymentShowsInExperienceWhenItBringsNoLevel() {
    String shop =
        """
        game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
          local player = Players:GetPlayerByUserId(receipt.PlayerId)
          local hero = saves[player]
          if hero and receipt.ProductId == 777001 and not hero.receipts[receipt.PurchaseId] then
            hero.receipts[receipt.PurchaseId] = %s
            hero.xp += 50
            while hero.xp >= 100 * hero.level do
              hero.xp -= 100 * hero.level
              hero.level += 1
            end
          end
          local decisions = Enum.ProductPurchaseDecision
          return if save(player) then decisions.PurchaseGranted else decisions.NotProcessedYet
        end
        """;
    String hero = "{ xp = 0, level = 1, receipts = {} }";
    assertThat(verdict(Scenario.RECEIPT_REDELIVERY, hero, false, shop.formatted("nil")))
        .isEqualTo(Verdict.LOSS);
    assertThat(verdict(Scenario.RECEIPT_REDELIVERY, hero, false, shop.formatted("true")))
        .isEqualTo(Verdict.HELD);
  }

  @Test
  void aDirtyFlagThatTheRemoteRaisesAroundAHelperLetsTheAutosaveRun() {
    String clicks =
        """
        local Wallet, waiting = {}, {}
        function Wallet.add(player, amount) saves[player].coins += amount end
        Instance.new("RemoteEvent", workspace).OnServerEvent:Connect(function(player)
          Wallet.add(player, 1)
          %s
        end)
        while task.wait(60) do
          for player in waiting do
            waiting[player] = nil
            save(player)
          end
        end
        """;
    String fresh = "{ coins = 0 }";
    assertThat(verdict(Scenario.CRASH, fresh, false, clicks.formatted("waiting[player] = true")))
        .isEqualTo(Verdict.HELD);
    assertThat(verdict(Scenario.CRASH, fresh, false, clicks.formatted(""))).isEqualTo(Verdict.LOSS);
  }

  @Test
  void aFullServerUsesTheRemoteThatSavesThoughAHelperEarnsWithoutSaving() {
    String clicks =
        """
        local Wallet = {}
        function Wallet.add(player, amount)
          if saves[player] then saves[player] = { coins = saves[player].coins + amount } end
        end
        Instance.new("RemoteEvent", workspace).OnServerEvent:Connect(function(player)
          Wallet.add(player, 1)
          %s
        end)
        """;
    String fresh = "{ coins = 0 }";
    assertThat(verdict(Scenario.FULL_SERVER, fresh, false, clicks.formatted("save(player)")))
        .isEqualTo(Verdict.LOSS);
    assertThat(verdict(Scenario.FULL_SERVER, fresh, false, clicks.formatted("")))
        .isEqualTo(Verdict.HELD);
  }
}
