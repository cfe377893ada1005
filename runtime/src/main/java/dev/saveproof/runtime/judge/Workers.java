package dev.saveproof.runtime.judge;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/**
 * The threads that simulate. Results are always taken in the order in which they were asked for.
 */
public final class Workers implements AutoCloseable {
  /** The compiler and nested calls from Java recurse deeply. */
  private static final long STACK_BYTES = 64L << 20;

  /** A world's servers may hold this much between them before a script is stopped. */
  private static final long HEAP_BYTES_EACH = 256L << 20;

  private final Queue<Thread> started = new ConcurrentLinkedQueue<>();
  private final ExecutorService simulating;

  /** These only plan runs and wait for them. */
  private final ExecutorService planning = Executors.newCachedThreadPool(this::newThread);

  public Workers(int threads) {
    long affordable = Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_BYTES_EACH);
    simulating = Executors.newFixedThreadPool((int) Math.min(threads, affordable), this::newThread);
  }

  private Thread newThread(Runnable work) {
    Thread thread = new Thread(null, work, "saveproof-verify", STACK_BYTES);
    thread.setDaemon(true);
    started.add(thread);
    return thread;
  }

  public <T> T simulate(Callable<T> work) {
    return await(simulating.submit(work));
  }

  public <A, T> List<T> simulateEach(List<A> inputs, Function<A, T> work) {
    return each(simulating, inputs, work);
  }

  public <A, T> List<T> planEach(List<A> inputs, Function<A, T> work) {
    return each(planning, inputs, work);
  }

  private static <A, T> List<T> each(ExecutorService pool, List<A> inputs, Function<A, T> work) {
    List<Future<T>> futures =
        inputs.stream().map(input -> pool.submit(() -> work.apply(input))).toList();
    return futures.stream().map(Workers::await).toList();
  }

  static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the verification was interrupted");
    } catch (ExecutionException failed) {
      if (failed.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      throw new IllegalStateException(failed.getCause());
    }
  }

  /**
   * Returns once every thread has ended, even if interrupted: under Maven, one that ran on would
   * outlive its class loader. A run that is under way ends when a script next yields.
   */
  @Override
  public void close() {
    planning.shutdownNow();
    simulating.shutdownNow();
    boolean wasInterrupted = false;
    while (!started.isEmpty()) {
      try {
        started.element().join();
        started.remove();
      } catch (InterruptedException interrupted) {
        wasInterrupted = true;
      }
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
