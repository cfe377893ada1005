package dev.saveproof.maven;

import dev.saveproof.core.Saveproof;
import dev.saveproof.core.audit.AuditResult;
import dev.saveproof.core.report.AuditFormat;
import dev.saveproof.core.report.AuditText;
import dev.saveproof.core.report.ReportStyle;
import dev.saveproof.core.report.Words;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.verify.VerifyRequest;
import dev.saveproof.runtime.verify.ProgressListener;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the launch checklist, and writes a page with it and the map of the game's stores.
 */
@Mojo(name = "audit", defaultPhase = LifecyclePhase.VERIFY, aggregator = true, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class AuditMojo extends SaveproofMojo {
  private static final List<AuditFormat> REPORTS = List.of(AuditFormat.JSON, AuditFormat.HTML);

  /** Decides all timing and faults. */
  @Parameter(property = "saveproof.seed", defaultValue = "" + VerifyOptions.DEFAULT_SEED)
  private long seed;

  /** The one place to audit, where the path holds several. */
  @Parameter(property = "saveproof.place")
  private @Nullable String place;

  /** Luau that says how a player makes progress. */
  @Parameter(property = "saveproof.progressFile")
  private @Nullable File progressFile;

  /** Whether a failed item fails the build. */
  @Parameter(property = "saveproof.failOnAudit", defaultValue = "false")
  private boolean failOnAudit;

  /** Where to write saveproof-audit.html and .json. */
  @Parameter(property = "saveproof.reportDirectory", defaultValue = "${project.build.directory}")
  private File reportDirectory;

  @Override
  void run(Path game, ReportStyle style) throws MojoExecutionException, MojoFailureException {
    for (AuditFormat format : REPORTS) {
      deleteReport(fileFor(format));
    }
    VerifyOptions options =
        VerifyOptions.defaults()
            .withSeed(seed)
            .withProgressFile(progressFile == null ? null : progressFile.toPath());
    AuditResult result =
        Saveproof.audit(new VerifyRequest(game, place, options), ProgressListener.NONE);

    log(getLog()::info, AuditText.checklist(result, style));
    for (AuditFormat format : REPORTS) {
      writeReport(fileFor(format), format.render(result, style));
      getLog().info(format + " report: " + fileFor(format));
    }
    if (result.status() == ExitStatus.FOUND && failOnAudit) {
      throw new MojoFailureException(AuditText.summary(result));
    }
    log(
        result.status() == ExitStatus.PASSED ? getLog()::info : getLog()::warn,
        AuditText.summary(result));
  }

  private File fileFor(AuditFormat format) {
    return new File(reportDirectory, "saveproof-audit." + Words.of(format));
  }
}
