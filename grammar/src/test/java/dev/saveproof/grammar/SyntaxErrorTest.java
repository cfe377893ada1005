package dev.saveproof.grammar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SyntaxErrorTest {
  static List<String> invalid() throws IOException {
    return Trees.samples("invalid.txt");
  }

  @ParameterizedTest
  @MethodSource("invalid")
  void reportsTheFirstErrorInPlace(String sample) {
    String[] parts = sample.split(" ==> ", 2);
    for (String lineBreak : List.of("\n", "\r\n")) {
      String marked = parts[0].replace("¶", lineBreak);
      byte[] source = marked.replaceAll("[«»]", "").getBytes(UTF_8);

      Parse parse = Luau.parse(source);

      SyntaxError error = parse.error();
      assertThat(parse.chunk()).isNull();
      assertThat(error.message()).contains(parts[1]);
      assertThat(error.isOverLimit()).isFalse();
      assertThat(
              new String(source, 0, error.start(), UTF_8)
                  + "«"
                  + new String(source, error.start(), error.end() - error.start(), UTF_8)
                  + "»")
          .isEqualTo(marked.substring(0, marked.indexOf('»') + 1));
    }
  }
}
