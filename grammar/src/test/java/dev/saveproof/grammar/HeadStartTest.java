package dev.saveproof.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class HeadStartTest {
  @Test
  @Timeout(30)
  void stoppingEndsWorkThatWouldGoOnForEver() {
    CompletableFuture<Thread> running = new CompletableFuture<>();
    HeadStart.begin(
        "endless",
        () -> {
          running.complete(Thread.currentThread());
          while (!HeadStart.shouldStop()) {
            Thread.onSpinWait();
          }
        });
    Thread thread = running.join();
    HeadStart.stopAll();
    assertThat(thread.isAlive()).isFalse();
    assertThat(HeadStart.shouldStop()).isFalse();
  }
}
