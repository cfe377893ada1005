local function show(label, t)
	local keys = {}
	for key in t do
		table.insert(keys, tostring(key))
	end
	print(label, #t, table.concat(keys, " "))
end

show("record", { Coins = 1, Gems = 2, Level = 3, Inventory = 4, Settings = 5, LastLogin = 6 })
show("record with nil", { a = nil, b = 1, c = 2, d = nil, e = 3 })
show("brackets", { ["Coins"] = 1, ["Gems"] = 2, [10] = 3, [2.5] = 4, [true] = 5 })
show("mixed", { "a", "b", nil, "d", x = 1, [100] = 2 })
show("numbered", { [1] = 1, [2] = 2, [3] = 3, name = 4 })
show("long keys", { [string.rep("ab", 20)] = 1, [string.rep("cd", 30)] = 2, short = 3 })

local predicted = {}
predicted.name = 1
predicted.owner = 2
predicted.price = 3
predicted.stock = 4
predicted.rarity = 5
show("assigned fields", predicted)

local users = {}
for id = 1, 12 do
	users[id * 7919] = true
	users["user" .. id] = true
	users[(id - 3) * 7919] = nil
end
show("churn", users)
show("clone", table.clone(users))

local backwards = {}
for index = 9, 1, -1 do
	backwards[index] = index
end
backwards[6] = nil
show("hole", backwards)

local function record()
	return { x = 1, y = 2, z = 3 }
end
local grown = record()
grown.w, grown.x, grown.v = 4, nil, 5
show("grown record", grown)
show("its sibling", record())

local ties = {}
for id = 1, 20 do
	ties[id] = id
end
table.sort(ties, function(a, b)
	return a % 3 < b % 3
end)
print("ties", table.concat(ties, " "))
