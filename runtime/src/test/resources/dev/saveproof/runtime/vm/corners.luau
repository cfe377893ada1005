-- Where generated programs once differed from Luau.
local function fails(...)
	print((select(2, pcall(...)):gsub("^.*:%d+: ", "")))
end

fails(function()
	for _ in setmetatable({ 1 }, { __call = 1 }) do
	end
end)
fails(function(target)
	return target["a\0b"]
end, 1)
fails(function()
	assert(false, "c\0d")
end)

print("a sparse move makes room", #table.move({ "b", "a", "c" }, -1, 31, 1))

local stored, count = {}, 1
local function grow()
	count += 1
	return 0
end
stored.count, stored.other = count, grow()
print("a local is stored as later values leave it", stored.count)

local frozen = table.freeze({})
pcall(function()
	count, frozen.field = 7, 8
end)
print("an upvalue is stored in its turn", count)
