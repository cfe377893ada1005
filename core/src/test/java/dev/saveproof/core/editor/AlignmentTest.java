package dev.saveproof.core.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlignmentTest {
  /** Brackets mark the span, and a slash is a line end. */
  @ParameterizedTest
  @CsvSource({
    "a [b] c, a [b] c",
    "a [b] c, a x[b] c",
    "a [b] c, a [b]x c",
    "a [bc] d, a [bxc] d",
    "a [bc] d, a [] d",
    "one/[two]/three/, zero/one/[two]/three/four/",
    "one/f([two])/three/, 1/f([two])/3/",
    "one/f([two])/three/4/5, 0/one/g.f([two])/three/4/6",
    "[]abc, xyz/[]abc",
    "a/[b]/c, []"
  })
  void followsASpan(String before, String after) {
    Alignment alignment = new Alignment(bytes(before), bytes(after));
    int start = before.indexOf('[');
    int end = before.indexOf(']') - 1;
    assertThat(List.of(alignment.start(start), alignment.end(start, end)))
        .containsExactly(after.indexOf('['), after.indexOf(']') - 1);
  }

  private static byte[] bytes(String marked) {
    return marked.replaceAll("[\\[\\]]", "").replace('/', '\n').getBytes(UTF_8);
  }
}
