package dev.saveproof.rules.failure;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class NonIdempotentRetryTest {
  private final RuleTester rule = RuleTester.of(new NonIdempotentRetry());

  @Test
  void sum() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    return (old or 0) + amount -- expect: non-idempotent-retry
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void balanceCheckIsNoId() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    if old.coins < amount then return nil end
                    old.coins -= amount -- expect: non-idempotent-retry
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void appendByLength() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    old[#old + 1] = amount -- expect: non-idempotent-retry
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void idIsStoredAndNeverSought() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    old.coins += amount -- expect: non-idempotent-retry
                    old.lastId = id
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void countByItem() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    old[id] = (old[id] or 0) + 1 -- expect: non-idempotent-retry
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void idIsMadeAnewOnEachAttempt() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    local fresh = game:GetService("HttpService"):GenerateGUID()
                    if old.seen[fresh] then return nil end
                    old.seen[fresh] = true
                    old.coins += amount -- expect: non-idempotent-retry
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void readAndWriteInsideTheRetry() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                Players.PlayerAdded:Connect(function(player)
                  retry(function()
                    local visits = store:GetAsync(player.UserId) or 0
                    store:SetAsync(player.UserId, visits + 1) -- expect: non-idempotent-retry
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void appendsText() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    return (old or "") .. id -- expect: non-idempotent-retry
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void lookUpIsForADefault() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    if not old[id] then old[id] = 0 end
                    old[id] += 1 -- expect: non-idempotent-retry
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void idAsAKey() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    if old.seen[id] then return nil end
                    old.seen[id] = true
                    old.coins += amount
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void searchesTheList() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    for _, gift in old do
                      if gift.id == id then return nil end
                    end
                    table.insert(old, { id = id })
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void onceADay() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    if os.time() - old.at < 86400 then return nil end
                    old.at = os.time()
                    old.coins += 100
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void onceForGood() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    if old.claimed then return nil end
                    old.claimed = true
                    old.coins += 100
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void keepsTheHighest() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    return math.max(old or 0, amount + 1)
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void recountsFromTheList() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                game.ServerStorage.Paid.Event:Connect(function(key, amount, id)
                  retry(store.UpdateAsync, store, key, function(old)
                    local total = 0
                    for _, item in old.items do total += item.price end
                    old.worth = total
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void revisionOfAPlayerSave() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  retry(store.UpdateAsync, store, player.UserId, function(old)
                    return { coins = data.coins, revision = (old and old.revision or 0) + 1 }
                  end)
                end)
                """)
        .verify();
  }
}
