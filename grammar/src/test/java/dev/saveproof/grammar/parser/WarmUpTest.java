package dev.saveproof.grammar.parser;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void theSampleParsesToItsEnd() {
    assertThat(SourceParser.parse(WarmUp.SAMPLE.getBytes(US_ASCII)).error()).isNull();
  }
}
