package dev.saveproof.core.editor;

import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes the threads of a session, which never keep the process alive. */
final class Daemon {
  /** Address space only: pages are committed as they are touched. */
  private static final long STACK_BYTES = 512L << 20;

  private Daemon() {}

  /** One thread, with a stack deep enough to analyse on. Once shut down, it drops new work. */
  static ScheduledThreadPoolExecutor named(String name) {
    ScheduledThreadPoolExecutor executor =
        new ScheduledThreadPoolExecutor(
            1,
            work -> {
              Thread thread = new Thread(null, work, name, STACK_BYTES);
              thread.setDaemon(true);
              return thread;
            },
            new ThreadPoolExecutor.DiscardPolicy());
    executor.setRemoveOnCancelPolicy(true);
    executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    return executor;
  }
}
