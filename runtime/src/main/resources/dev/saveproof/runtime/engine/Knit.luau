--!strict
-- Stands in for the server side of the Knit framework when its package is not installed.
-- It only registers and starts services, and has no say in how anything is saved.
local util: Instance = ...

type Service = { [string]: any }

local Knit = { Util = util }
local services: { Service } = {}
local remotes = Instance.new("Folder")
local hasStarted = false

-- Enough of a promise for code that waits for the start.
local started: { [string]: any } = {}

function started.await(): boolean
	while not hasStarted do
		task.wait()
	end
	return true
end

function started.andThen(_, callback: () -> ())
	task.spawn(function()
		started.await()
		callback()
	end)
	return started
end

function started.catch()
	return started
end

started.expect = started.await
started.finally = started.andThen

local function ignore() end

function Knit.CreateSignal()
	local remote = Instance.new("RemoteEvent", remotes)
	return {
		Connect = function(_, handler: (...any) -> ())
			return remote.OnServerEvent:Connect(handler)
		end,
		Fire = ignore,
		FireAll = ignore,
		FireExcept = ignore,
		FireFilter = ignore,
		FireFor = ignore,
	}
end

Knit.CreateUnreliableSignal = Knit.CreateSignal

function Knit.CreateProperty(shared: any)
	local own: { [Player]: any } = {}
	return {
		Get = function()
			return shared
		end,
		Set = function(_, value: any)
			shared = value
			table.clear(own)
		end,
		GetFor = function(_, player: Player)
			return if own[player] == nil then shared else own[player]
		end,
		SetFor = function(_, player: Player, value: any)
			own[player] = value
		end,
		ClearFor = function(_, player: Player)
			own[player] = nil
		end,
	}
end

function Knit.CreateService(service: Service): Service
	service.Client = service.Client or {}
	service.Client.Server = service
	table.insert(services, service)
	return service
end

function Knit.GetService(name: string): Service
	for _, service in services do
		if service.Name == name then
			return service
		end
	end
	error(`Could not find service "{name}"`, 2)
end

local function requireAll(instances: { Instance }): { any }
	local results = {}
	for _, instance in instances do
		if instance:IsA("ModuleScript") then
			table.insert(results, require(instance :: any))
		end
	end
	return results
end

function Knit.AddServices(parent: Instance)
	return requireAll(parent:GetChildren())
end

function Knit.AddServicesDeep(parent: Instance)
	return requireAll(parent:GetDescendants())
end

local function exposeMethods(service: Service)
	for name, method in service.Client do
		if type(method) == "function" then
			local remote = Instance.new("RemoteFunction", remotes)
			remote.Name = name
			remote.OnServerInvoke = function(player: Player, first: any)
				return method(service.Client, player, first)
			end
		end
	end
end

function Knit.Start()
	local initialising = #services
	for _, service in services do
		exposeMethods(service)
		task.spawn(function()
			(service.KnitInit or ignore)(service)
			initialising -= 1
		end)
	end
	task.spawn(function()
		while initialising > 0 do
			task.wait()
		end
		for _, service in services do
			task.spawn(service.KnitStart or ignore, service)
		end
		hasStarted = true
	end)
	return started
end

function Knit.OnStart()
	return started
end

return Knit
