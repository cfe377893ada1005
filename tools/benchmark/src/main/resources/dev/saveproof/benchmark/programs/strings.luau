--!strict
-- Building, formatting and matching strings.
return function()
	local total = 0
	for round = 1, 400 do
		local lines = {}
		for id = 1, 100 do
			table.insert(lines, string.format("%s=%d;", "Player_" .. id, id * round))
		end
		local text = table.concat(lines)
		for key, value in text:gmatch("([%w_]+)=(%d+)") do
			total += #key:upper() + (tonumber(value) or 0)
		end
		total += #text:gsub("_%d+", "") + #text:split(";") + #`round {round}`
		for at = 1, #text, 3 do
			total += text:byte(at) + #text:sub(at, at + 2)
		end
	end
	return total
end
