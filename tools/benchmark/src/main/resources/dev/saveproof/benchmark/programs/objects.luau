--!strict
-- Methods and fields of objects with metatables.
local Wallet = {}
Wallet.__index = Wallet

type Fields = { owner: number, coins: number, spent: number, history: { { amount: number } } }
type Wallet = typeof(setmetatable({} :: Fields, Wallet))

function Wallet.new(owner: number): Wallet
	return setmetatable({ owner = owner, coins = 0, spent = 0, history = {} }, Wallet)
end

function Wallet.earn(self: Wallet, amount: number)
	self.coins += amount
end

function Wallet.spend(self: Wallet, amount: number): boolean
	if self.coins < amount then
		return false
	end
	self.coins -= amount
	self.spent += amount
	table.insert(self.history, { amount = amount })
	return true
end

return function()
	local total = 0
	for owner = 1, 10_000 do
		local wallet = Wallet.new(owner)
		for turn = 1, 100 do
			wallet:earn(turn)
			wallet:spend(300)
		end
		total += wallet.spent + #wallet.history
	end
	return total
end
