--!strict
-- Stands in for the Promise library when its package is not installed: the members that games
-- commonly use. An executor runs at once on a thread of its own, and its error is a rejection.
type Promise = any
type Callback = (...any) -> ...any

local Promise: any = { Status = { Started = "Started", Resolved = "Resolved", Rejected = "Rejected", Cancelled = "Cancelled" } }
local methods: any = {}
local class = { __index = methods }

function Promise.is(value: any): boolean
	return type(value) == "table" and getmetatable(value) == class
end

local function whenSettled(promise: Promise, listener: () -> ())
	if promise.status == "Started" then
		table.insert(promise.listeners, listener)
	else
		task.spawn(listener)
	end
end

local function valuesOf(promise: Promise): ...any
	return table.unpack(promise.values, 1, promise.values.n)
end

local function settle(promise: Promise, status: string, ...: any)
	if promise.status ~= "Started" then
		return
	end
	local inner = ...
	if status == "Resolved" and Promise.is(inner) then
		whenSettled(inner, function()
			settle(promise, inner.status, valuesOf(inner))
		end)
		return
	end
	promise.status, promise.values = status, table.pack(...)
	for _, listener in promise.listeners do
		task.spawn(listener)
	end
end

local function pending(): Promise
	return setmetatable({ status = "Started", listeners = {}, values = { n = 0 } }, class)
end

local function settleWithOutcome(promise: Promise, ok: boolean, ...: any)
	settle(promise, if ok then "Resolved" else "Rejected", ...)
end

local function start(spawn: any, executor: Callback): Promise
	local promise = pending()
	local function settler(status: string)
		return function(...: any)
			settle(promise, status, ...)
		end
	end
	local function onCancel(hook: Callback?): boolean
		promise.onCancel = hook or promise.onCancel
		return promise.status == "Cancelled"
	end
	promise.thread = spawn(function()
		local ok, problem = pcall(executor, settler("Resolved"), settler("Rejected"), onCancel)
		if not ok then
			settle(promise, "Rejected", problem)
		end
	end)
	return promise
end

function Promise.new(executor: Callback): Promise
	return start(task.spawn, executor)
end

function Promise.defer(executor: Callback): Promise
	return start(task.defer, executor)
end

Promise.async = Promise.defer

function Promise.resolve(...: any): Promise
	local promise = pending()
	settle(promise, "Resolved", ...)
	return promise
end

function Promise.reject(...: any): Promise
	local promise = pending()
	settle(promise, "Rejected", ...)
	return promise
end

function Promise.try(callback: Callback, ...: any): Promise
	return Promise.resolve(...):andThen(callback)
end

function Promise.promisify(callback: Callback): Callback
	return function(...: any)
		return Promise.try(callback, ...)
	end
end

function Promise.delay(seconds: number): Promise
	return Promise.new(function(resolve)
		resolve(task.wait(seconds))
	end)
end

local function gather(promises: { Promise }, stopsAtRejection: boolean): Promise
	local all, results, left = pending(), {}, #promises
	for index, promise in promises do
		whenSettled(promise, function()
			if stopsAtRejection and promise.status ~= "Resolved" then
				settle(all, promise.status, valuesOf(promise))
			end
			results[index] = if stopsAtRejection then promise.values[1] else promise.status
			left -= 1
			if left == 0 then
				settle(all, "Resolved", results)
			end
		end)
	end
	return if #promises == 0 then Promise.resolve({}) else all
end

function Promise.all(promises: { Promise }): Promise
	return gather(promises, true)
end

function Promise.allSettled(promises: { Promise }): Promise
	return gather(promises, false)
end

function Promise.race(promises: { Promise }): Promise
	local first = pending()
	for _, promise in promises do
		whenSettled(promise, function()
			settle(first, promise.status, valuesOf(promise))
		end)
	end
	return first
end

local function retry(callback: Callback, times: number, seconds: number?, ...: any): Promise
	local arguments = table.pack(...)
	return Promise.resolve(callback(...)):catch(function(...: any)
		if times <= 0 then
			return Promise.reject(...)
		elseif seconds then
			task.wait(seconds)
		end
		return retry(callback, times - 1, seconds, table.unpack(arguments, 1, arguments.n))
	end)
end

Promise.retryWithDelay = retry

function Promise.retry(callback: Callback, times: number, ...: any): Promise
	return retry(callback, times, nil, ...)
end

function methods.andThen(self: Promise, onResolved: Callback?, onRejected: Callback?): Promise
	local following = pending()
	whenSettled(self, function()
		local handler = if self.status == "Resolved" then onResolved else onRejected
		if handler and self.status ~= "Cancelled" and following.status == "Started" then
			settleWithOutcome(following, pcall(handler, valuesOf(self)))
		else
			settle(following, self.status, valuesOf(self))
		end
	end)
	return following
end

function methods.catch(self: Promise, onRejected: Callback): Promise
	return self:andThen(nil, onRejected)
end

function methods.andThenCall(self: Promise, callback: Callback, ...: any): Promise
	local arguments = table.pack(...)
	return self:andThen(function()
		return callback(table.unpack(arguments, 1, arguments.n))
	end)
end

function methods.andThenReturn(self: Promise, ...: any): Promise
	return self:andThenCall(select, 1, ...)
end

function methods.tap(self: Promise, callback: Callback): Promise
	return self:andThen(function(...: any)
		return Promise.try(callback, ...):andThenReturn(...)
	end)
end

function methods.finally(self: Promise, callback: Callback): Promise
	local following = pending()
	whenSettled(self, function()
		settle(following, "Resolved", Promise.try(callback, self.status):andThenReturn(self))
	end)
	return following
end

function methods.timeout(self: Promise, seconds: number, problem: any): Promise
	return Promise.race({ self, Promise.delay(seconds):andThenCall(Promise.reject, problem or "Timed out") })
end

function methods.cancel(self: Promise)
	if self.status == "Started" then
		settle(self, "Cancelled")
		local hook: Callback? = self.onCancel
		if hook then
			hook()
		end
		if self.thread and coroutine.status(self.thread) == "suspended" then
			task.cancel(self.thread)
		end
	end
end

function methods.getStatus(self: Promise): string
	return self.status
end

function methods.awaitStatus(self: Promise): (string, ...any)
	if self.status == "Started" then
		local waiting = coroutine.running()
		whenSettled(self, function()
			task.spawn(waiting)
		end)
		coroutine.yield()
	end
	return self.status, valuesOf(self)
end

function methods.await(self: Promise): (boolean, ...any)
	return self:awaitStatus() == "Resolved", valuesOf(self)
end

function methods.expect(self: Promise): ...any
	if not self:await() then
		error(self.values[1] or "the promise was rejected", 2)
	end
	return valuesOf(self)
end

return Promise
