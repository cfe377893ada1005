package dev.saveproof.game.layout;

import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.HeadStart;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Parses the game's own files on every core. The trees stay with the files, for the analysis. */
final class ParallelParse implements Runnable {
  private static final int FILES_PER_THREAD = 4;

  private final List<? extends SourceFile> files;
  private final AtomicInteger next = new AtomicInteger();

  private ParallelParse(List<? extends SourceFile> files) {
    this.files = files;
  }

  /** Sets the other cores to work and returns at once. To join in, run the result. */
  static ParallelParse start(List<? extends SourceFile> files) {
    ParallelParse work = new ParallelParse(files);
    int threads =
        Math.min(Runtime.getRuntime().availableProcessors(), files.size() / FILES_PER_THREAD);
    for (int i = 1; i < threads; i++) {
      HeadStart.begin("saveproof-parse", work);
    }
    return work;
  }

  /** Returns once every file has been begun; asking for a file's tree waits for the rest. */
  @Override
  public void run() {
    for (int i = next.getAndIncrement();
        i < files.size() && !HeadStart.shouldStop();
        i = next.getAndIncrement()) {
      try {
        if (files.get(i).ownership() == SourceFile.Ownership.OWN) {
          files.get(i).parse();
        }
      } catch (RuntimeException | OutOfMemoryError e) {
        // Whoever needs this file meets the same failure, in a predictable order.
        return;
      }
    }
  }
}
