package dev.saveproof.benchmark;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A kind of game that can be made at any size. In each, a failed load lets defaults overwrite the
 * save, which only an analysis that gets through the whole shape can see.
 */
enum Shape {
  LINES("Lines of server code", 100_000) {
    @Override
    void addTo(Map<String, String> modules, int size) {
      int functions = 100;
      int services = size / (functions * (int) FEATURE.lines().count());
      for (int i = 0; i < services; i++) {
        modules.put(
            "Service" + i,
            module(
                "local Previous = require(script.Parent.%s)\n"
                        .formatted(i == 0 ? "Store" : "Service" + (i / 2))
                    + each(functions, FEATURE::formatted)));
      }
      modules.put(
          "Entry",
          module(
              each(services, "require(script.Parent.Service%d)\n"::formatted)
                  + forward("load", "require(script.Parent.Store).load")));
    }
  },
  CHAIN("Calls in a chain", 100) {
    @Override
    void addTo(Map<String, String> modules, int size) {
      modules.put(
          "Entry",
          module(
              forward("step" + size, "require(script.Parent.Store).load")
                  + each(size, i -> forward("step" + i, "M.step" + (i + 1)))
                  + forward("load", "M.step0")));
    }
  },
  CYCLE("Modules in a require cycle", 100) {
    @Override
    void addTo(Map<String, String> modules, int size) {
      for (int i = 0; i < size; i++) {
        String next =
            "require(script.Parent.%s)".formatted(i + 1 == size ? "Entry" : "Ring" + (i + 1));
        modules.put(
            "Ring" + i, module(forward("load", next + (i + 1 == size ? ".read" : ".load"))));
      }
      modules.put(
          "Entry",
          module(
              forward("load", "require(script.Parent.Ring0).load")
                  + forward("read", "require(script.Parent.Store).load")));
    }
  },
  CALLERS("Callers of one helper", 1_000) {
    @Override
    void addTo(Map<String, String> modules, int size) {
      int perModule = 100;
      for (int i = 0; i < size / perModule; i++) {
        int first = i * perModule;
        modules.put(
            "Callers" + i,
            module(
                "local Store = require(script.Parent.Store)\n"
                    + each(perModule, j -> CALLER.formatted(first + j))));
      }
      modules.put(
          "Entry",
          module(
              each(size / perModule, "require(script.Parent.Callers%d)\n"::formatted)
                  + forward("load", "require(script.Parent.Store).load")));
    }
  };

  static final String FAULT = "default-on-failed-load";

  private static final String FEATURE =
      """
      function M.reward%1$d(player, amount)
        local total = 0
        for index, item in M.items or {} do
          total += item.price * index
        end
        if total > amount and Previous.reward%1$d then
          return Previous.reward%1$d(player, amount - 1)
        end
        return total
      end
      """;
  private static final String CALLER =
      """
      game.ReplicatedStorage.Ask%1$d.OnServerEvent:Connect(function(player)
        print(Store.attempt(function() return player.Name .. %1$d end))
      end)
      """;
  private static final String STORE =
      """
      local store = game:GetService("DataStoreService"):GetDataStore("Saves")
      function M.attempt(work)
        local ok, result = pcall(work)
        return if ok then result else nil
      end
      function M.load(player)
        return M.attempt(function() return store:GetAsync(player.UserId) end)
      end
      function M.save(player, data)
        M.attempt(function() store:SetAsync(player.UserId, data) end)
      end
      """;
  private static final String MAIN =
      """
      local Players = game:GetService("Players")
      local Entry = require(script.Parent.Entry)
      local Store = require(script.Parent.Store)
      local sessions = {}
      Players.PlayerAdded:Connect(function(player)
        sessions[player] = Entry.load(player) or { coins = 0 }
      end)
      Players.PlayerRemoving:Connect(function(player)
        if sessions[player] then Store.save(player, sessions[player]) end
      end)
      """;

  final String title;
  final int baseSize;

  Shape(String title, int baseSize) {
    this.title = title;
    this.baseSize = baseSize;
  }

  /** Adds modules by name, among them an Entry whose {@code load} leads to the Store's. */
  abstract void addTo(Map<String, String> modules, int size);

  /** By relative path. */
  Map<String, String> files(int size) {
    Map<String, String> modules =
        new TreeMap<>(Map.of("Store", module(STORE), "Main.server", MAIN));
    addTo(modules, size);
    Map<String, String> files = new TreeMap<>();
    modules.forEach((name, text) -> files.put("ServerScriptService/" + name + ".luau", text));
    return files;
  }

  private static String module(String body) {
    return "local M = {}\n" + body + "return M\n";
  }

  private static String forward(String name, String target) {
    return "function M.%s(player)\n  return %s(player)\nend\n".formatted(name, target);
  }

  private static String each(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining());
  }
}
