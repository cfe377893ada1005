package dev.saveproof.game.layout;

import dev.saveproof.game.SourceFile;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Parses files on every core. The trees stay with the files, so the analysis gets them free. */
final class ParallelParse implements Runnable {
  private static final int FILES_PER_THREAD = 4;

  private final List<? extends SourceFile> files;
  private final AtomicInteger next = new AtomicInteger();

  private ParallelParse(List<? extends SourceFile> files) {
    this.files = files;
  }

  /** Returns once every file has been begun; asking for a file's tree waits for the rest. */
  static void of(List<? extends SourceFile> files) {
    ParallelParse work = new ParallelParse(files);
    int threads =
        Math.min(Runtime.getRuntime().availableProcessors(), files.size() / FILES_PER_THREAD);
    for (int i = 1; i < threads; i++) {
      Thread helper = new Thread(work, "saveproof-parse");
      helper.setDaemon(true);
      helper.start();
    }
    work.run();
  }

  @Override
  public void run() {
    for (int i = next.getAndIncrement(); i < files.size(); i = next.getAndIncrement()) {
      try {
        files.get(i).parse();
      } catch (RuntimeException | OutOfMemoryError e) {
        // Whoever needs this file meets the same failure, in a predictable order.
        return;
      }
    }
  }
}
