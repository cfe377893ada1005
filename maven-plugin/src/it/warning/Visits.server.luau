--!strict
local store = game:GetService("DataStoreService"):GetDataStore("Visits")

local ok, problem = pcall(store.UpdateAsync, store, "total", function(total: number?)
	local step = workspace:WaitForChild("Step") :: IntValue
	return (total or 0) + step.Value
end)
if not ok then
	warn(problem)
end
