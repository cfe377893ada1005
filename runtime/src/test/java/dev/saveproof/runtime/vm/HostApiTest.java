package dev.saveproof.runtime.vm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class HostApiTest {
  private final TestHost host = new TestHost();
  private final Vm vm = host.vm;

  @Test
  void aSuspendedCallEndsWithValuesOrAnError() {
    vm.globals().define("request", Args::suspend);
    Coroutine thread = host.start("print(request())\nprint(pcall(request))\nrequest()");
    thread.resume();
    assertThat(thread.location().line()).isEqualTo(1);
    thread.resume(1, "two");
    thread.resumeWithError(LuauError.of("502"));
    Outcome last = thread.resumeWithError(new LuauError("down"));

    assertThat(host.printed.toString()).isEqualTo("1\ttwo\nfalse\t502\n");
    assertThat(((Outcome.Failed) last).error()).hasMessage("test:3: down");
    assertThat(thread.status()).isEqualTo(Coroutine.Status.DEAD);
  }

  @Test
  void aHostFunctionGoesOnAfterItsCalleeYields() {
    vm.globals()
        .define(
            "twice",
            args ->
                args.callThen(
                    args.get(0),
                    Values.of(1),
                    first -> args.callThen(args.get(0), first, Continuation.RETURN)));
    Coroutine thread = host.start("print(twice(function(n) return n + coroutine.yield() end))");
    thread.resume();
    thread.resume(10);
    thread.resume(100);
    assertThat(host.printed.toString()).isEqualTo("111\n");
  }

  @Test
  void aPlainCallbackCannotYieldAndItsErrorIsTheHostsToCatch() {
    vm.globals()
        .define(
            "transform",
            args -> {
              try {
                return vm.call(args.get(0));
              } catch (LuauError error) {
                return Values.of(error.getMessage(), error.location().line());
              }
            });
    assertThat(host.run("print(xpcall(transform, print, function()\ncoroutine.yield() end))"))
        .isEqualTo("true\tattempt to yield across metamethod/C-call boundary\t2\n");
  }

  @Test
  void aHostObjectAnswersEveryOperator() {
    Table fields = vm.newTable();
    fields.define("Sum", args -> args.number(1) + args.number(2));
    vm.globals()
        .set(
            "part",
            new HostObject() {
              @Override
              public String typeName() {
                return "Part";
              }

              @Override
              public Object index(Vm vm, Object key) {
                // Running script code here must not disturb the arguments of a method call.
                vm.call(vm.globals().get("select"), 1, 0, 0, 0);
                return fields.get(key);
              }

              @Override
              public void setIndex(Vm vm, Object key, Object value) {
                fields.set(key, value);
              }

              @Override
              public LuauFunction callHandler(Vm vm) {
                return new HostFunction("call", Args::count);
              }

              @Override
              public Object[] iterate(Vm vm) {
                return Values.of(vm.globals().get("next"), vm.newList(List.of("child")));
              }

              @Override
              public Object arithmetic(Vm vm, Operator operator, Object left, Object right) {
                return operator.name();
              }

              @Override
              public String describe(Vm vm) {
                return "Baseplate";
              }
            });
    String source =
        """
        part.Size = 4
        print(part.Size, part:Sum(unpack({ 1, 2, 0, 0, 0, 0, 0, 0, 0 })), part(0), 1 + part, part .. "")
        for _, child in part do print(child, part, typeof(part), type(part)) end
        print(pcall(function() return #part end))
        """;
    assertThat(host.run(source))
        .isEqualTo(
            """
            4\t3\t2\tADD\tCONCAT
            child\tBaseplate\tPart\tuserdata
            false\ttest:4: attempt to get length of a Part value
            """);
  }

  @Test
  void scriptsHaveTheirOwnGlobals() {
    vm.call(vm.load(TestHost.compile("coins = 5"), vm.newEnvironment()));
    assertThat(vm.call(vm.load(TestHost.compile("return coins"), vm.newEnvironment())))
        .containsExactly((Object) null);
  }

  @Test
  void theWalkReachesAndChangesEveryKindOfSlot() {
    vm.globals().define("wait", Args::suspend);
    vm.globals().define("connect", args -> host.roots.add(args.get(0)));
    Coroutine thread =
        host.start(
            """
            local function mark() return 75066 end
            local function hold()
              local profile, captured, assigned = table.freeze({ data = { coins = mark() } }), mark(), 0
              assigned = mark()
              connect(function() print(profile.data.coins, captured, assigned) end)
            end
            coroutine.wrap(hold)()
            local inner = coroutine.wrap(function(...) coroutine.yield() return ... end)
            inner(mark())
            local own = mark()
            wait()
            print(own, inner())
            """);
    thread.resume();
    List<Slot> marked = new ArrayList<>();
    vm.walk(
        slot -> {
          if (Values.rawEquals(slot.get(), 75066.0)) {
            marked.add(slot);
          }
        });
    marked.forEach(slot -> slot.set(7));
    thread.resume();
    vm.call(host.roots.get(0));

    assertThat(host.printed.toString()).isEqualTo("7\t7\n7\t7\t7\n");
    Slot coins = marked.stream().filter(slot -> "coins".equals(slot.key())).findAny().orElseThrow();
    assertThat(coins.parent().key()).isEqualTo("data");
    assertThat(coins.parent().parent().key()).isEqualTo("profile");
  }

  @Test
  void theWalkSkipsMostNumbersOfAHugeTableButNoObject() {
    Table heights = vm.newList(Collections.nCopies(50_000, 0));
    heights.set("owner", vm.newTable());
    List<Object> keys = new ArrayList<>();
    vm.walk(heights, slot -> keys.add(slot.key()));
    assertThat(keys).contains(1.0, "owner").hasSizeLessThan(2010);
  }

  @Test
  void aClosedCoroutineNeverRunsAgain() {
    Coroutine thread = host.start("coroutine.yield() print('resumed')");
    thread.resume();
    thread.close();
    assertThat(((Outcome.Failed) thread.resume()).error())
        .hasMessage("cannot resume dead coroutine");
    assertThat(host.printed).isEmpty();
  }

  @Test
  void manySuspendedCoroutinesNeedNoJavaThreads() {
    String source =
        """
        local threads, total = {}, 0
        for i = 1, 20000 do
          threads[i] = coroutine.wrap(function() total = coroutine.yield() + total end)
          threads[i]()
        end
        for _, resume in threads do resume(1) end
        print(total)
        """;
    assertThat(host.run(source)).isEqualTo("20000\n");
  }
}
