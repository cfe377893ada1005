--!strict
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

local board = DataStoreService:GetOrderedDataStore("Wins")
local reached = Instance.new("BindableEvent")

local Summit = {}

local function topClimbers(): string
	local lines = {}
	for rank, entry in board:GetSortedAsync(false, 10):GetCurrentPage() do
		table.insert(lines, ("%d. %s: %d"):format(rank, entry.key, entry.value))
	end
	return table.concat(lines, "\n")
end

function Summit.start()
	workspace:WaitForChild("Summit").Touched:Connect(function(hit: BasePart)
		local player = Players:GetPlayerFromCharacter(hit.Parent :: Model)
		if player and player:GetAttribute("Loaded") then
			reached:Fire(player)
		end
	end)

	reached.Event:Connect(function(player)
		local stats = player.leaderstats
		if stats.Floor.Value > 1 then
			stats.Floor.Value = 1
			stats.Wins.Value += 1
			pcall(board.SetAsync, board, tostring(player.UserId), stats.Wins.Value)
		end
	end)

	task.defer(function()
		repeat
			workspace:SetAttribute("TopClimbers", topClimbers())
		until not task.wait(60)
	end)
end

return Summit
