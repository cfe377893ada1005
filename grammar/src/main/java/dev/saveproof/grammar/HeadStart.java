package dev.saveproof.grammar;

import java.util.ArrayList;
import java.util.List;

/**
 * Threads that do early what would otherwise be done when it is needed, and that nobody waits for.
 * A host such as Maven closes our class loader when a job ends, and a thread still running then
 * dies with a stack trace, so every job ends with {@link #stopAll}.
 */
public final class HeadStart extends Thread {
  private static final List<HeadStart> STARTED = new ArrayList<>();

  private volatile boolean isUnwanted;

  private HeadStart(String name, Runnable work) {
    super(work, name);
    setDaemon(true);
  }

  /** Work that takes long should ask {@link #shouldStop} between its steps. */
  public static void begin(String name, Runnable work) {
    synchronized (STARTED) {
      for (int i = STARTED.size() - 1; i >= 0; i--) {
        if (!STARTED.get(i).isAlive()) {
          STARTED.remove(i);
        }
      }
      HeadStart thread = new HeadStart(name, work);
      thread.start();
      STARTED.add(thread);
    }
  }

  /** Whether the calling thread is one of these, and its work is no longer wanted. */
  public static boolean shouldStop() {
    return currentThread() instanceof HeadStart thread && thread.isUnwanted;
  }

  /** Returns once all have ended. Another job that runs meanwhile loses only its head start. */
  public static void stopAll() {
    List<HeadStart> threads;
    synchronized (STARTED) {
      threads = List.copyOf(STARTED);
    }
    for (HeadStart thread : threads) {
      thread.isUnwanted = true;
    }
    try {
      for (HeadStart thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      currentThread().interrupt();
    }
  }
}
