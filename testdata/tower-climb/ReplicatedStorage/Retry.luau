--!strict
return function(attempts: number, action: () -> any): (boolean, any)
	local ok, result
	local attempt = 0
	repeat
		attempt += 1
		ok, result = pcall(action)
		if not ok then
			task.wait(2 ^ attempt + math.random())
		end
	until ok or attempt >= attempts
	return ok, result
end
