--!strict
-- A game on ProfileStore in which every player earns something each second.
local Players = game:GetService("Players")
local ProfileStore = require(script.Parent.ProfileStore) :: any

local store = ProfileStore.New("PlayerData", { Coins = 0, Level = 1, Items = {} })
local profiles: { [Player]: any } = {}

Players.PlayerAdded:Connect(function(player: Player)
	local profile = store:StartSessionAsync(`{player.UserId}`, {
		Cancel = function()
			return player.Parent ~= Players
		end,
	})
	if profile == nil then
		player:Kick("Your data did not load. Please rejoin.")
		return
	end
	profile:Reconcile()
	profiles[player] = profile
	local data = profile.Data
	while player.Parent == Players and profile:IsActive() do
		data.Coins += 1
		if data.Coins % 60 == 0 then
			data.Level += 1
			table.insert(data.Items, { Id = `item{data.Level}`, Power = math.random(100) })
		end
		task.wait(1)
	end
	profile:EndSession()
	profiles[player] = nil
end)
