package dev.saveproof.rules.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class MigrationGapTest {
  private final RuleTester rule = RuleTester.of(new MigrationGap());

  @Test
  void everyStepIsThere() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local migrations = {
          function(data) data.step = true end,
          function(data) data.step = true end,
          function(data) data.step = true end,
        }
        """
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          for from = data.version, 3 do migrations[from](data) end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void theNewestStepWasForgotten() {
    assertThat(
            rule.script(
                    Snippets.TABLE_SAVE
                        + """
        local migrations = { -- expect: migration-gap
          function(data) data.step = true end,
          function(data) data.step = true end,
        }
        """
                        + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          for from = data.version, 3 do migrations[from](data) end
          sessions[player] = data
        end)
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("lack step 3, which a save of version 3 needs");
  }

  @Test
  void stepsAreKeyedByTargetAndSoughtBySource() {
    assertThat(
            rule.script(
                    Snippets.TABLE_SAVE
                        + """
        local migrations = { -- expect: migration-gap
          [2] = function(data) data.step = true end,
          [3] = function(data) data.step = true end,
          [4] = function(data) data.step = true end,
        }
        """
                        + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          for from = data.version, 3 do migrations[from](data) end
          sessions[player] = data
        end)
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("lack step 1");
  }

  @Test
  void aRunnerThatAsksFirstSkipsAStep() {
    assertThat(
            rule.script(
                    Snippets.TABLE_SAVE
                        + """
        local migrations = { -- expect: migration-gap
          [2] = function(data) data.step = true end,
          [4] = function(data) data.step = true end,
        }
        """
                        + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          for to = data.version + 1, 4 do
            local step = migrations[to]
            if step then step(data) end
          end
          sessions[player] = data
        end)
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("lack step 3, which a save of version 2 needs");
  }

  @Test
  void aRunnerThatAsksFirstMayLackTheOldestSteps() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local migrations = {
          [3] = function(data) data.step = true end,
          [4] = function(data) data.step = true end,
        }
        """
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          for to = data.version + 1, 4 do
            local step = migrations[to]
            if step then step(data) end
          end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aRunnerWithoutABoundEndsWithTheSteps() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local migrations = {
          [1] = function(data) data.step = true end,
          [2] = function(data) data.step = true end,
          [3] = function(data) data.step = true end,
        }
        """
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          while migrations[data.version] do
            migrations[data.version](data)
            data.version += 1
          end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aRunnerWithoutABoundStopsAtAHole() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local migrations = { -- expect: migration-gap
          [1] = function(data) data.step = true end,
          [3] = function(data) data.step = true end,
        }
        """
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          while migrations[data.version] do
            migrations[data.version](data)
            data.version += 1
          end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aSaveWithoutAVersionNeedsAStepToo() {
    assertThat(
            rule.script(
                    Snippets.TABLE_SAVE
                        + """
        local migrations = { -- expect: migration-gap
          [1] = function(data) data.step = true end,
          [2] = function(data) data.step = true end,
          [3] = function(data) data.step = true end,
        }
        """
                        + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          for from = data.version or 0, 3 do migrations[from](data) end
          sessions[player] = data
        end)
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("a save without a version");
  }

  @Test
  void savesThatAreTooOldMayBeRefused() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local migrations = {
          [2] = function(data) data.step = true end,
          [3] = function(data) data.step = true end,
        }
        """
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          if data.version < 2 then return player:Kick() end
          for from = data.version, 3 do migrations[from](data) end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void theCurrentVersionMayBeTheNumberOfSteps() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local migrations = {
          function(data) data.step = true end,
          function(data) data.step = true end,
        }
        """
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          for to = data.version + 1, #migrations do migrations[to](data) end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void stepsMayHaveNames() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local migrations = { -- expect: migration-gap
          ["v1"] = function(data) data.step = true end,
          ["v3"] = function(data) data.step = true end,
        }
        """
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          for from = data.version, 3 do migrations["v" .. from](data) end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aRecursiveRunnerInAModuleIsGivenTheVersion() {
    rule.file(
            "Steps.luau",
            """
        local steps = { -- expect: migration-gap
          [1] = function(data) data.step = true end,
          [3] = function(data) data.step = true end,
        }
        local function upgrade(data, from)
          if from >= 4 then return data end
          steps[from](data)
          return upgrade(data, from + 1)
        end
        return upgrade
        """)
        .script(
            Snippets.TABLE_SAVE
                + "local upgrade = require(script.Parent.Steps)\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          upgrade(data, data.version)
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void stepsMayBeRegisteredThroughAFunction() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local migrations = {}
        local function add(from, step) migrations[from] = step end
        for from = 1, 3 do add(from, function(data) data.step = from end) end
        """
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          for from = data.version, 3 do migrations[from](data) end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aRunnerThatWalksTheListIsRun() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local migrations = {
          function(data) data.step = true end,
          function(data) data.step = true end,
        }
        """
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          for to, step in ipairs(migrations) do
            if data.version < to then step(data) end
          end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void walkingTheListStopsAtAHole() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local migrations = { -- expect: migration-gap
          [1] = function(data) data.step = true end,
          [3] = function(data) data.step = true end,
        }
        """
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          for to, step in ipairs(migrations) do
            if data.version < to then step(data) end
          end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aStepMayJumpOverAVersion() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local steps = {
          [1] = function(data) data.version = 3 end,
          [3] = function(data) data.version = 4 end,
        }
        """
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          while data.version < 4 do steps[data.version](data) end
          sessions[player] = data
        end)
        """)
        .verify();
  }

  @Test
  void aModuleOfMigrationsThatNothingRequiresIsNeverRun() {
    rule.file(
            "Migrations.luau",
            """
        return { -- expect: migration-gap
          function(data) data.gems = 0 end,
        }
        """)
        .script(Snippets.SESSIONS)
        .verify();
  }

  @Test
  void aTableThatNothingReadsIsNeverRun() {
    assertThat(
            rule.script(
                    Snippets.TABLE_SAVE
                        + """
        local migrations = { -- expect: migration-gap
          [1] = function(data) data.step = true end,
          [2] = function(data) data.step = true end,
          [3] = function(data) data.step = true end,
        }
        """
                        + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not ok then return end
          data = data or { version = 4 }
          data.version = 4
          sessions[player] = data
        end)
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("never run");
  }

  @Test
  void aRunnerThatOnlyACommandCallsIsNotRunOnLoad() {
    assertThat(
            rule.script(
                    Snippets.TABLE_SAVE
                        + """
        local migrations = { -- expect: migration-gap
          [1] = function(data) data.step = true end,
          [2] = function(data) data.step = true end,
          [3] = function(data) data.step = true end,
        }
        """
                        + Snippets.JOIN
                        + """
        game.ReplicatedStorage.Upgrade.OnServerEvent:Connect(function(player)
          local data = sessions[player]
          for from = data.version, 3 do migrations[from](data) end
        end)
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("never run");
  }

  @Test
  void aProfilesMigrationsCanHaveAGap() {
    rule.script(
            Snippets.SERVICES
                + """
        local migrations = { -- expect: migration-gap
          [1] = function(data) data.step = true end,
          [3] = function(data) data.step = true end,
        }
        """
                + """
        local saves = require(game.ServerScriptService.ProfileStore).New("Saves", { Version = 4 })
        Players.PlayerAdded:Connect(function(player)
          local profile = saves:StartSessionAsync(`{player.UserId}`)
          while profile.Data.Version < 4 do
            migrations[profile.Data.Version](profile.Data)
            profile.Data.Version += 1
          end
        end)
        """)
        .verify();
  }

  @Test
  void aLibraryRunsTheMigrationsThatItIsGiven() {
    rule.script(
            Snippets.SERVICES
                + """
        local migrations = {
          function(data) data.step = true end,
          function(data) data.step = true end,
        }
        """
                + """
        local Lapis = require(game.ReplicatedStorage.Packages.Lapis)
        local collection = Lapis.createCollection("Saves", { defaultData = {}, migrations = migrations })
        Players.PlayerAdded:Connect(function(player) collection:load(`{player.UserId}`) end)
        """)
        .verify();
  }
}
