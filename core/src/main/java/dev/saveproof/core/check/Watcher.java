package dev.saveproof.core.check;

import dev.saveproof.core.config.Configuration;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.Workspace;
import dev.saveproof.grammar.HeadStart;
import dev.saveproof.rules.RuleCatalogue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Checks again whenever a game changes. It compares times and sizes, because change events do not
 * arrive from WSL or a network drive, and take seconds to reach Java on macOS.
 */
public final class Watcher {
  private static final long MIN_PAUSE_MILLIS = 200;

  /** Pausing this many times as long as looking takes keeps a large game from heating a laptop. */
  private static final int PAUSE_FACTOR = 20;

  private final List<Path> paths;
  private final CheckOptions options;

  private final Inputs inputs = new Inputs();

  public Watcher(List<Path> paths, CheckOptions options) {
    if (options.baseline().mode() == BaselineChoice.Mode.WRITE) {
      throw new SaveproofException("a baseline written while watching would hide each new finding");
    }
    this.paths = paths;
    this.options = options;
    for (Path typed : paths) {
      Path path = typed.toAbsolutePath().normalize();
      if (!Files.exists(path)) {
        throw new SaveproofException(path + " does not exist");
      }
      inputs.add(path);
    }
    if (options.baseline().file() != null) {
      inputs.add(options.baseline().file());
    }
  }

  /**
   * Runs until this thread is interrupted.
   *
   * @param refused hears of a check that could not be done, as while a project is half saved
   */
  public void run(Consumer<CheckResult> checked, Consumer<SaveproofException> refused) {
    try {
      while (true) {
        // Taken before reading, so that a change made during the check causes another.
        Map<Path, List<Long>> seen = inputs.stamps();
        CheckResult result = null;
        try {
          result = check(seen);
        } catch (SaveproofException e) {
          if (Thread.currentThread().isInterrupted()) {
            return;
          }
          refused.accept(e);
        }
        if (result != null) {
          checked.accept(result);
        }
        awaitChange(seen);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private CheckResult check(Map<Path, List<Long>> seen) {
    try {
      List<Workspace> workspaces = new ArrayList<>();
      for (Path path : paths) {
        Workspace workspace = Configuration.load(path);
        workspaces.add(workspace);
        inputs.follow(workspace, seen);
      }
      return new Checker(RuleCatalogue.all(), options).check(workspaces);
    } finally {
      HeadStart.stopAll();
    }
  }

  private void awaitChange(Map<Path, List<Long>> seen) throws InterruptedException {
    long pause = MIN_PAUSE_MILLIS;
    for (boolean same = true; same; ) {
      Thread.sleep(pause);
      long start = System.nanoTime();
      same = inputs.stamps().equals(seen);
      pause = Math.max(MIN_PAUSE_MILLIS, PAUSE_FACTOR * (System.nanoTime() - start) / 1_000_000);
    }
  }
}
