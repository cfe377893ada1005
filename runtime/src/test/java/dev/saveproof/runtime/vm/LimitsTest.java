package dev.saveproof.runtime.vm;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private final TestHost host = new TestHost(new Limits(1_000_000, 4 << 20), 1);

  private LimitExceeded stopOf(String statement) {
    Outcome outcome =
        host.start("coroutine.resume(coroutine.create(pcall), function()\n" + statement + "\nend)")
            .resume();
    assertThat(outcome).isInstanceOf(Outcome.Stopped.class);
    LimitExceeded limit = ((Outcome.Stopped) outcome).limit();
    assertThat(limit).hasMessageStartingWith("test:2: ");
    assertThat(host.limits).contains(limit);
    return limit;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while true do end",
        "repeat until false",
        "for _ = 1, math.huge do end",
        "for _ in function() return 1 end do end",
        "local function f(n) return n > 0 and (f(n - 1) or f(n - 1)) end f(99)",
        "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() while true do end end)",
        "string.find(string.rep('a', 40), string.rep('a*', 20) .. 'b')",
        "string.find(string.rep('a', 1e6), string.rep('a', 1e5) .. 'b', 1, true)",
        "local a, b = ('x'):rep(1e6), ('x'):rep(1e6) for _ = 1, 1e4 do rawequal(a, b) end",
        "local key, t = ('x'):rep(1e6), {} for _ = 1, 1e4 do t[key] = 1 end",
        "local t = table.create(1e5, 1) for _ = 1, 1e4 do table.insert(t, 1, table.remove(t)) end",
        "local t = table.create(1e5) for _ = 1, 1e4 do next(t) end"
      })
  void endlessWorkStopsWhateverProtectsIt(String statement) {
    assertThat(stopOf(statement).kind()).isEqualTo(LimitExceeded.Kind.STEPS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "local s = 'x' while true do s ..= s end",
        "local t = {} while true do t[#t + 1] = {} end",
        "local t = {} for i = 1, 1e9 do t[-i] = i end",
        "local t = table.create(1000) for i = 1, 1000 do t[i] = ('x'):rep(1e5) end",
        "local f while true do local g = f f = function() return g end end",
        "local t = {} while true do table.insert(t, coroutine.wrap(print)) end",
        "local function f(...) f(1, ...) end f()",
        "string.rep('x', 1e9)",
        "buffer.create(1e9)",
        "table.create(6e7)",
        "table.concat(table.create(1e4, ('x'):rep(1e6)))",
        "string.gsub(('x'):rep(1e4), '.', ('y'):rep(1e4))",
        "string.split(string.rep(',', 2e5), ',')"
      })
  void aMemoryBombStopsWhateverProtectsIt(String statement) {
    assertThat(stopOf(statement).kind()).isEqualTo(LimitExceeded.Kind.MEMORY);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "local function f() f() end f()",
        "local function f() coroutine.wrap(f)() end f()",
        "return setmetatable({}, { __index = function(t, k) return t[k] end }).x"
      })
  void theHostHearsOfAStackOverflowThatAScriptCatches(String statement) {
    assertThat(host.run("print(pcall(function()\n" + statement + "\nend))"))
        .startsWith("false")
        .contains("stack overflow");
    assertThat(host.limits).extracting(LimitExceeded::kind).containsOnly(LimitExceeded.Kind.STACK);
    assertThat(host.limits.get(0).location().line()).isEqualTo(2);
  }

  @Test
  void garbageDoesNotCount() {
    assertThat(host.run("for i = 1, 300 do local s = ('x'):rep(1e5) end print('done')"))
        .isEqualTo("done\n");
  }

  @Test
  void whatOnlyAWaitingCoroutineHoldsCounts() {
    host.vm.globals().define("wait", Args::suspend);
    stopOf("for _ = 1, 9 do coroutine.wrap(function(s) wait() end)(buffer.create(1e6)) end");
  }

  @Test
  void eachTurnHasItsOwnSteps() {
    Coroutine thread = host.start("while true do for _ = 1, 6e5 do end coroutine.yield() end");
    for (int turn = 0; turn < 3; turn++) {
      assertThat(thread.resume()).isInstanceOf(Outcome.Yielded.class);
    }
    assertThat(host.vm.steps()).isBetween(1_800_000L, 1_810_000L);
  }

  @Test
  void aScriptStopsAfterAThreadThatItStartedThroughTheHost() {
    host.vm
        .globals()
        .define("spawn", args -> args.vm().newCoroutine(args.function(0)).resume() != null);
    Coroutine thread = host.start("while true do spawn(function()\nwhile true do end end) end");
    assertThat(((Outcome.Stopped) thread.resume()).limit().location().line()).isEqualTo(2);
    assertThat(host.limits).hasSize(1);
    assertThat(host.vm.call(host.vm.globals().get("tostring"), 1)).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void weakEntriesGoOnlyIfTheHostAllowsIt(boolean allowed) {
    host.clearsWeakTables = allowed;
    String source =
        """
        local kept, weak = {}, setmetatable({}, { __mode = "v" })
        coroutine.wrap(function() weak.kept, weak.lost = kept, {} end)()
        collectgarbage()
        print(weak.kept == kept, weak.lost == nil)
        """;
    assertThat(host.run(source)).isEqualTo("true\t" + allowed + "\n");
  }
}
