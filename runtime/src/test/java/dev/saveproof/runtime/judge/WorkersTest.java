package dev.saveproof.runtime.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class WorkersTest {
  @Test
  void noThreadOutlivesTheWorkers() {
    List<Thread> threads;
    try (Workers workers = new Workers(2)) {
      threads =
          workers.planEach(List.of(1, 2, 3), unused -> workers.simulate(Thread::currentThread));
    }
    assertThat(threads).hasSize(3).noneMatch(Thread::isAlive);
  }

  @Test
  void anInterruptedCallerWaitsForTheRunUnderWay() {
    Thread caller = Thread.currentThread();
    CompletableFuture<Thread> worker = new CompletableFuture<>();
    Semaphore end = new Semaphore(0);
    try (Workers workers = new Workers(1)) {
      assertThatThrownBy(
              () ->
                  workers.simulate(
                      () -> {
                        worker.complete(Thread.currentThread());
                        caller.interrupt();
                        end.acquireUninterruptibly();
                        return "done";
                      }))
          .isInstanceOf(CancellationException.class);
      CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(end::release);
    }
    assertThat(Thread.interrupted()).isTrue();
    assertThat(worker.join().isAlive()).isFalse();
  }
}
