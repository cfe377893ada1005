package dev.saveproof.grammar;

import static dev.saveproof.grammar.Trees.expression;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.grammar.tree.Expr;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiteralTest {
  @ParameterizedTest
  @CsvSource({
    "1_000, 1000",
    ".5, 0.5",
    "3., 3",
    "1E+2, 100",
    "0xfF, 255",
    "0B1_01, 5",
    "1e999, Infinity",
    "0xFFFFFFFFFFFFFFFF, 18446744073709551615",
    "0x1FFFFFFFFFFFFFFFF, 18446744073709551615"
  })
  void readsNumbers(String source, double value) {
    assertThat(((Expr.Num) expression(source)).value()).isEqualTo(value);
  }

  @Test
  void roundsDecimalsCorrectly() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      String source = random.nextInt(1 << random.nextInt(30)) + "." + random.nextInt(1 << 30);
      assertThat(((Expr.Num) expression(source)).value()).isEqualTo(Double.parseDouble(source));
    }
  }

  @ParameterizedTest
  @CsvSource({"9223372036854775807i, 9223372036854775807", "0xFFFFFFFFFFFFFFFFi, -1", "0b11i, 3"})
  void readsIntegers(String source, long value) {
    assertThat(((Expr.Int64) expression(source)).value()).isEqualTo(value);
  }

  @Test
  void resolvesEscapes() {
    assertThat(string("'\\x41\\0659\\n\\q\\'\\z \n b'")).isEqualTo("AA9\nq'b");
    assertThat(string("'a\\\r\nb'")).isEqualTo("a\nb");
    assertThat(string("`\\{\\u{41}`")).isEqualTo("{A");
  }

  @Test
  void stringsAreBytes() {
    assertThat(string("'é'")).isEqualTo("\303\251");
    assertThat(string("'\\u{E9}\\u{D800}\\u{1F600}'"))
        .isEqualTo("\303\251\355\240\200\360\237\230\200");
  }

  @Test
  void longStringsDropTheFirstLineBreakAndReadCrlfAsLf() {
    assertThat(string("[=[\r\na\r\n]]\\n]=]")).isEqualTo("a\n]]\\n");
  }

  private static String string(String source) {
    return ((Expr.Str) expression(source)).value();
  }
}
