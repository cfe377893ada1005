--!strict
local store = game:GetService("DataStoreService"):GetDataStore("Visits")

pcall(store.UpdateAsync, store, "total", function(total: number?)
	local step = workspace:WaitForChild("Step") :: IntValue
	return (total or 0) + step.Value
end)
