package dev.saveproof.rules.stored;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class CopiedDefinitionsTest {
  private final RuleTester rule = RuleTester.of(new CopiedDefinitions());

  @Test
  void questsCopiedInALoop() {
    rule.script(
            Saving.TABLES
                + """
            local QUESTS = { { id = "a", goal = 5, reward = 50 }, { id = "b", goal = 9, reward = 90 } }
            workspace.Day.Event:Connect(function(player)
              for _, quest in ipairs(QUESTS) do
                local own = table.clone(quest)
                own.progress = 0
                sessions[player].items[quest.id] = own -- expect: copied-definitions
              end
            end)
            """)
        .verify();
  }

  @Test
  void moduleThatAssignsEachDefinition() {
    rule.script(
            Saving.TABLES
                + """
            local Swords = require(script.Parent.Swords)
            workspace.Won.Event:Connect(function(player) sessions[player].sword = Swords.Iron end) -- expect: copied-definitions
            """)
        .file(
            "Swords.luau",
            """
            local Swords = {}
            Swords.Iron = { damage = 10, price = 100 }
            Swords.Gold = { damage = 20, price = 900 }
            return Swords
            """)
        .verify();
  }

  @Test
  void frozenDefinitions() {
    rule.script(
            Saving.TABLES
                + """
            local PETS = table.freeze({
              Fox = table.freeze({ rarity = "Rare", speed = 4 }),
              Owl = table.freeze({ rarity = "Epic", speed = 6 }),
            })
            workspace.Won.Event:Connect(function(player, id) table.insert(sessions[player].items, PETS[id]) end) -- expect: copied-definitions
            """)
        .verify();
  }

  @Test
  void dataOfAProfile() {
    rule.script(
            Saving.PROFILES
                + """
            local PETS = { Fox = { rarity = "Rare", speed = 4 }, Owl = { rarity = "Epic", speed = 6 } }
            workspace.Won.Event:Connect(function(player, id) table.insert(profiles[player].Data.items, PETS[id]) end) -- expect: copied-definitions
            """)
        .verify();
  }

  @Test
  void copiedFieldByField() {
    rule.script(
            Saving.TABLES
                + """
            local PETS = { Fox = { rarity = "Rare", speed = 4 }, Owl = { rarity = "Epic", speed = 6 } }
            workspace.Won.Event:Connect(function(player, id)
              local pet = { level = 1 }
              for field, value in pairs(PETS[id]) do pet[field] = value end
              table.insert(sessions[player].items, pet) -- expect: copied-definitions
            end)
            """)
        .verify();
  }

  @Test
  void foundByASearch() {
    rule.script(
            Saving.TABLES
                + """
            local SHOP = { { name = "Cap", price = 10 }, { name = "Hat", price = 20 } }
            local function find(name)
              for _, item in SHOP do
                if item.name == name then return item end
              end
              return nil
            end
            workspace.Buy.Event:Connect(function(player, name) table.insert(sessions[player].items, find(name)) end) -- expect: copied-definitions
            """)
        .verify();
  }

  @Test
  void defaultsThatFillGaps() {
    rule.script(
            Saving.TABLES
                + """
            local DEFAULTS = { sword = { level = 5, skin = "Plain" }, bow = { level = 5, skin = "Plain" } }
            workspace.Loaded.Event:Connect(function(player)
              local data = sessions[player]
              for field, value in DEFAULTS do
                if data[field] == nil then data[field] = table.clone(value) end
              end
              data.bow = data.bow or table.clone(DEFAULTS.bow)
            end)
            """)
        .verify();
  }

  @Test
  void oneTemplateForNewItems() {
    rule.script(
            Saving.TABLES
                + """
            local NEW_PET = { name = "Pet", level = 1, hunger = 100 }
            workspace.Won.Event:Connect(function(player) table.insert(sessions[player].items, table.clone(NEW_PET)) end)
            """)
        .verify();
  }
}
