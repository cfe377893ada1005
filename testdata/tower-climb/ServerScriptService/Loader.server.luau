--!strict
local systems = {}

for _, child in ipairs(script.Parent:WaitForChild("Systems"):GetChildren()) do
	if child:IsA("ModuleScript") then
		systems[child.Name] = require(child) :: any
	end
end

for name, system in pairs(systems) do
	if type(system.start) == "function" then
		xpcall(system.start, function(problem)
			warn(string.format("%s did not start: %s", name, debug.traceback(problem)))
		end)
	end
end
