package dev.saveproof.game.layout;

import dev.saveproof.game.SourceFile;
import dev.saveproof.game.place.FormatException;
import dev.saveproof.game.place.RobloxFile;
import dev.saveproof.grammar.HeadStart;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Parses the game's own files on every core. The trees stay with the files, for the analysis. */
final class ParallelParse implements Runnable {
  private static final int FILES_PER_THREAD = 4;

  private final List<RobloxFile> models;
  private final List<? extends SourceFile> scripts;
  private final AtomicInteger next = new AtomicInteger();

  private ParallelParse(List<RobloxFile> models, List<? extends SourceFile> scripts) {
    this.models = models;
    this.scripts = scripts;
  }

  /** Sets the other cores to work and returns at once. To join in, run the result. */
  static ParallelParse start(List<RobloxFile> models, List<? extends SourceFile> scripts) {
    ParallelParse work = new ParallelParse(models, scripts);
    int threads =
        Math.min(Runtime.getRuntime().availableProcessors(), work.size() / FILES_PER_THREAD);
    for (int i = 1; i < threads; i++) {
      HeadStart.begin("saveproof-parse", work);
    }
    return work;
  }

  private int size() {
    return models.size() + scripts.size();
  }

  /** Returns once every file has been begun; asking for a file's tree waits for the rest. */
  @Override
  public void run() {
    for (int i = next.getAndIncrement();
        i < size() && !HeadStart.shouldStop();
        i = next.getAndIncrement()) {
      try {
        parse(i);
      } catch (FormatException | RuntimeException | OutOfMemoryError e) {
        // Whoever needs this file meets the same failure, in a predictable order.
        return;
      }
    }
  }

  private void parse(int index) throws FormatException {
    if (index < models.size()) {
      // From the back, since the layout is reading them from the front.
      models.get(models.size() - 1 - index).holdsScripts();
    } else if (scripts.get(index - models.size()).ownership() == SourceFile.Ownership.OWN) {
      scripts.get(index - models.size()).parse();
    }
  }
}
