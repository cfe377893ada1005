local function try(action, ...)
	print(select(2, pcall(action, ...)))
end

local data
try(function()
	return data.Coins
end)
try(function()
	return {} + 1
end)
try(function()
	return "coins: " .. data
end)
try(function()
	return 1 > data
end)
try(function()
	local store = {}
	store
		:Save(1)
end)
try(function()
	for _ in data do
	end
end)
try(function()
	table.freeze({}).x = 1
end)
try(function()
	({})[0 / 0] = 1
end)
try(function()
	string.rep()
end)
try(function()
	math.floor({})
end)
try(table.insert, table.freeze({}), 1)
try(function()
	local function blameCaller()
		error("wrong use", 2)
	end
	blameCaller()
end)
try(coroutine.wrap(function()
	table.sort({ 1, 2 }, coroutine.yield)
end))
try(function()
	local function forever()
		return forever() + 1
	end
	forever()
end)
try(string.find, "a", "[a")
try(table.sort, { 3, 1, 2, 5, 4 }, function()
	return true
end)
print(select(2, pcall(error, { code = 502 })).code)
print(xpcall(error, function()
	error("again")
end))

local function inner()
	error("deep")
end
local thread = coroutine.create(function()
	inner()
end)
print(coroutine.resume(thread))
print(debug.traceback(thread))
print(coroutine.resume(thread))
print(coroutine.close(thread))
print(debug.info(inner, "nla"))
