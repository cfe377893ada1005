package dev.saveproof.core.support;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs tasks on every core, on stacks deep enough to follow long chains of calls. Plain threads,
 * because an executor costs a short run several milliseconds of start-up.
 */
public final class Workers implements Runnable {
  /** Address space only: pages are committed as they are touched. */
  private static final long STACK_BYTES = 512L << 20;

  private final List<? extends Runnable> tasks;
  private final AtomicInteger next = new AtomicInteger();
  private final Throwable[] failures;

  private Workers(List<? extends Runnable> tasks) {
    this.tasks = tasks;
    this.failures = new Throwable[tasks.size()];
  }

  /** A thread that is not started yet, and never keeps the process alive. */
  public static Thread thread(String name, Runnable work) {
    Thread thread = new Thread(null, work, name, STACK_BYTES);
    thread.setDaemon(true);
    return thread;
  }

  /**
   * Starts the tasks in order and waits for all of them.
   *
   * @throws SaveproofException for the first in the list that failed
   */
  public static void runAll(String activity, List<? extends Runnable> tasks) {
    Workers workers = new Workers(tasks);
    Thread[] threads =
        new Thread[Math.min(tasks.size(), Runtime.getRuntime().availableProcessors())];
    for (int i = 0; i < threads.length; i++) {
      threads[i] = thread("saveproof-" + i, workers);
      threads[i].start();
    }
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      workers.next.set(tasks.size());
      Thread.currentThread().interrupt();
      throw new SaveproofException("interrupted while " + activity, e);
    }
    for (Throwable failure : workers.failures) {
      if (failure != null) {
        throw SaveproofException.of(activity, failure);
      }
    }
  }

  @Override
  public void run() {
    for (int i = next.getAndIncrement(); i < failures.length; i = next.getAndIncrement()) {
      try {
        tasks.get(i).run();
      } catch (Throwable failure) {
        failures[i] = failure;
      }
    }
  }
}
