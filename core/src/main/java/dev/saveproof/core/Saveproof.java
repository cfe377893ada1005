package dev.saveproof.core;

import dev.saveproof.core.audit.AuditResult;
import dev.saveproof.core.audit.Auditor;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Checker;
import dev.saveproof.core.config.Configuration;
import dev.saveproof.core.fix.FixRequest;
import dev.saveproof.core.fix.FixResult;
import dev.saveproof.core.fix.Fixer;
import dev.saveproof.core.init.Installation;
import dev.saveproof.core.init.Installer;
import dev.saveproof.core.run.ScriptRun;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.verify.GameVerifier;
import dev.saveproof.core.verify.VerifyRequest;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.game.GameException;
import dev.saveproof.game.Workspace;
import dev.saveproof.grammar.HeadStart;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.runtime.verify.ProgressListener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What saveproof can do. Each method throws {@link SaveproofException} when its job cannot be done.
 * The package {@code report} puts results into words.
 */
public final class Saveproof {
  private Saveproof() {}

  /** Finds what can lose data in the games at some paths. */
  public static CheckResult check(List<Path> paths, CheckOptions options) {
    try {
      List<Workspace> workspaces = new ArrayList<>();
      for (Path path : paths) {
        workspaces.add(Configuration.load(path));
      }
      return new Checker(RuleCatalogue.all(), options).check(workspaces);
    } finally {
      HeadStart.stopAll();
    }
  }

  /** Runs the games at a path on simulated servers, under faults. */
  public static VerifyResult verify(VerifyRequest request, ProgressListener listener) {
    return withGames(request.path(), games -> GameVerifier.verify(games, request, listener));
  }

  /** Mends the games at a path with patches that are verified on both engines. */
  public static FixResult fix(FixRequest request, ProgressListener listener) {
    return withGames(request.path(), games -> Fixer.fix(games, request, listener));
  }

  /** Judges the launch checklist with both engines, and maps the stores of the games at a path. */
  public static AuditResult audit(VerifyRequest request, ProgressListener listener) {
    return withGames(request.path(), games -> Auditor.audit(games, request, listener));
  }

  /** Adds the reference player data module to the game at a path. Overwrites nothing. */
  public static Installation init(Path path) {
    try {
      return Installer.install(path);
    } catch (GameException e) {
      throw SaveproofException.of("reading " + path, e);
    } finally {
      HeadStart.stopAll();
    }
  }

  /**
   * Runs a plain Luau file, which has the standard library and nothing of Roblox.
   *
   * @param printed takes the bytes of each line that the script prints, without its line end
   * @return the lines of the error that ended the script and its stack, or none
   */
  public static List<String> run(Path file, long maxSteps, Consumer<byte[]> printed) {
    return ScriptRun.run(file, maxSteps, printed);
  }

  private static <T> T withGames(Path path, Function<Workspace, T> job) {
    try {
      return job.apply(Configuration.load(path));
    } finally {
      HeadStart.stopAll();
    }
  }
}
