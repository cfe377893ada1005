package dev.saveproof.prelink;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkTest {
  private static final String SAMPLE =
      """
      package dev.saveproof;
      import java.util.*;
      import java.util.function.*;
      public class Sample {
        interface Greeter {
          private String mark() { return "!"; }
          default Supplier<String> greet(String name) { return () -> name + mark(); }
        }
        static class Base {
          Supplier<String> who() { return () -> "base of " + getClass().getSimpleName(); }
        }
        static class Derived extends Base {
          @Override Supplier<String> who() { return () -> "derived and " + super.who().get(); }
        }
        private static long twice(long n) { return 2 * n; }

        public static List<Object> run() {
          long wide = 1L << 40;
          double half = 0.5;
          List<Object> seen = new ArrayList<>();
          DoubleUnaryOperator capturing = x -> x * half + wide;
          Function<Integer, Long> widening = Sample::twice;
          ToIntFunction<String> unbound = String::length;
          ToLongFunction<Function<Integer, Long>> unboxing = f -> f.apply(4);
          Function<List<Object>, Integer> boxing = List::size;
          Function<String, StringBuilder> constructor = StringBuilder::new;
          IntFunction<String[]> array = String[]::new;
          Consumer<Object> dropping = seen::add;
          dropping.accept(capturing.applyAsDouble(3));
          seen.addAll(List.of(widening.apply(3), unbound.applyAsInt("four"), unboxing.applyAsLong(widening)));
          seen.addAll(List.of(boxing.apply(seen), constructor.apply("ab").reverse().toString(), array.apply(2).length));
          seen.addAll(List.of(new Greeter() {}.greet("hi").get(), new Derived().who().get()));
          seen.add(capturing.getClass().isHidden() || dropping.getClass().isHidden());
          return seen;
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void everyKindOfLambdaBehavesAsBeforeAndIsAPlainClass() throws Exception {
    String classes = folder.resolve("classes").toString();
    Path jar = folder.resolve("sample.jar");
    tool(
        "javac",
        "-d",
        classes,
        Files.writeString(folder.resolve("Sample.java"), SAMPLE).toString());
    tool("jar", "cf", jar.toString(), "-C", classes, ".");
    List<?> before = run(jar);

    Prelink.main(new String[] {jar.toString()});
    List<?> after = run(jar);

    assertThat(after.subList(0, 9)).isEqualTo(before.subList(0, 9));
    assertThat(List.of(before.get(9), after.get(9))).isEqualTo(List.of(true, false));
  }

  private static List<?> run(Path jar) throws Exception {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      return (List<?>) loader.loadClass("dev.saveproof.Sample").getMethod("run").invoke(null);
    }
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
