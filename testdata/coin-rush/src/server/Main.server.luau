--!strict
local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Coins = require(script.Parent.Coins)
local Config = require(ReplicatedStorage.Shared.Config)
local Saves = require(script.Parent.Saves)

local sessions: { [Player]: Saves.Data } = {}

Players.PlayerAdded:Connect(function(player)
	local data = Saves.read(player) or { coins = 0, level = 1 }
	sessions[player] = data
	player:SetAttribute("Coins", data.coins)
end)

Players.PlayerRemoving:Connect(function(player)
	local data = sessions[player]
	sessions[player] = nil
	if data then
		Saves.write(player, data)
	end
end)

Coins.scatter(function(player)
	local data = sessions[player]
	if data then
		data.coins += Config.COIN_VALUE
		data.level = 1 + data.coins // Config.COINS_PER_LEVEL
		player:SetAttribute("Coins", data.coins)
	end
end)

while true do
	task.wait(Config.AUTOSAVE_SECONDS)
	for player, data in sessions do
		task.spawn(Saves.write, player, data)
	end
end
