--!strict
return table.freeze({
	AUTOSAVE_SECONDS = 120,
	COIN_COUNT = 20,
	COIN_VALUE = 5,
	COINS_PER_LEVEL = 100,
	RESPAWN_SECONDS = 10,
})
