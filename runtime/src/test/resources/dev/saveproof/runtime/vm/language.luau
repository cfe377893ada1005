local function list(...)
	local parts = table.pack(...)
	for i = 1, parts.n do
		parts[i] = tostring(parts[i])
	end
	return table.concat(parts, " ")
end

print("arithmetic", 7 // 2, -7 // 2, -7 % 3, 7 % -3, 2 ^ -1, 1 / 0, "10" + 5, 2 ^ 53, 0.1 + 0.2)
local nan = 0 / 0
print("nan", nan == nan, nan ~= nan, nan < 1, not (nan >= 1), type(nan), nan and "truthy", list(nan))

local function three()
	return 1, 2, 3
end
print("results", list(three(), three()), list((three())), #{ three(), three() }, select(-1, three()))

local closures = {}
for i = 1, 3 do
	local own = i * 10
	closures[i] = function()
		own += 1
		return i + own
	end
end
print("closures", closures[1](), closures[1](), closures[3]())

local coins = 1
local function bonus()
	coins = 100
	return 5
end
coins += bonus()
print("a local is read after the call", coins)

local index, slots = 1, {}
index, slots[index] = 2, "first"
print("assignment", index, slots[1], slots[2])

local seen = {}
for i = 10, 1, -3 do
	if i == 7 then
		continue
	end
	table.insert(seen, i)
	i = 0
end
repeat
	local done = #seen > 3
	table.insert(seen, "again")
until done
print("loops", table.concat(seen, ","))

local Meta = {}
for _, event in { "add", "idiv", "unm", "concat", "call" } do
	Meta["__" .. event] = function()
		return event
	end
end
Meta.__lt = function(a, b)
	return a.rank < b.rank
end
Meta.__eq = function(a, b)
	return a.rank == b.rank
end
Meta.__len = function()
	return 42
end
Meta.__iter = function()
	return ipairs({ "a", "b" })
end
Meta.__tostring = function(self)
	return `rank {self.rank}`
end
local low, high = setmetatable({ rank = 1 }, Meta), setmetatable({ rank = 2 }, Meta)
print("metamethods", 1 + low, low // 1, -low, "x" .. 1 .. low, low(), #low, `{high}`)
print("comparisons", low < high, high <= low, low == setmetatable({ rank = 1 }, Meta))
for key, value in low do
	print("__iter", key, value)
end

local Base = { greet = "hello" }
local Derived = setmetatable({}, { __index = Base })
local object = setmetatable({}, { __index = Derived, __newindex = Base })
object.added = 1
getmetatable(Derived).__index = { greet = "changed" }
print("inheritance", object.greet, rawget(object, "added"), Base.added)

local producer = coroutine.wrap(function()
	for step in function()
		return coroutine.yield("next")
	end do
		print("pcall yields", pcall(coroutine.yield, step))
	end
	return "done"
end)
print("iterators yield", producer(), producer("one"), producer("back"), producer(nil))

local function sandboxed()
	return math.floor(2.5), secret
end
print("environment", sandboxed())
setfenv(sandboxed, { math = { floor = tostring }, secret = "visible" })
print("environment", sandboxed())
math = { floor = string.len }
print("a script's own global wins", math.floor(2.5))
print("vectors", vector.create(1, 2, 3) * 2 + vector.one, vector.create(1, 2, 3).y)
