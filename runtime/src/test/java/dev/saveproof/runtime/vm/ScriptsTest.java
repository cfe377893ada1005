package dev.saveproof.runtime.vm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsTest {
  private static final String UNPREDICTABLE =
      """
      local set = {}
      for id = 1, 20 do set[{ id = id }] = true end
      local order = {}
      for key in set do table.insert(order, key.id) end
      print(table.concat(order, " "))
      print(math.random())
      print({}, print)
      """;

  /** Each text file is what Luau's own interpreter prints for the script beside it. */
  @ParameterizedTest
  @ValueSource(strings = {"language", "order", "errors", "library", "corners"})
  void printsWhatLuauPrints(String name) throws IOException {
    Program program = Program.compile(read(name + ".luau"), name + ".luau");
    assertThat(new TestHost().run(program))
        .isEqualTo(new String(read(name + ".txt"), StandardCharsets.ISO_8859_1));
  }

  private static byte[] read(String resource) throws IOException {
    try (InputStream in = ScriptsTest.class.getResourceAsStream(resource)) {
      return in.readAllBytes();
    }
  }

  @Test
  void oneProgramGivesTheSameOutputOnManyThreads() {
    Program program = TestHost.compile(UNPREDICTABLE);
    assertThat(IntStream.range(0, 50).parallel().mapToObj(run -> new TestHost().run(program)))
        .containsOnly(new TestHost().run(UNPREDICTABLE));
  }

  @Test
  void theSeedDecidesObjectOrderRandomNumbersAndAddresses() {
    assertThat(new TestHost(Limits.DEFAULT, 1).run(UNPREDICTABLE).lines())
        .doesNotContainAnyElementsOf(
            new TestHost(Limits.DEFAULT, 2).run(UNPREDICTABLE).lines().toList());
  }

  @Test
  void clocksComeFromTheHost() {
    assertThat(new TestHost().run("print(os.time(), os.clock(), os.date('%X'))"))
        .isEqualTo("1700000000\t12.5\t22:13:20\n");
  }

  @Test
  void nothingReachesOutside() {
    assertThat(new TestHost().run("print(io, require, dofile, os.execute, os.getenv, os.remove)"))
        .isEqualTo("nil\tnil\tnil\tnil\tnil\tnil\n");
  }

  @Test
  void exportsBecomeAFrozenTable() {
    Outcome outcome = new TestHost().start("export local a = 1\nexport function f() end").resume();
    Table exports = (Table) ((Outcome.Returned) outcome).values()[0];
    assertThat(exports.isFrozen()).isTrue();
    assertThat(exports.get("a")).isEqualTo(1.0);
    assertThat(exports.get("f")).isInstanceOf(Closure.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"local = 1", "local big = 1i", "class Point end"})
  void whatCannotRunIsRefusedWithItsLine(String statement) {
    assertThatThrownBy(() -> TestHost.compile("\r\n\r\n" + statement))
        .isInstanceOf(LuauError.class)
        .hasMessageStartingWith("test:3: ");
  }

  @Test
  void numbersReadBackExactlyAndAreNoLongerThanNeeded() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 2000; i++) {
      double number = Double.longBitsToDouble(random.nextLong(0x7ff0000000000000L));
      BigDecimal written = new BigDecimal(Numbers.format(number)).stripTrailingZeros();
      assertThat(Numbers.parse(Numbers.format(number))).isEqualTo(number);
      MathContext shorter = new MathContext(written.precision() - 1);
      assertThat(new BigDecimal(number).round(shorter).doubleValue()).isNotEqualTo(number);
    }
  }

  @Test
  void aTableAgreesWithAMap() {
    SplittableRandom random = new SplittableRandom(1);
    Table table = new TestHost().vm.newTable();
    Map<Object, Object> model = new HashMap<>();
    for (int i = 0; i < 20_000; i++) {
      int n = random.nextInt(-5, 120);
      Object key = List.of((double) n, n + 0.5, "k" + n, Vector.of(n, 0, 0)).get(random.nextInt(4));
      Object value = random.nextInt(5) < 2 ? null : (Object) (double) i;
      assertThat(table.get(key)).isEqualTo(model.get(key));
      table.set(key, value);
      model.compute(key, (unused, old) -> value);
      assertThat(model).doesNotContainKey(table.length() + 1.0);
    }
    Map<Object, Object> entries = new HashMap<>();
    table.forEach(entries::put);
    assertThat(entries).isEqualTo(model);
  }
}
