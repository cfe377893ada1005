--!strict
local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Coins")
local coins: { [Player]: number } = {}

local function save(player: Player)
	if coins[player] then
		pcall(store.SetAsync, store, tostring(player.UserId), coins[player])
	end
end

Players.PlayerAdded:Connect(function(player: Player)
	local ok, saved = pcall(store.GetAsync, store, tostring(player.UserId))
	if ok then
		coins[player] = saved or 0
	end
end)
Players.PlayerRemoving:Connect(save)
