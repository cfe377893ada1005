--!strict
-- What a data module does to a save: copy it, fill in defaults, and sort the inventory.
local function copy(value: any): any
	if type(value) ~= "table" then
		return value
	end
	local result = {}
	for key, item in pairs(value) do
		result[key] = copy(item)
	end
	return result
end

local function reconcile(save: any, defaults: any)
	for key, default in defaults do
		if save[key] == nil then
			save[key] = copy(default)
		elseif type(default) == "table" then
			reconcile(save[key], default)
		end
	end
end

local DEFAULTS = { coins = 0, gems = 0, settings = { music = true, volume = 0.5 }, inventory = {} }

return function()
	local stored = { coins = 75_066, inventory = {} }
	for slot = 1, 40 do
		stored.inventory[slot] = { id = "item" .. slot, power = slot * 37 % 41, equipped = false }
	end
	local total = 0
	for _ = 1, 3_000 do
		local save = copy(stored)
		reconcile(save, DEFAULTS)
		table.sort(save.inventory, function(a: any, b: any)
			return a.power > b.power
		end)
		total += save.inventory[1].power + save.settings.volume
	end
	return total
end
