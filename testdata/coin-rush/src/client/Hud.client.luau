--!strict
local player = game:GetService("Players").LocalPlayer

local screen = Instance.new("ScreenGui")
local label = Instance.new("TextLabel")
label.Size = UDim2.fromOffset(160, 40)
label.Parent = screen
screen.Parent = player:WaitForChild("PlayerGui")

local function refresh()
	label.Text = `{player:GetAttribute("Coins") or 0} coins`
end

player:GetAttributeChangedSignal("Coins"):Connect(refresh)
refresh()
