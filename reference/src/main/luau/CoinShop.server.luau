--!strict
-- An example of PlayerData: each visit earns 10 coins, and a developer product buys 100.

local MarketplaceService = game:GetService("MarketplaceService")
local Players = game:GetService("Players")

local PlayerData = require(script.Parent.PlayerData)

type Receipt = { PlayerId: number, ProductId: number, PurchaseId: string }

-- What each product grants, by its id on the Creator Dashboard. A grant must not yield.
local PRODUCTS: { [number]: (data: PlayerData.Data) -> () } = {
	[1234567] = function(data: PlayerData.Data)
		data.Coins += 100
	end,
}

local function welcome(player: Player)
	local data = PlayerData.waitFor(player)
	if data then
		data.Coins += 10
		print(`{player.Name} has {data.Coins} coins`)
	end
end

Players.PlayerAdded:Connect(welcome)
for _, player in Players:GetPlayers() do
	task.spawn(welcome, player)
end

-- A game can have only one of these. Roblox offers an unprocessed receipt again at the next join.
MarketplaceService.ProcessReceipt = function(receipt: Receipt)
	local grant = PRODUCTS[receipt.ProductId]
	if not grant then
		warn(`[CoinShop] product {receipt.ProductId} is not in PRODUCTS`)
	elseif PlayerData.purchase(receipt.PlayerId, receipt.PurchaseId, grant) then
		return Enum.ProductPurchaseDecision.PurchaseGranted
	end
	return Enum.ProductPurchaseDecision.NotProcessedYet
end
