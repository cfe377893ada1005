--!strict
if workspace != nil then
	print("unreachable")
end
