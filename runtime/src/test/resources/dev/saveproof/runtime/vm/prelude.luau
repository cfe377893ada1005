-- What every generated program can call. Nothing here prints an address.
local function show(value, depth)
	local kind = type(value)
	if kind == "string" then
		return '"' .. value:gsub("[^ -~]", function(c) return "\\" .. c:byte() end) .. '"'
	elseif kind == "buffer" then
		return "buffer" .. show(buffer.tostring(value))
	elseif kind == "table" and (depth or 0) < 3 then
		local parts = {}
		for key, item in next, value do
			table.insert(parts, show(key, 3) .. "=" .. show(item, (depth or 0) + 1))
		end
		return "{" .. table.concat(parts, ",") .. "}#" .. rawlen(value)
	elseif kind == "table" or kind == "function" or kind == "thread" or kind == "userdata" then
		return kind
	end
	return tostring(value)
end

local function say(...)
	local parts = {}
	for i = 1, select("#", ...) do
		parts[i] = show((select(i, ...)))
	end
	print(table.concat(parts, " "))
	return ...
end

local function try(...)
	say(pcall(...))
end

-- Hides its arguments from constant folding.
local function id(...)
	return ...
end

local function all(step, state, key)
	local left = 12
	for a, b, c in step, state, key do
		say(a, b, c)
		left -= 1
		if left == 0 then
			break
		end
	end
end

local function program(number, body)
	print("program " .. number)
	math.randomseed(number)
	try(body, 1, nil, "v")
end
