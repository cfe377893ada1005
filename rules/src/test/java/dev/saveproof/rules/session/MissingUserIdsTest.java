package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.JOIN;
import static dev.saveproof.rules.Snippets.LEAVE;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.mark;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class MissingUserIdsTest {
  private final RuleTester rule = RuleTester.of(new MissingUserIds());

  @Test
  void setWithTwoArguments() {
    rule.script(SERVICES + mark(SAVE, "SetAsync", "expect: missing-user-ids") + JOIN + LEAVE)
        .verify();
  }

  @Test
  void emptyList() {
    rule.script(
            SERVICES
                + "local sessions = {}\n"
                + JOIN
                + """
                Players.PlayerRemoving:Connect(function(player)
                  store:SetAsync(player.UserId, sessions[player], {}) -- expect: missing-user-ids
                end)
                """)
        .verify();
  }

  @Test
  void helperThatDropsTheIds() {
    rule.script(
            SERVICES
                + "local sessions = {}\n"
                + JOIN
                + """
                local function write(key, value) return store:SetAsync(key, value) end -- expect: missing-user-ids
                Players.PlayerRemoving:Connect(function(player) write(player.UserId, sessions[player], { player.UserId }) end)
                """)
        .verify();
  }

  @Test
  void optionalIdsThatTheCallerLeavesOut() {
    rule.script(
            SERVICES
                + "local sessions = {}\n"
                + JOIN
                + """
                local function write(key, value, ids) return store:SetAsync(key, value, ids) end -- expect: missing-user-ids
                Players.PlayerRemoving:Connect(function(player) write(player.UserId, sessions[player]) end)
                """)
        .verify();
  }

  @Test
  void idsPassedOnThroughVarargs() {
    rule.script(
            SERVICES
                + "local sessions = {}\n"
                + JOIN
                + """
                local function request(method, ...) return pcall(store[method], store, ...) end
                Players.PlayerRemoving:Connect(function(player)
                  request("SetAsync", player.UserId, sessions[player], { player.UserId })
                end)
                """)
        .verify();
  }

  @Test
  void listFilledByInsertion() {
    rule.script(
            SERVICES
                + "local sessions = {}\n"
                + JOIN
                + """
                Players.PlayerRemoving:Connect(function(player)
                  local ids = {}
                  table.insert(ids, player.UserId)
                  store:SetAsync(player.UserId, sessions[player], ids)
                end)
                """)
        .verify();
  }

  @Test
  void transformThatKeepsTheKeysIds() {
    rule.script(
            SERVICES
                + "local sessions = {}\n"
                + JOIN
                + """
                Players.PlayerRemoving:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old, info)
                    if old and old.version > sessions[player].version then return nil end
                    return sessions[player], info and info:GetUserIds() or { player.UserId }
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void wrapperThatKeepsOnlyTheTransformsFirstResult() {
    rule.script(
            SERVICES
                + "local sessions = {}\n"
                + JOIN
                + """
                local function update(key, transform)
                  return store:UpdateAsync(key, function(old) -- expect: missing-user-ids
                    local new = transform(old)
                    return new
                  end)
                end
                Players.PlayerRemoving:Connect(function(player)
                  update(player.UserId, function() return sessions[player], { player.UserId } end)
                end)
                """)
        .verify();
  }

  @Test
  void recordThatIsNoPlayerSave() {
    rule.script(
            SERVICES
                + """
                game.ServerStorage.Ban.Event:Connect(function(player) store:SetAsync(player.UserId, true) end)
                """)
        .verify();
  }
}
