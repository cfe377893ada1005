--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Knit = require(ReplicatedStorage.Packages.Knit)
local Prices = require(ReplicatedStorage.Shared.Prices)

local ShopService = Knit.CreateService({ Name = "ShopService", Client = {} })

function ShopService.Client:Adopt(player: Player, species: unknown): boolean
	local data = Knit.GetService("DataService"):Get(player)
	local price = type(species) == "string" and Prices[species]
	if not data or not price or data.treats < price or table.find(data.pets, species) then
		return false
	end
	data.treats -= price
	table.insert(data.pets, species)
	return true
end

return ShopService
