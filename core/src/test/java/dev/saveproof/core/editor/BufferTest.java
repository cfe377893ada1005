package dev.saveproof.core.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BufferTest {
  @Test
  void columnsCountUtf16UnitsOverUtf8Bytes() {
    Buffer text = Buffer.of("é€😀x\r\ny\rz\n");
    assertThat(text.caretAt(9)).isEqualTo(new Caret(0, 4));
    assertThat(text.offsetOf(new Caret(0, 4))).isEqualTo(9);
    assertThat(text.caretAt(12)).isEqualTo(new Caret(1, 0));
    assertThat(text.caretAt(14)).isEqualTo(new Caret(2, 0));
    assertThat(text.caretAt(16)).isEqualTo(new Caret(3, 0));
  }

  @Test
  void noPositionFallsInsideACharacterOrALineEnd() {
    Buffer text = Buffer.of("😀\r\nb");
    assertThat(text.offsetOf(new Caret(0, 1))).isZero();
    assertThat(text.offsetOf(new Caret(0, 99))).isEqualTo(4);
    assertThat(text.offsetOf(new Caret(9, 0))).isEqualTo(7);
    assertThat(text.caretAt(5)).isEqualTo(new Caret(0, 2));
  }

  @Test
  void aByteOrderMarkCountsOnlyIfTheEditorSentIt() {
    assertThat(Buffer.of("\uFEFFab").caretAt(4)).isEqualTo(new Caret(0, 2));
    Buffer file = Buffer.ofFile("\uFEFFab".getBytes(UTF_8));
    assertThat(file.caretAt(4)).isEqualTo(new Caret(0, 1));
    assertThat(file.caretAt(0)).isEqualTo(new Caret(0, 0));
  }

  @Test
  void replacesAcrossLines() {
    Buffer text = Buffer.of("é1\r\n2é3").replace(new Caret(0, 1), new Caret(1, 2), "😀");
    assertThat(new String(text.bytes(), UTF_8)).isEqualTo("é😀3");
  }
}
