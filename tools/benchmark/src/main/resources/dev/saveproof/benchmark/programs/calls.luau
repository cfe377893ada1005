--!strict
-- Recursive calls and closures.
local function fibonacci(n: number): number
	return if n < 2 then n else fibonacci(n - 1) + fibonacci(n - 2)
end

local function counter(): () -> number
	local count = 0
	return function()
		count += 1
		return count
	end
end

return function()
	local total = fibonacci(30)
	for _ = 1, 100_000 do
		local advance = counter()
		total += advance() + advance() + advance()
	end
	return total
end
