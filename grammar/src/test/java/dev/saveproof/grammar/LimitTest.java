package dev.saveproof.grammar;

import static dev.saveproof.grammar.Trees.parse;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitTest {
  /** Each count is the most repeats that Luau's own parser takes. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          'x = ' ~ '(' ~ 'a' ~ ')' ~ 998
          'x = ' ~ '{' ~ '' ~ '}' ~ 999
          'x = ' ~ 'f(' ~ '' ~ ')' ~ 998
          'x = ' ~ 'a[' ~ 'b' ~ ']' ~ 998
          'x = ' ~ 'not ' ~ 'a' ~ '' ~ 998
          'x = ' ~ 'a + ' ~ 'a' ~ '' ~ 998
          'x = ' ~ 'a .. ' ~ 'a' ~ '' ~ 998
          'x = ' ~ 'a * b + ' ~ 'a' ~ '' ~ 997
          'x = a' ~ '.b' ~ '' ~ '' ~ 998
          'a' ~ ':b()' ~ '' ~ '' ~ 999
          'x = ' ~ '`{' ~ 'a' ~ '}`' ~ 998
          'x = ' ~ 'function() return ' ~ 'a' ~ ' end' ~ 499
          'x = if a then b ' ~ 'elseif a then b ' ~ 'else c' ~ '' ~ 997
          '' ~ 'do ' ~ '' ~ 'end ' ~ 1000
          '' ~ 'local function f() ' ~ '' ~ 'end ' ~ 1000
          'if a then ' ~ 'elseif a then ' ~ 'end' ~ '' ~ 998
          'function a' ~ '.b' ~ '() end' ~ '' ~ 999
          'type T = ' ~ '{' ~ 'A' ~ '}' ~ 499
          'type T = ' ~ '(' ~ 'A' ~ ')' ~ 499
          'type T = ' ~ 'A<' ~ 'A' ~ '>' ~ 998
          'type T = ' ~ 'A<(' ~ 'A' ~ ')>' ~ 332
          'type T = ' ~ '() -> ' ~ 'A' ~ '' ~ 498
          'type T = ' ~ 'A | ' ~ 'A' ~ '' ~ 999
          'x = ' ~ 'a :: typeof(' ~ 'a' ~ ')' ~ 499
          """)
  void nestsExactlyAsDeeplyAsLuauOnASmallStack(
      String head, String open, String middle, String close, int most) throws Exception {
    for (int count : new int[] {most, most + 1, 100_000}) {
      String source = head + open.repeat(count) + middle + close.repeat(count);
      FutureTask<Parse> task = new FutureTask<>(() -> parse(source));
      new Thread(null, task, "small stack", 256 << 10).start();
      SyntaxError error = task.get().error();
      if (count == most) {
        assertThat(error).isNull();
      } else {
        assertThat(error.isOverLimit()).isTrue();
        assertThat(error.message()).contains("limit of 1,000");
      }
    }
  }

  @Test
  void chainsThatStartWithChainsCannotOutgrowTheTreeHeight() {
    String links = ".b".repeat(900);
    assertThat(parse("x = (a" + links + ")" + links).error()).isNull();
    String tall = "(function() return (a" + links + ")" + links + " end)" + links;
    assertThat(parse("x = " + tall).error().isOverLimit()).isTrue();
  }

  @Test
  void longFlatListsAreNotNesting() {
    assertThat(parse("x = {" + "a.b + 1,".repeat(100_000) + "}").error()).isNull();
    assertThat(parse("f(a.b)\n".repeat(100_000)).error()).isNull();
    assertThat(parse("type F = (" + "A, ".repeat(100_000) + "A) -> ()").error()).isNull();
  }

  @Test
  void aMistakeInDeepCodeIsAnOrdinaryError() {
    assertThat(parse("do ".repeat(500)).error().isOverLimit()).isFalse();
  }
}
