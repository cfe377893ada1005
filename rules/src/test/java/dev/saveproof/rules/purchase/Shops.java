package dev.saveproof.rules.purchase;

import dev.saveproof.rules.Snippets;

/** Games that sell something, in parts. */
final class Shops {
  /** Defines {@code Market}, {@code GRANTED} and {@code LATER}. */
  static final String MARKET =
      """
        local Market = game:GetService("MarketplaceService")
        local GRANTED = Enum.ProductPurchaseDecision.PurchaseGranted
        local LATER = Enum.ProductPurchaseDecision.NotProcessedYet
        """;

  /** Each of {@code sessions} has saved {@code data}; {@code save} tells whether it succeeded. */
  static final String OWN_SAVE =
      Snippets.SERVICES
          + MARKET
          + """
        local sessions = {}
        local function save(userId)
          local session = sessions[userId]
          if not session then return false end
          for attempt = 1, 3 do
            if pcall(store.SetAsync, store, userId, session.data) then return true end
            task.wait(2 ^ attempt)
          end
          return false
        end
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if ok then sessions[player.UserId] = { data = data or { coins = 0, paid = {} }, speed = 1 } end
        end)
        Players.PlayerRemoving:Connect(function(player) save(player.UserId) end)
        """;

  /** Fills {@code profiles} through ProfileStore. */
  static final String PROFILE_STORE =
      Snippets.SERVICES
          + MARKET
          + """
        local ProfileStore = require(game.ServerScriptService.ProfileStore)
        local saves = ProfileStore.New("Saves", { Coins = 0, Paid = {} })
        local profiles = {}
        Players.PlayerAdded:Connect(function(player)
          profiles[player.UserId] = saves:StartSessionAsync(`{player.UserId}`)
        end)
        """;

  private Shops() {}
}
