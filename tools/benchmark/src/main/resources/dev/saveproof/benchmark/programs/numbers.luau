--!strict
-- Arithmetic on arrays: a prime sieve, an experience curve and a checksum.
return function()
	local limit = 600_000
	local composite = table.create(limit, false)
	local primes = 0
	for n = 2, limit do
		if not composite[n] then
			primes += 1
			for multiple = n * n, limit, n do
				composite[multiple] = true
			end
		end
	end
	local experience, checksum = 0, 0
	for level = 1, 1_000_000 do
		experience += math.floor(math.sqrt(level) * 12.5 + level % 7 / 3)
		checksum = bit32.bxor(checksum * 31 % 1_000_003, level)
	end
	return primes + experience + checksum
end
