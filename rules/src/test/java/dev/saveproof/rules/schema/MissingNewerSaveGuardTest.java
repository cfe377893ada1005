package dev.saveproof.rules.schema;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class MissingNewerSaveGuardTest {
  private final RuleTester rule = RuleTester.of(new MissingNewerSaveGuard());

  @Test
  void aWarningIsNoGuard() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: missing-newer-save-guard
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          if data.version > 2 then warn("newer save") end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aKickAfterWhichLeavingSavesIsNoGuard() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: missing-newer-save-guard
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          if data.version > 2 then player:Kick() end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aCheckAfterTheStampSeesNothing() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: missing-newer-save-guard
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          data.version = 2
          if data.version > 2 then return end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void startingAfreshOnAnyOtherVersionWipesANewerSave() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: missing-newer-save-guard
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          if data.version ~= 2 then data = { version = 2, coins = 0 } end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aWriteThatWrapsTheDataStampsIt() {
    rule.script(
            Snippets.SERVICES
                + "local sessions = {}\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: missing-newer-save-guard
          if not ok then return end
          sessions[player] = if data then data.payload else { coins = 0 }
        end)
        """
                + """
        Players.PlayerRemoving:Connect(function(player)
          pcall(store.SetAsync, store, player.UserId, { schemaVersion = 3, payload = sessions[player] })
        end)
        """)
        .verify();
  }

  @Test
  void refusingAnyOtherVersionIsAGuard() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          if data.version < 2 then data.version = 2 end
          if data.version ~= 2 then return player:Kick() end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aSessionThatIsNeverSavedIsAGuard() {
    rule.script(
            Snippets.SERVICES
                + "local sessions = {}\n"
                + "local readOnly = {}\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          readOnly[player] = data.version > 2
          sessions[player] = data
        end)
        """
                + """
        Players.PlayerRemoving:Connect(function(player)
          if sessions[player] and not readOnly[player] then
            pcall(store.SetAsync, store, player.UserId, sessions[player])
          end
        end)
        """)
        .verify();
  }

  @Test
  void aTransformThatCancelsIsAGuard() {
    rule.script(
            Snippets.SERVICES
                + "local sessions = {}\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          data.version = 2
          sessions[player] = data
        end)
        """
                + """
        Players.PlayerRemoving:Connect(function(player)
          local data = sessions[player]
          if not data then return end
          pcall(store.UpdateAsync, store, player.UserId, function(stored)
            if stored and stored.version > data.version then return nil end
            return data
          end)
        end)
        """)
        .verify();
  }

  @Test
  void aTransformThatKeepsTheStoredSaveIsAGuard() {
    rule.script(
            Snippets.SERVICES
                + "local sessions = {}\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          data.version = 2
          sessions[player] = data
        end)
        """
                + """
        Players.PlayerRemoving:Connect(function(player)
          local data = sessions[player]
          if not data then return end
          pcall(store.UpdateAsync, store, player.UserId, function(stored)
            return if stored and (stored.version or 0) > 2 then stored else data
          end)
        end)
        """)
        .verify();
  }

  @Test
  void aGuardSeesTheVersionThroughAMerge() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          local merged = { version = 2, coins = 0 }
          for field, value in data or {} do merged[field] = value end
          if merged.version > 2 then return player:Kick() end
          sessions[player] = merged
        end)
        """)
        .verify();
  }

  @Test
  void theCurrentVersionMayBeTheNumberOfSteps() {
    rule.script(
            Snippets.TABLE_SAVE
                + "local steps = { print, print }\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          if data.version > #steps then return player:Kick() end
          data.version = #steps
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aVersionInTheMetadataIsGuardedThere() {
    rule.script(
            Snippets.SERVICES
                + "local sessions = {}\n"
                + Snippets.JOIN
                + """
        Players.PlayerRemoving:Connect(function(player)
          pcall(store.UpdateAsync, store, player.UserId, function(_, info)
            if info and info:GetMetadata().version > 2 then return nil end
            return sessions[player], { player.UserId }, { version = 2 }
          end)
        end)
        """)
        .verify();
  }

  @Test
  void aListOfSupportedVersionsIsAGuard() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          if not table.find({ 1, 2 }, data.version) then return player:Kick() end
          data.version = 2
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aMissingDecoderIsAGuard() {
    rule.script(
            Snippets.TABLE_SAVE
                + "local decoders = { print, print }\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          if not decoders[data.version] then return player:Kick() end
          data.version = 2
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aCountOfWritesIsNoSchema() {
    rule.script(
            Snippets.SERVICES
                + "local sessions = {}\n"
                + Snippets.JOIN
                + """
        Players.PlayerRemoving:Connect(function(player)
          local data = sessions[player]
          if not data then return end
          pcall(store.UpdateAsync, store, player.UserId, function(stored)
            data.version = (if stored then stored.version else 0) + 1
            return data
          end)
        end)
        """)
        .verify();
  }

  @Test
  void aCountInMemoryIsNoSchemaEither() {
    rule.script(
            Snippets.SERVICES
                + "local sessions = {}\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 2, coins = 0 }
          print(data.version)
          sessions[player] = data
        end)
        """
                + """
        Players.PlayerRemoving:Connect(function(player)
          sessions[player].version += 1
          pcall(store.SetAsync, store, player.UserId, sessions[player])
        end)
        """)
        .verify();
  }

  @Test
  void aTutorialsVersionIsNoSchema() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { tutorialVersion = 0 }
          if data.tutorialVersion < 2 then data.tutorialVersion = 2 end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aSaveWithoutVersionsHasNothingToGuard() {
    rule.script(Snippets.SESSIONS).verify();
  }

  @Test
  void anotherModuleMakesTheEnvelope() {
    rule.file(
            "Envelope.luau", "return function(data) return { schemaVersion = 2, data = data } end")
        .script(
            Snippets.SERVICES
                +
"""
local wrap = require(script.Parent.Envelope)
local sessions = {}
Players.PlayerAdded:Connect(function(player)
  local ok, record = pcall(store.GetAsync, store, player.UserId) -- expect: missing-newer-save-guard
  if ok then sessions[player] = if record then record.data else { coins = 0 } end
end)
Players.PlayerRemoving:Connect(function(player)
  pcall(store.SetAsync, store, player.UserId, wrap(sessions[player]))
end)
""")
        .verify();
  }
}
