--!strict
local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Config = require(ReplicatedStorage.Shared.Config)

local Coins = {}

local function place(onCollected: (Player) -> ())
	local coin = Instance.new("Part")
	coin.Anchored = true
	coin.CanCollide = false
	coin.Position = Vector3.new(math.random(-80, 80), 3, math.random(-80, 80))
	coin.Touched:Connect(function(hit)
		local player = Players:GetPlayerFromCharacter(hit.Parent :: Model)
		if player and coin.Parent then
			coin:Destroy()
			onCollected(player)
			task.delay(Config.RESPAWN_SECONDS, place, onCollected)
		end
	end)
	coin.Parent = workspace.Coins
end

function Coins.scatter(onCollected: (Player) -> ())
	for _ = 1, Config.COIN_COUNT do
		place(onCollected)
	end
end

return Coins
