package dev.saveproof.maven;

import dev.saveproof.core.report.Words;
import dev.saveproof.core.verify.VerifyRequest;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.io.File;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What the goals that run a game's scenarios share. */
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
abstract class SimulationMojo extends SaveproofMojo {
  /** Decides all timing and faults. */
  @Parameter(property = "saveproof.seed", defaultValue = "" + VerifyOptions.DEFAULT_SEED)
  private long seed;

  /** The one place to run, where the path holds several. */
  @Parameter(property = "saveproof.place")
  private @Nullable String place;

  /** A Luau file that says how a player makes progress. */
  @Parameter(property = "saveproof.progressFile")
  private @Nullable File progressFile;

  /** Where to write the reports. */
  @Parameter(property = "saveproof.reportDirectory", defaultValue = "${project.build.directory}")
  private File reportDirectory;

  /** Adds these parameters to a goal's own options. */
  final VerifyRequest request(Path game, VerifyOptions own) {
    return new VerifyRequest(
        game,
        place,
        own.withSeed(seed).withProgressFile(progressFile == null ? null : progressFile.toPath()));
  }

  final File report(String goal, Enum<?> format) {
    return new File(reportDirectory, "saveproof-" + goal + "." + Words.of(format));
  }
}
