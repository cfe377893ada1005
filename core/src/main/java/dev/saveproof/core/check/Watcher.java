package dev.saveproof.core.check;

import dev.saveproof.core.baseline.Baseline;
import dev.saveproof.core.config.Configuration;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.game.disk.Names;
import dev.saveproof.grammar.HeadStart;
import dev.saveproof.rules.RuleCatalogue;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Checks again whenever a game changes. It compares times and sizes, because change events do not
 * arrive from WSL or a network drive, and take seconds to reach Java on macOS.
 */
public final class Watcher {
  private static final long MIN_PAUSE_MILLIS = 200;

  /** Pausing this many times as long as looking takes keeps a large game from heating a laptop. */
  private static final int PAUSE_FACTOR = 20;

  private static final List<String> ENDINGS =
      List.of(".toml", ".luaurc", ".meta.json", ".meta.jsonc", ".model.json", Baseline.FILE_NAME);

  private final List<Path> paths;
  private final CheckOptions options;

  /** The games' folders, and the files outside them that a check has read or could read. */
  private final Set<Path> roots = new HashSet<>();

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
      roots.add(path);
      for (Path folder = path.getParent(); folder != null; folder = folder.getParent()) {
        roots.add(folder.resolve(Configuration.FILE_NAME));
        roots.add(folder.resolve(Baseline.FILE_NAME));
      }
    }
    if (options.baseline().file() != null) {
      roots.add(options.baseline().file());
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
        Map<Path, List<Long>> seen = stamps();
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
        follow(workspace.folder(), seen);
        for (SourceFile file : workspace.files()) {
          SourceFile.Embedding embedding = file.embedding();
          follow(embedding == null ? file.path() : embedding.file(), seen);
        }
      }
      return new Checker(RuleCatalogue.all(), options).check(workspaces);
    } finally {
      HeadStart.stopAll();
    }
  }

  private void follow(Path path, Map<Path, List<Long>> seen) {
    if (!seen.containsKey(path) && roots.add(path)) {
      stamp(path, seen);
    }
  }

  private void awaitChange(Map<Path, List<Long>> seen) throws InterruptedException {
    long pause = MIN_PAUSE_MILLIS;
    for (boolean same = true; same; ) {
      Thread.sleep(pause);
      long start = System.nanoTime();
      same = stamps().equals(seen);
      pause = Math.max(MIN_PAUSE_MILLIS, PAUSE_FACTOR * (System.nanoTime() - start) / 1_000_000);
    }
  }

  private Map<Path, List<Long>> stamps() {
    Map<Path, List<Long>> stamps = new HashMap<>();
    for (Path root : roots) {
      stamp(root, stamps);
    }
    return stamps;
  }

  private static void stamp(Path path, Map<Path, List<Long>> stamps) {
    File file = path.toFile();
    File[] children = file.listFiles();
    if (children == null) {
      stamps.putIfAbsent(path, List.of(file.lastModified(), file.length()));
      return;
    }
    for (File child : children) {
      String name = child.getName();
      boolean isPassedOver = name.startsWith(".") || name.equals("node_modules");
      // The scripts behind a link become roots of their own, and a link can lead in a circle.
      if (child.isDirectory()
          ? !isPassedOver && !Files.isSymbolicLink(child.toPath())
          : isInput(name)) {
        stamp(child.toPath(), stamps);
      }
    }
  }

  /** No report has such a name, so writing one starts no check. */
  private static boolean isInput(String name) {
    return Names.isScript(name)
        || Names.isProject(name)
        || Names.isPlace(name)
        || Names.isModel(name)
        || ENDINGS.stream().anyMatch(name::endsWith);
  }
}
