package dev.saveproof.rules.layout;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class TemporaryDataTest {
  private final RuleTester rule = RuleTester.of(new TemporaryData());

  @Test
  void serverIdAsTheScope() {
    rule.script(
            Snippets.SERVICES
                + """
            local rounds = game:GetService("DataStoreService"):GetDataStore("Rounds", game.JobId)
            workspace.Round.Event:Connect(function() rounds:IncrementAsync("Played") end) -- expect: temporary-data
            """)
        .verify();
  }

  @Test
  void serverIdWithAFallbackForStudio() {
    rule.script(
            Snippets.SERVICES
                + """
            local id = if game.JobId == "" then "studio" else game.JobId
            store:UpdateAsync(("s_%s"):format(id), function() return os.time() end) -- expect: temporary-data
            """)
        .verify();
  }

  @Test
  void whoIsOnline() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function(p) pcall(store.SetAsync, store, p.UserId, game.JobId) end) -- expect: temporary-data
            Players.PlayerRemoving:Connect(function(p) pcall(store.RemoveAsync, store, p.UserId) end)
            """)
        .verify();
  }

  @Test
  void invitationThatExpires() {
    rule.script(
            Snippets.SERVICES
                + """
            workspace.Invite.Event:Connect(function(from, to)
              store:SetAsync(to.UserId, { from = from.UserId, expiresAt = os.time() + 2 * 60 }) -- expect: temporary-data
            end)
            """)
        .verify();
  }

  @Test
  void banThatLastsAWeek() {
    rule.script(
            Snippets.SERVICES
                + """
            workspace.Ban.Event:Connect(function(p) store:SetAsync(p.UserId, { expires = os.time() + 604800 }) end)
            """)
        .verify();
  }

  @Test
  void serverIdOnlyMakesALogKeyUnique() {
    rule.script(
            Snippets.SERVICES
                + """
            workspace.Report.Event:Connect(function(text) store:SetAsync(game.JobId .. os.time(), text) end)
            """)
        .verify();
  }

  @Test
  void privateServerKeepsItsWorld() {
    rule.script(
            Snippets.SERVICES
                + """
            game:BindToClose(function() store:SetAsync(game.PrivateServerId, { day = 3 }) end)
            """)
        .verify();
  }

  @Test
  void lockInsideASave() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function(p)
              store:UpdateAsync(p.UserId, function(old)
                return { data = old and old.data, server = game.JobId, expires = os.time() + 300 }
              end)
            end)
            """)
        .verify();
  }

  @Test
  void aSharedListOfServers() {
    rule.script(
            Snippets.SERVICES
                +
"""
while task.wait(60) do
  store:UpdateAsync("Servers", function(servers) -- expect: temporary-data
    servers = servers or {}
    servers[game.JobId] = #Players:GetPlayers()
    return servers
  end)
end
""")
        .verify();
  }
}
