package dev.saveproof.core;

import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Checker;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.GameException;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.Workspace;
import dev.saveproof.rules.RuleCatalogue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What saveproof can do. Each method throws {@link SaveproofException} when its job cannot be done.
 * The package {@code report} puts results into words.
 */
public final class Saveproof {
  private Saveproof() {}

  /** Finds what can lose data in the games at some paths. */
  public static CheckResult check(List<Path> paths, CheckOptions options) {
    List<Workspace> workspaces = new ArrayList<>();
    for (Path path : paths) {
      workspaces.add(load(path));
    }
    return new Checker(RuleCatalogue.all(), options).check(workspaces);
  }

  private static Workspace load(Path path) {
    try {
      return GameLoader.load(path);
    } catch (GameException e) {
      throw SaveproofException.of("reading " + path, e);
    }
  }
}
