--!strict
-- This does not parse, and is excluded.
local = 1
