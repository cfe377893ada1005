--!strict
-- Holds in every scenario. The tests break it in one place at a time.
local MarketplaceService = game:GetService("MarketplaceService")
local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Saves")

local VERSION = 2
local LOCK_SECONDS = 300
local COIN_PACK = 1234567

type Save = { version: number, coins: number, receipts: { [string]: boolean }, lock: any }
type Session = { key: string, token: string, save: Save, writing: boolean }

local sessions: { [Player]: Session } = {}
local busy = 0
local visits = 0

local function update(key: string, transform: (Save?) -> Save?): Save?
	for attempt = 1, 4 do
		local ok, result = pcall(store.UpdateAsync, store, key, transform)
		if ok then
			return result
		end
		task.wait(attempt)
	end
	return nil
end

local function write(session: Session, isFinal: boolean): boolean
	busy += 1
	while session.writing do
		task.wait(0.1)
	end
	session.writing = true
	local written = update(session.key, function(stored)
		if not (stored and stored.lock and stored.lock.token == session.token) then
			return nil
		end
		session.save.lock = if isFinal then nil else { token = session.token, at = os.time() }
		return session.save
	end)
	session.writing = false
	busy -= 1
	return written ~= nil
end

local function acquire(key: string, token: string): Save?
	return update(key, function(stored)
		local save: Save = stored or { version = VERSION, coins = 0, receipts = {}, lock = nil }
		if save.version > VERSION then
			return nil
		end
		if save.lock and save.lock.token ~= token and os.time() - save.lock.at < LOCK_SECONDS then
			return nil
		end
		save.version = VERSION
		save.lock = { token = token, at = os.time() }
		return save
	end)
end

local function release(player: Player)
	local session = sessions[player]
	sessions[player] = nil
	if session then
		write(session, true)
	end
end

Players.PlayerAdded:Connect(function(player)
	visits += 1
	local key, token = `player_{player.UserId}`, `{game.JobId}/{visits}`
	local save = acquire(key, token)
	if not save then
		task.wait(8)
		save = acquire(key, token)
	end
	if not save then
		player:Kick("Please rejoin.")
		return
	end
	sessions[player] = { key = key, token = token, save = save, writing = false }
	if not player.Parent then
		release(player)
	end
	while task.wait(120) and sessions[player] do
		write(sessions[player], false)
	end
end)

Players.PlayerRemoving:Connect(release)

game:BindToClose(function()
	for _, player in Players:GetPlayers() do
		task.spawn(release, player)
	end
	while busy > 0 do
		task.wait(0.1)
	end
end)

MarketplaceService.ProcessReceipt = function(receipt)
	local player = Players:GetPlayerByUserId(receipt.PlayerId)
	local session = player and sessions[player]
	if not session or receipt.ProductId ~= COIN_PACK then
		return Enum.ProductPurchaseDecision.NotProcessedYet
	end
	if not session.save.receipts[receipt.PurchaseId] then
		session.save.receipts[receipt.PurchaseId] = true
		session.save.coins += 250
	end
	if not write(session, false) then
		return Enum.ProductPurchaseDecision.NotProcessedYet
	end
	return Enum.ProductPurchaseDecision.PurchaseGranted
end
