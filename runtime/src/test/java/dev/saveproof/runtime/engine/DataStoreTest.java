package dev.saveproof.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.runtime.engine.store.Address;
import dev.saveproof.runtime.engine.store.Version;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataStoreTest {
  @Test
  void storesACopyWithItsLabels() {
    assertThat(
            Scene.output(
                """
            local save = setmetatable({ coins = 1, [7] = "seven" }, {})
            local options = Instance.new("DataStoreSetOptions")
            options:SetMetadata({ note = "hi" })
            print(store:GetAsync("k"))
            local version = store:SetAsync("k", save, { 5 }, options)
            save.coins = 2
            local read, info = store:GetAsync("k")
            print(read.coins, read[7], read["7"], getmetatable(read))
            print(info.Version == version, info:GetUserIds()[1], info:GetMetadata().note)
            local _, later = store:UpdateAsync("k", function(old) return old end)
            print(#later:GetUserIds(), later:GetMetadata().note)
            print(store:RemoveAsync("k").coins, store:RemoveAsync("k"))
            """))
        .containsExactly("nil nil", "1 nil seven nil", "true 5 hi", "0 nil", "1 nil nil");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "store:GetAsync('')|101",
        "store:GetAsync(('k'):rep(51))|102",
        "service:GetOrderedDataStore('o'):SetAsync('k', 1.5)|103",
        "store:SetAsync('k', '\\255')|104",
        "store:SetAsync('k', { Vector3.zero })|104",
        "local t = {} t.t = t store:SetAsync('k', t)|104",
        "store:SetAsync('k', ('x'):rep(2^22))|105",
        "service:GetOrderedDataStore('o'):GetSortedAsync(true, 101)|106",
        "service:GetOrderedDataStore('o'):GetSortedAsync(true, 5, 2, 1)|107",
        "store:SetAsync('k', 1, { 1, 2, 3, 4, 5 })|512",
      })
  void refusesWithRobloxsCode(String call, String code) {
    assertThat(Scene.output("print(select(2, pcall(function() " + call + " end)):sub(1, 3))"))
        .containsExactly(code);
  }

  @Test
  void oddTablesAreCutOrRefused() {
    String source =
        "print(pcall(store.SetAsync, store, 'k', { 1, name = 'x' }) and store:GetAsync('k').name)";
    assertThat(Scene.output(source)).containsExactly("nil");
    assertThat(Scene.output(source, Variant.ODD_TABLES_REFUSED)).containsExactly("false");
  }

  @Test
  void theCacheAnswersForFourSeconds() {
    Scene scene =
        new Scene(
            """
            local fresh = Instance.new("DataStoreGetOptions")
            fresh.UseCache = false
            store:SetAsync("k", 1)
            store:SetAsync("l", 1)
            task.wait(2)
            print(store:GetAsync("k"), store:GetAsync("l", fresh), nil)
            task.wait(2)
            print((store:GetAsync("k")))
            """);
    scene.world.runFor(1);
    for (String key : List.of("k", "l")) {
      scene
          .world
          .backend()
          .write(new Address("Saves", "global", false, key), 2.0, Version.Labels.NONE);
    }
    assertThat(scene.outputAfter(10)).containsExactly("1 2 nil", "2");
  }

  @Test
  void aTransformRunsAgainAfterAnotherServersWrite() {
    Scene scene =
        new Scene(
            "for _ = 1, 40 do store:UpdateAsync('n', function(n) print() return (n or 0) + 1 end) end");
    Server other = scene.world.startServer();
    int runs = scene.outputAfter(60).size() + other.printed().size();
    assertThat(scene.world.backend().valueAt(new Address("Saves", "global", false, "n")))
        .isEqualTo(80.0);
    assertThat(runs).isGreaterThan(80);
  }

  @Test
  void aTransformThatYieldsOrReturnsNilWritesNothing() {
    assertThat(
            Scene.output(
                """
            print(pcall(store.UpdateAsync, store, "k", function() task.wait() return 1 end))
            print(store:UpdateAsync("k", function() return nil end), (store:GetAsync("k")))
            """))
        .containsExactly("false Transform function error Callbacks cannot yield", "nil nil");
  }

  @Test
  void requestsOverBudgetQueueAndThenOverflow() {
    assertThat(
            Scene.output(
                """
            local done, dropped, why = 0, 0, nil
            print(service:GetRequestBudgetForRequestType(Enum.DataStoreRequestType.StandardWrite))
            for i = 1, 140 do
              task.spawn(function()
                local ok, problem = pcall(store.SetAsync, store, i, i)
                if ok then done += 1 else dropped += 1 why = problem end
              end)
            end
            task.wait(0.5)
            print(done, dropped, why:sub(1, 3))
            task.wait(31)
            print(done)
            """))
        .containsExactly("100", "100 10 302", "130");
  }

  @Test
  void oneVersionSurvivesForEachHour() {
    Scene scene =
        new Scene(
            """
            store:SetAsync("k", "a")
            store:SetAsync("k", "b")
            task.wait(3600)
            store:SetAsync("k", "c")
            for _, info in store:ListVersionsAsync("k"):GetCurrentPage() do
              print((store:GetVersionAsync("k", info.Version)))
            end
            print((store:GetVersionAtTimeAsync("k", (os.time() - 60) * 1000)))
            """);
    assertThat(scene.outputAfter(4000)).containsExactly("b", "c", "b");
  }

  @Test
  void orderedStoresComeInPages() {
    assertThat(
            Scene.output(
                """
            local board = service:GetOrderedDataStore("Board")
            for key, score in { a = 1, b = 3, c = 2 } do board:IncrementAsync(key, score) end
            local pages = board:GetSortedAsync(false, 2)
            print(pages:GetCurrentPage()[1].key, pages.IsFinished)
            pages:AdvanceToNextPageAsync()
            print(pages:GetCurrentPage()[1].key, pages.IsFinished, (pcall(pages.AdvanceToNextPageAsync, pages)))
            print(board:BatchGetAsync({ "c", "z" }).c.value)
            """))
        .containsExactly("b false", "a true false", "2");
  }

  @Test
  void aWriteThatThrewMayHaveBeenApplied() {
    Scene scene =
        new Scene(
            "task.wait(1) print((pcall(store.SetAsync, store, 'k', 1))) task.wait(1) print((store:GetAsync('k')))");
    scene
        .world
        .network()
        .add(
            (request, fate) -> {
              if (request.call().writes()) {
                fate.failAfterActing();
              }
            });
    assertThat(scene.outputAfter(10)).containsExactly("false", "1");
  }

  @Test
  void memoryStoresExpireAndMessagesArrive() {
    assertThat(
            Scene.output(
                """
            local memory, messaging = game:GetService("MemoryStoreService"), game:GetService("MessagingService")
            local map, queue = memory:GetHashMap("m"), memory:GetQueue("q")
            print(map:SetAsync("k", 1, 5), (map:UpdateAsync("k", function(n) return n + 1 end, 5)))
            task.wait(6)
            print((map:GetAsync("k")))
            queue:AddAsync("low", 60, 0)
            queue:AddAsync("high", 60, 1)
            print(queue:ReadAsync(1, false, 0)[1], queue:ReadAsync(1, false, 0)[1], (queue:ReadAsync(1, false, 0)))
            messaging:SubscribeAsync("news", function(message) print(message.Data.text) end)
            messaging:PublishAsync("news", { text = "hello" })
            """))
        .containsExactly("false 2", "nil", "high low nil", "hello");
  }
}
