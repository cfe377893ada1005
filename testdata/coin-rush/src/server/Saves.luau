--!strict
local DataStoreService = game:GetService("DataStoreService")

export type Data = { coins: number, level: number }

local store = DataStoreService:GetDataStore("PlayerData")

local Saves = {}

local function keyFor(player: Player): string
	return `player_{player.UserId}`
end

function Saves.read(player: Player): Data?
	local ok, result = pcall(function()
		return store:GetAsync(keyFor(player))
	end)
	if not ok then
		warn(`Could not load {player.Name}: {result}`)
		return nil
	end
	return result
end

function Saves.write(player: Player, data: Data)
	local ok, problem = pcall(function()
		return store:SetAsync(keyFor(player), data, { player.UserId })
	end)
	if not ok then
		warn(`Could not save {player.Name}: {problem}`)
	end
end

return Saves
