package dev.saveproof.rules.schema;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class MissingSchemaVersionTest {
  private final RuleTester rule = RuleTester.of(new MissingSchemaVersion());

  @Test
  void aTableWithoutAVersionIsReported() {
    rule.script(
            Snippets.mark(Snippets.TABLE_SAVE, "SetAsync", "expect: missing-schema-version")
                + Snippets.JOIN)
        .verify();
  }

  @Test
  void aVersionBesideTheSaveIsNotInIt() {
    rule.script(
            Snippets.SERVICES
                + "local sessions = {}\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          sessions[player] = { version = 2, data = data or { coins = 0 } }
        end)
        """
                + """
        Players.PlayerRemoving:Connect(function(player)
          pcall(store.SetAsync, store, player.UserId, sessions[player].data) -- expect: missing-schema-version
        end)
        """)
        .verify();
  }

  @Test
  void aTableBuiltFromAttributesIsATable() {
    rule.script(
            Snippets.SERVICES
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          player:SetAttribute("Coins", if data then data.coins else 0)
        end)
        """
                + """
        Players.PlayerRemoving:Connect(function(player)
          pcall(store.SetAsync, store, player.UserId, { coins = player:GetAttribute("Coins") }) -- expect: missing-schema-version
        end)
        """)
        .verify();
  }

  @Test
  void anEncodedTableIsATable() {
    rule.script(
            Snippets.SERVICES
                + "local sessions = {}\n"
                + "local Http = game:GetService(\"HttpService\")\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          sessions[player] = if data then Http:JSONDecode(data) else { coins = 0 }
        end)
        """
                + """
        Players.PlayerRemoving:Connect(function(player)
          pcall(store.SetAsync, store, player.UserId, Http:JSONEncode(sessions[player])) -- expect: missing-schema-version
        end)
        """)
        .verify();
  }

  @Test
  void aShortNameIsAVersion() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          sessions[player] = data or { _v = 3, coins = 0 }
        end)
        """)
        .verify();
  }

  @Test
  void aVersionMayBeNested() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          sessions[player] = data or { meta = { schema = 3 }, coins = 0 }
        end)
        """)
        .verify();
  }

  @Test
  void aVersionMayBeAddedOnLoad() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { coins = 0 }
          data.DataVersion = data.DataVersion or 1
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aVersionMayComeFromATemplateInAModule() {
    rule.file("Template.luau", "return { SchemaVersion = 4, Coins = 0 }")
        .script(
            Snippets.TABLE_SAVE
                + "local Template = require(script.Parent.Template)\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          sessions[player] = data or table.clone(Template)
        end)
        """)
        .verify();
  }

  @Test
  void aVersionMayBeInTheMetadata() {
    rule.script(
            Snippets.SERVICES
                + "local sessions = {}\n"
                + Snippets.JOIN
                + """
        Players.PlayerRemoving:Connect(function(player)
          local options = Instance.new("DataStoreSetOptions")
          options:SetMetadata({ version = 2 })
          pcall(store.SetAsync, store, player.UserId, sessions[player], { player.UserId }, options)
        end)
        """)
        .verify();
  }

  @Test
  void aNumberNeedsNoVersion() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          sessions[player] = data or 0
        end)
        """)
        .verify();
  }
}
