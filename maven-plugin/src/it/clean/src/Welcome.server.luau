--!strict
game:GetService("Players").PlayerAdded:Connect(function(player: Player)
	print(`Welcome, {player.Name}`)
end)
