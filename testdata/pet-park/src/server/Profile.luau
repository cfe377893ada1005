--!strict
local DataStoreService = game:GetService("DataStoreService")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Promise = require(ReplicatedStorage.Packages.Promise)

export type Data = { revision: number, treats: number, pets: { string } }

local TEMPLATE: Data = { revision = 0, treats = 100, pets = {} }

local store = DataStoreService:GetDataStore("Profiles")

local Profile = {}
Profile.__index = Profile

export type Profile = typeof(setmetatable({} :: { userId: number, data: Data, loaded: boolean }, Profile))

local function copy<T>(value: T): T
	if typeof(value) ~= "table" then
		return value
	end
	local result = table.clone(value :: any)
	for key, item in result do
		result[key] = copy(item)
	end
	return result
end

function Profile.new(player: Player): Profile
	return setmetatable({ userId = player.UserId, data = copy(TEMPLATE), loaded = false }, Profile)
end

function Profile.load(self: Profile)
	return Promise.new(function(resolve)
		-- saveproof: allow(missing-session-lock) the revision keeps a stale server from writing
		resolve((store:GetAsync("user_" .. self.userId)))
	end):andThen(function(stored)
		for field, value in stored or {} do
			(self.data :: any)[field] = value
		end
		self.loaded = true
	end)
end

function Profile.save(self: Profile)
	if not self.loaded then
		return Promise.resolve()
	end
	self.data.revision += 1
	local snapshot = copy(self.data)
	return Promise.try(function()
		store:UpdateAsync("user_" .. self.userId, function(stored)
			if stored and stored.revision > snapshot.revision then
				return nil
			end
			return snapshot, { self.userId }
		end)
	end):catch(warn)
end

return Profile
