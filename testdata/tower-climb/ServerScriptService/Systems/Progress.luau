--!strict
local DataStoreService = game:GetService("DataStoreService")
local HttpService = game:GetService("HttpService")
local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Retry = require(ReplicatedStorage:WaitForChild("Retry"))

local CLUB_GROUP = 1
local STATS = { Floor = 1, Wins = 0 }

local store = DataStoreService:GetDataStore("Progress", "v2")

local Progress = {}

local function keyFor(player: Player): string
	return string.format("climber/%d", player.UserId)
end

local function isClubMember(player: Player): boolean
	return player:IsInGroupAsync(CLUB_GROUP)
end

local function save(player: Player)
	local leaderstats = player:FindFirstChild("leaderstats")
	if not leaderstats or not player:GetAttribute("Loaded") then
		return
	end
	Retry(3, function()
		return store:UpdateAsync(keyFor(player), function()
			local record: { [string]: any } = { Club = isClubMember(player) }
			for _, stat in leaderstats:GetChildren() do
				record[stat.Name] = (stat :: IntValue).Value
			end
			return HttpService:JSONEncode(record)
		end)
	end)
end

local function load(player: Player)
	local leaderstats = Instance.new("Folder")
	leaderstats.Name = "leaderstats"
	for name, start in STATS do
		local stat = Instance.new("IntValue")
		stat.Name = name
		stat.Value = start
		stat.Parent = leaderstats
	end
	leaderstats.Parent = player

	local ok, stored = Retry(3, function()
		return store:GetAsync(keyFor(player))
	end)
	if not ok then
		player:Kick("Your progress could not be loaded. Please rejoin.")
		return
	end
	local record = if stored then HttpService:JSONDecode(stored) else {}
	for _, stat in leaderstats:GetChildren() do
		(stat :: IntValue).Value = record[stat.Name] or STATS[stat.Name]
	end
	player:SetAttribute("Loaded", true)

	task.spawn(function()
		while task.wait(90) and player.Parent do
			save(player)
		end
	end)
end

function Progress.start()
	Players.PlayerAdded:Connect(load)
	Players.PlayerRemoving:Connect(save)
	game:BindToClose(function()
		for _, player in Players:GetPlayers() do
			coroutine.wrap(save)(player)
		end
	end)
end

return Progress
