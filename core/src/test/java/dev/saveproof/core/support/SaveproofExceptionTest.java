package dev.saveproof.core.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SaveproofExceptionTest {
  @Test
  void anotherThreadsWantOfMemoryIsNoBug() {
    Throwable wrapped = new IllegalStateException(new OutOfMemoryError());
    assertThat(SaveproofException.of("verifying", wrapped))
        .hasMessageStartingWith("out of memory while verifying")
        .hasMessageContaining("SAVEPROOF_JAVA_OPTIONS=-Xmx");
  }
}
