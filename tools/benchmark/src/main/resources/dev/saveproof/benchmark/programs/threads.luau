--!strict
-- Coroutines that yield inside protected calls, some of which fail.
local function request(attempt: number): number
	local answer = coroutine.yield(attempt)
	if attempt % 20 == 0 then
		error("throttled")
	end
	return answer
end

return function()
	local total = 0
	for _ = 1, 5_000 do
		local resume = coroutine.wrap(function(_: number)
			for attempt = 1, 50 do
				local ok, answer = pcall(request, attempt)
				total += if ok then answer else 0
			end
		end)
		for answer = 0, 50 do
			resume(answer)
		end
	end
	return total
end
