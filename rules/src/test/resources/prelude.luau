local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("Coins")
local coins = {}
local function load(player)
  local ok, saved = pcall(store.GetAsync, store, player.UserId)
  if ok then coins[player] = saved or 0 else player:Kick("Please rejoin.") end
end
local function save(player, value)
  value = value or coins[player]
  if value == nil then return false end
  local ok, problem = pcall(store.SetAsync, store, player.UserId, value)
  if not ok then warn(problem) end
  return ok
end
