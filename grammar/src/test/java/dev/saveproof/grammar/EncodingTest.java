package dev.saveproof.grammar;

import static dev.saveproof.grammar.Trees.chunk;
import static dev.saveproof.grammar.Trees.parse;
import static dev.saveproof.grammar.Trees.sketch;
import static dev.saveproof.grammar.Trees.statements;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  @Test
  void aByteOrderMarkOnlyMovesTheSpans() {
    assertThat(sketch(chunk("\uFEFFf()"))).isEqualTo(sketch(chunk("f()")));
    assertThat(statements("\uFEFFf()").get(0).start()).isEqualTo(3);
    assertThat(parse("\uFEFF```lua").error().message()).contains("Markdown");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM"})
  void namesUtf16(String charset) {
    for (String source : new String[] {"local a = 1", "-- note", "\r\nf()", "\"a\""}) {
      assertThat(Luau.parse(source.getBytes(Charset.forName(charset))).error().message())
          .contains("saved as UTF-16");
    }
  }

  @Test
  void strayBytesAreFineInStringsAndComments() {
    assertThat(Luau.parse("f('é') -- é".getBytes(ISO_8859_1)).error()).isNull();
    assertThat(Luau.parse("é = 1".getBytes(ISO_8859_1)).error().message()).contains("not UTF-8");
  }

  @Test
  void codeAfterAZeroByteIsNotDroppedInSilence() {
    assertThat(parse("f() -- a\0\ng()").error().message()).contains("zero byte");
    assertThat(statements("f()\n\0\0\n")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\uFEFF", "--", "#!/usr/bin/env lune\n"})
  void aFileMayHoldNoCode(String source) {
    assertThat(statements(source)).isEmpty();
  }
}
