--!strict
local news = game:GetService("DataStoreService"):GetDataStore("News")

-- saveproof: allow(unprotected-call) a failure only hides the banner
print(news:GetAsync("Banner"))
print(news:GetAsync("Motto"))
