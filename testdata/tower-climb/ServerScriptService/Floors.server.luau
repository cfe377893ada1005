--!strict
local CollectionService = game:GetService("CollectionService")
local Players = game:GetService("Players")

for _, pad in CollectionService:GetTagged("FloorPad") do
	pad.Touched:Connect(function(hit: BasePart)
		local player = Players:GetPlayerFromCharacter(hit.Parent :: Model) :: any
		if player and player:GetAttribute("Loaded") then
			local floor = player.leaderstats.Floor
			floor.Value = math.max(floor.Value, pad:GetAttribute("Floor"))
		end
	end)
end
