package dev.saveproof.core.fix;

/** Pieces of a game, to be put together after {@link Bench#PRELUDE}. */
final class Parts {
  static final String CARELESS_LOAD =
      """
      Players.PlayerAdded:Connect(function(player)
        local ok, saved = pcall(store.GetAsync, store, player.UserId)
        sessions[player] = ok and saved or { Coins = 0 }
      end)
      """;

  static final String CAREFUL_LOAD =
      """
      Players.PlayerAdded:Connect(function(player)
        local ok, saved = pcall(store.GetAsync, store, player.UserId)
        if not ok then player:Kick("Please rejoin.") return end
        sessions[player] = saved or { Coins = 0 }
      end)
      """;

  static final String SAVE =
      """
      local function save(player)
        local data = sessions[player]
        if data then
          local ok, problem = pcall(function() store:SetAsync(player.UserId, data) end)
          if not ok then warn(problem) end
        end
      end
      """;

  static final String ON_LEAVE =
      """
      Players.PlayerRemoving:Connect(function(player)
        save(player)
        sessions[player] = nil
      end)
      """;

  static final String EARN =
      "workspace.Earn.OnServerEvent:Connect(function(player) sessions[player].Coins += 1 end)\n";

  static final String ON_CLOSE = "game:BindToClose(function() task.wait(10) end)\n";

  static final String AUTOSAVE =
      """
      task.spawn(function()
        while true do
          task.wait(60)
          for _, player in Players:GetPlayers() do
            task.spawn(save, player)
          end
        end
      end)
      """;

  private Parts() {}
}
