--!strict
-- Takes a failed read for a new player, and so saves 0 over the real coins.
local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Coins")
local coins: { [Player]: number } = {}

Players.PlayerAdded:Connect(function(player)
	local ok, saved = pcall(store.GetAsync, store, tostring(player.UserId))
	coins[player] = if ok and saved then saved else 0
end)

Players.PlayerRemoving:Connect(function(player)
	pcall(store.SetAsync, store, tostring(player.UserId), coins[player])
end)
