--!strict
-- Loads, locks and saves each player's data, from the moment a server script first requires it.
-- Installed by `saveproof init`. It is yours to edit; run `saveproof verify` when you have.

local DataStoreService = game:GetService("DataStoreService")
local HttpService = game:GetService("HttpService")
local Players = game:GetService("Players")

-- Your game's data -------------------------------------------------------------------------------

-- Numbers, strings, booleans, arrays, and tables with string keys.
export type Data = {
	Coins: number,
}

-- What a new player has. A field that you add at this level is added to older saves as they load.
local DEFAULTS: Data = {
	Coins = 0,
}

-- To rename or reshape a field, append a step: step N turns version N into version N + 1.
-- Never remove or reorder the steps of a published game.
local MIGRATIONS: { (data: any) -> () } = {}

-- Settings ---------------------------------------------------------------------------------------

local VERSION = #MIGRATIONS + 1
local AUTOSAVE_SECONDS = 60 -- Each autosave renews the lock.
local LOCK_SECONDS = 180 -- After this long without renewal, a lock counts as a crashed server's.
local LOCK_WAIT_SECONDS = 45 -- How long a joining player waits for their last session to end.
local ATTEMPTS = 5
local FINAL_ATTEMPTS = 40 -- About four minutes, since no later save will make up for this one.
local MAX_BACKOFF_SECONDS = 8
local RECEIPTS_KEPT = 200

local MESSAGES: { [string]: string } = {
	failed = "Your data could not be loaded. It is safe; please rejoin in a moment.",
	locked = "Your data is still open on another server. Please rejoin in a few minutes.",
	newer = "This server is out of date. Please rejoin to get an updated one.",
	unreadable = "Your data could not be read, and was left as it is. Please tell the developer.",
	lost = "Your data was opened on another server. Please rejoin.",
	closing = "This server is closing. Please rejoin.",
}

-- Requests ---------------------------------------------------------------------------------------

-- What is stored under a player's key.
type Save = {
	Version: number,
	Data: Data,
	Receipts: { string },
	Lock: { SessionId: string, Time: number }?,
	ReleasedBy: string?,
}

type Session = {
	id: string,
	userId: number,
	save: Save?, -- Set only by a load that succeeded, so nothing else can be written.
	busy: boolean,
	ended: boolean,
}

local store = DataStoreService:GetDataStore("PlayerRecords")
local sessions: { [Player]: Session } = {}
local unreleased = 0 -- Counts the sessions of players who have left, too.
local closing = false

local function keyOf(userId: number): string
	return `User_{userId}`
end

local function log(userId: number, message: string)
	warn(`[PlayerData] {keyOf(userId)}: {message}`)
end

local function copy(value: any): any
	if type(value) ~= "table" then
		return value
	end
	local result = {}
	for key, item in value do
		result[key] = copy(item)
	end
	return result
end

-- A request that failed may have been applied all the same, so each must be safe to repeat.
local function retry(userId: number, attempts: number, request: () -> any): (boolean, any)
	for attempt = 1, attempts do
		local ok, result = pcall(request)
		if ok then
			return true, result
		end
		log(userId, `attempt {attempt} of {attempts} failed: {result}`)
		if attempt < attempts then
			local backoff = math.min(2 ^ (attempt - 1), MAX_BACKOFF_SECONDS)
			task.wait(backoff * (0.5 + math.random() / 2))
		end
	end
	return false, nil
end

-- Stores what `change` returns, or gives the reason why not. A session's updates take turns.
-- `change` may run several times, so it must not yield or alter anything but its argument.
local function update(
	session: Session,
	attempts: number,
	change: (stored: any) -> (Save?, string?)
): (Save?, string?)
	while session.busy do
		task.wait()
	end
	session.busy = true
	local refusal: string? = nil
	local ok, written = retry(session.userId, attempts, function()
		refusal = nil
		local result = store:UpdateAsync(keyOf(session.userId), function(stored, info)
			local save, reason = change(stored)
			refusal = reason
			local userIds = if info then info:GetUserIds() else {}
			if not table.find(userIds, session.userId) then
				table.insert(userIds, session.userId)
			end
			return save, userIds, if info then info:GetMetadata() else nil
		end)
		assert(result or refusal, "the transform did not finish")
		return result
	end)
	session.busy = false
	if not ok then
		return nil, "failed"
	elseif refusal then
		return nil, refusal
	end
	return written, nil
end

-- Sessions ---------------------------------------------------------------------------------------

local function newSession(userId: number): Session
	unreleased += 1
	-- The JobId would not do: a player can rejoin this server before their last save has landed.
	local id = HttpService:GenerateGUID(false)
	return { id = id, userId = userId, save = nil, busy = false, ended = false }
end

-- Why this code must leave a stored value alone, if it must.
local function objectionTo(stored: any): string?
	if type(stored) ~= "table" or type(stored.Version) ~= "number" then
		return "unreadable"
	elseif stored.Version > VERSION then
		return "newer"
	elseif type(stored.Data) ~= "table" or type(stored.Receipts) ~= "table" then
		return "unreadable"
	end
	return nil
end

-- Reads the save and takes its lock, in one request.
local function claim(session: Session): (Save?, string?)
	return update(session, ATTEMPTS, function(stored: any): (Save?, string?)
		if stored == nil then
			stored = { Version = VERSION, Data = copy(DEFAULTS), Receipts = {} }
		end
		local objection = objectionTo(stored)
		if objection then
			return nil, objection
		end
		local lock = stored.Lock
		if lock and lock.SessionId ~= session.id and os.time() - lock.Time < LOCK_SECONDS then
			return nil, "locked"
		end
		stored.Lock = { SessionId = session.id, Time = os.time() }
		return stored, nil
	end)
end

-- Brings a save up to date and makes it the session's. Fails if a migration does.
local function adopt(session: Session, save: Save): boolean
	local ok, problem = pcall(function(): any
		local data: any = save.Data
		for version = save.Version, VERSION - 1 do
			MIGRATIONS[version](data)
		end
		for field, default in DEFAULTS :: any do
			if data[field] == nil then
				data[field] = copy(default)
			end
		end
		return nil
	end)
	if ok then
		session.save = save
	else
		log(session.userId, `cannot migrate from version {save.Version}: {problem}`)
	end
	return ok
end

-- Stores the data as it is when the request runs, and renews or releases the lock.
local function write(session: Session, attempts: number, releasing: boolean): (boolean, string?)
	local written, problem = update(session, attempts, function(stored: any): (Save?, string?)
		local lock = type(stored) == "table" and stored.Lock
		if type(lock) ~= "table" or lock.SessionId ~= session.id then
			local wasOurs = type(stored) == "table" and stored.ReleasedBy == session.id
			return nil, if wasOurs then "released" else "lost"
		end
		local save = session.save
		if save then
			stored.Version = VERSION
			stored.Data = copy(save.Data)
			stored.Receipts = copy(save.Receipts)
		end
		if releasing then
			stored.Lock = nil
			stored.ReleasedBy = session.id
		else
			stored.Lock = { SessionId = session.id, Time = os.time() }
		end
		return stored, nil
	end)
	-- A release that finds itself done was applied by an attempt whose answer was lost.
	if written or (releasing and problem == "released") then
		return true, nil
	end
	if session.save and problem ~= "released" then
		log(session.userId, `not saved ({problem})`)
	end
	return false, problem
end

-- Called once for every session, since even a load that failed may have taken the lock.
local function release(session: Session): (boolean, string?)
	local saved, problem = write(session, if session.save then FINAL_ATTEMPTS else ATTEMPTS, true)
	unreleased -= 1
	return saved, problem
end

local function finish(player: Player)
	local session = sessions[player]
	if not session then
		return
	end
	sessions[player] = nil
	session.ended = true
	-- A load that is still under way releases the session when it returns.
	if session.save then
		release(session)
	end
end

local function saveNow(player: Player): boolean
	local session = sessions[player]
	if not session or not session.save then
		return false
	end
	local saved, problem = write(session, ATTEMPTS, false)
	if problem == "lost" and not session.ended then
		task.spawn(finish, player)
		player:Kick(MESSAGES.lost)
	end
	return saved
end

local function start(player: Player)
	if closing then
		player:Kick(MESSAGES.closing)
		return
	elseif sessions[player] then
		return
	end
	local session = newSession(player.UserId)
	sessions[player] = session

	local deadline = os.time() + LOCK_WAIT_SECONDS
	local save, problem = claim(session)
	while problem == "locked" and not session.ended and os.time() < deadline do
		task.wait(2 + 2 * math.random())
		save, problem = claim(session)
	end
	if session.ended then
		release(session)
		return
	end
	if not save or not adopt(session, save) then
		local reason: string = if problem then problem else "unreadable"
		log(session.userId, `not loaded ({reason})`)
		player:Kick(MESSAGES[reason])
		release(session)
		return
	end

	-- Each player has a timer of their own, so that the saves are spread over the minute.
	task.wait(AUTOSAVE_SECONDS * math.random())
	while not session.ended do
		saveNow(player)
		task.wait(AUTOSAVE_SECONDS)
	end
end

-- What your scripts call -------------------------------------------------------------------------

local PlayerData = {}

-- The player's data, to change in place. Nil until it has loaded, and once the session has ended.
function PlayerData.get(player: Player): Data?
	local session = sessions[player]
	return if session and session.save then session.save.Data else nil
end

-- Like `get`, but waits for the load. Nil if the player leaves or is kicked first.
function PlayerData.waitFor(player: Player): Data?
	while not PlayerData.get(player) and player.Parent and not closing do
		task.wait(0.1)
	end
	return PlayerData.get(player)
end

-- Saves ahead of the timer, and tells whether the data is known to be stored. Yields.
function PlayerData.save(player: Player): boolean
	return saveNow(player)
end

-- Runs a grant in full or not at all: one that throws or yields is undone.
local function applyGrant(userId: number, data: any, grant: (data: Data) -> ()): boolean
	local before = copy(data)
	local thread = coroutine.create(grant)
	local ok, problem = coroutine.resume(thread, data)
	if ok and coroutine.status(thread) == "dead" then
		return true
	end
	task.cancel(thread)
	table.clear(data)
	for field, value in before do
		data[field] = value
	end
	log(userId, `a grant was undone: {if ok then "it yielded" else problem}`)
	return false
end

-- Grants a purchase once, and tells whether it is stored. Answer PurchaseGranted only if it is.
function PlayerData.purchase(userId: number, purchaseId: string, grant: (data: Data) -> ()): boolean
	local player = Players:GetPlayerByUserId(userId)
	if not player or not PlayerData.waitFor(player) then
		return false
	end
	local save = sessions[player].save :: Save
	if not table.find(save.Receipts, purchaseId) then
		if not applyGrant(userId, save.Data, grant) then
			return false
		end
		table.insert(save.Receipts, purchaseId)
		if #save.Receipts > RECEIPTS_KEPT then
			table.remove(save.Receipts, 1)
		end
	end
	-- A known id is saved too: the write that should have stored it may have failed.
	return saveNow(player)
end

export type Version = { id: string, time: number }

-- For admins: a save's latest 100 versions, newest first, in Unix seconds. Nil on failure. Yields.
function PlayerData.listVersions(userId: number): { Version }?
	local ok, pages = retry(userId, ATTEMPTS, function()
		return store:ListVersionsAsync(keyOf(userId), Enum.SortDirection.Descending, nil, nil, 100)
	end)
	if not ok then
		return nil
	end
	local versions: { Version } = {}
	for _, info in pages:GetCurrentPage() do
		if not info.IsDeleted then
			table.insert(versions, { id = info.Version, time = info.CreatedTime // 1000 })
		end
	end
	return versions
end

-- For admins: puts an offline player's save back to a listed version, or says why not. Yields.
function PlayerData.restore(userId: number, versionId: string): (boolean, string?)
	local ok, old = retry(userId, ATTEMPTS, function()
		return (store:GetVersionAsync(keyOf(userId), versionId))
	end)
	local objection = if ok then objectionTo(old) else "failed"
	if objection then
		return false, objection
	end
	local session = newSession(userId)
	local current, problem = claim(session)
	if not current or not adopt(session, old) then
		release(session)
		return false, problem or "unreadable"
	end
	return release(session)
end

-- Start-up ---------------------------------------------------------------------------------------

Players.PlayerAdded:Connect(start)
for _, player in Players:GetPlayers() do
	task.spawn(start, player)
end

Players.PlayerRemoving:Connect(function(player: Player)
	-- Deferred, so that your own PlayerRemoving handlers can still change the data.
	task.defer(finish, player)
end)

game:BindToClose(function()
	closing = true
	for player in sessions do
		task.defer(finish, player)
	end
	while unreleased > 0 do
		task.wait(0.1)
	end
end)

return PlayerData
