package dev.saveproof.rules;

import static org.assertj.core.api.Assertions.assertThat;

/** Luau that many small games start with, so that each test shows only what it is about. */
public final class Snippets {
  /** Defines {@code Players}, {@code RunService} and the data store {@code store}. */
  public static final String SERVICES =
      """
                local Players = game:GetService("Players")
                local RunService = game:GetService("RunService")
                local store = game:GetService("DataStoreService"):GetDataStore("Saves")
                """;

  /** Requires {@code Promise} from a package that is not installed. */
  public static final String PROMISE =
      """
                local Promise = require(game:GetService("ReplicatedStorage").Packages.Promise)
                """;

  /** Defines {@code sessions}, and a {@code save} that skips a player who has no entry. */
  public static final String SAVE =
      """
                local sessions = {}
                local function save(player)
                  local data = sessions[player]
                  if data then pcall(store.SetAsync, store, player.UserId, data) end
                end
                """;

  /** Makes the entry in {@code sessions} only after a successful read. */
  public static final String JOIN =
      """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                """;

  /** Saves a player who leaves, and removes the entry. */
  public static final String LEAVE =
      """
                Players.PlayerRemoving:Connect(function(player)
                  save(player)
                  sessions[player] = nil
                end)
                """;

  /** A sound load and leave save, with no autosave and nothing for shutdown. */
  public static final String SESSIONS = SERVICES + SAVE + JOIN + LEAVE;

  /** The same, with the load left to the test. */
  public static final String TABLE_SAVE = SERVICES + SAVE + LEAVE;

  /** Defines {@code addStats}, which makes leaderstats, and a {@code save} with no guard. */
  public static final String STATS =
      SERVICES
          + """
                local function addStats(player)
                  local stats = Instance.new("Folder")
                  stats.Name = "leaderstats"
                  stats.Parent = player
                  local coins = Instance.new("IntValue")
                  coins.Name = "Coins"
                  coins.Parent = stats
                  return coins
                end
                local function save(player)
                  pcall(function()
                    store:SetAsync(player.UserId, player.leaderstats.Coins.Value)
                  end)
                end
                """;

  /** A module with a sound load and leave save, which exports both. */
  public static final String DATA_MODULE =
      SERVICES
          + """
                local Data = { sessions = {} }
                function Data.load(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then Data.sessions[player] = data or { coins = 0 } end
                end
                function Data.save(player)
                  local data = Data.sessions[player]
                  if data then pcall(store.SetAsync, store, player.UserId, data) end
                end
                Players.PlayerAdded:Connect(Data.load)
                Players.PlayerRemoving:Connect(Data.save)
                return Data
                """;

  private Snippets() {}

  /** Adds a {@link RuleTester} marker to the one line of a snippet that contains the text. */
  public static String mark(String snippet, String text, String marker) {
    assertThat(snippet).containsOnlyOnce(text);
    int lineEnd = snippet.indexOf('\n', snippet.indexOf(text));
    return snippet.substring(0, lineEnd) + " -- " + marker + snippet.substring(lineEnd);
  }
}
