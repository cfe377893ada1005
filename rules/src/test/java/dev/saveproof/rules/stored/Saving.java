package dev.saveproof.rules.stored;

import dev.saveproof.rules.Snippets;

/** What the games in these tests start with. */
final class Saving {
  /** Defines {@code remote}, and keeps each player's save in {@code sessions}. */
  static final String TABLES =
      Snippets.TABLE_SAVE
          + """
          local remote = game:GetService("ReplicatedStorage").Remote
          Players.PlayerAdded:Connect(function(player)
            local ok, data = pcall(store.GetAsync, store, player.UserId)
            if ok then sessions[player] = data or { coins = 0, items = {}, settings = {} } end
          end)
          """;

  /** The same in {@code profiles}, with ProfileStore. */
  static final String PROFILES =
      """
      local Players = game:GetService("Players")
      local remote = game:GetService("ReplicatedStorage").Remote
      local ProfileStore = require(game:GetService("ServerScriptService").Packages.ProfileStore)
      local profileStore = ProfileStore.New("Saves", { coins = 0, items = {} })
      local profiles = {}
      Players.PlayerAdded:Connect(function(player)
        profiles[player] = profileStore:StartSessionAsync(tostring(player.UserId))
      end)
      """;

  private Saving() {}
}
