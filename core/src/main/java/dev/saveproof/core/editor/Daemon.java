package dev.saveproof.core.editor;

import dev.saveproof.core.support.Workers;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes the threads of a session, which never keep the process alive. */
final class Daemon {

  private Daemon() {}

  /** One thread, with a stack deep enough to analyse on. Once shut down, it drops new work. */
  static ScheduledThreadPoolExecutor named(String name) {
    ScheduledThreadPoolExecutor executor =
        new ScheduledThreadPoolExecutor(
            1, work -> Workers.thread(name, work), new ThreadPoolExecutor.DiscardPolicy());
    executor.setRemoveOnCancelPolicy(true);
    executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    return executor;
  }
}
