--!strict
-- This does not parse, so nobody can tell whether it saves at shutdown.
game:BindToClose(function()
