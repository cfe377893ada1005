--!strict
local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local RunService = game:GetService("RunService")

local Knit = require(ReplicatedStorage.Packages.Knit)
local Profile = require("../Profile")

local AUTOSAVE_SECONDS = 120

local DataService = Knit.CreateService({ Name = "DataService", profiles = {}, closing = 0 })

function DataService:Get(player: Player): Profile.Data?
	local profile = self.profiles[player]
	return if profile and profile.loaded then profile.data else nil
end

function DataService:Open(player: Player)
	local profile = Profile.new(player)
	self.profiles[player] = profile
	profile:load():catch(function(problem)
		warn(problem)
		player:Kick("Your pets could not be loaded. Please rejoin.")
	end)
end

function DataService:Close(player: Player)
	local profile = self.profiles[player]
	if profile == nil then
		return
	end
	self.profiles[player] = nil
	self.closing += 1
	profile:save():await()
	self.closing -= 1
end

function DataService:SaveInTurn()
	local players = Players:GetPlayers()
	for index, player in players do
		task.delay(index * AUTOSAVE_SECONDS / #players, function()
			local profile = self.profiles[player]
			if profile then
				profile:save()
			end
		end)
	end
end

function DataService:KnitStart()
	Players.PlayerAdded:Connect(function(player)
		self:Open(player)
	end)
	for _, player in Players:GetPlayers() do
		self:Open(player)
	end
	Players.PlayerRemoving:Connect(function(player)
		self:Close(player)
	end)

	local elapsed = 0
	RunService.Heartbeat:Connect(function(delta)
		elapsed += delta
		if elapsed >= AUTOSAVE_SECONDS then
			elapsed = 0
			self:SaveInTurn()
		end
	end)

	game:BindToClose(function()
		if RunService:IsStudio() then
			return
		end
		for player in self.profiles do
			task.spawn(self.Close, self, player)
		end
		local deadline = os.clock() + 25
		while self.closing > 0 and os.clock() < deadline do
			task.wait()
		end
	end)
end

return DataService
